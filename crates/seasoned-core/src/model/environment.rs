//! Whether what held when a lesson was learned holds now.

use std::collections::{BTreeMap, BTreeSet};

use seasoned_sanitize::Sanitized;

/// What holds during one run.
pub type Environment = BTreeMap<Sanitized, Sanitized>;

/// For each name, the values under which a lesson was verified.
pub type Preconditions = BTreeMap<Sanitized, BTreeSet<Sanitized>>;

/// A name that takes more values than this, such as a build number, is no precondition to list.
const MAX_VALUES: usize = 4;

const SYSTEMS: [&[&str]; 4] = [
    &["linux", "debian", "ubuntu", "alpine", "fedora", "centos", "rhel", "arch", "suse", "nixos"],
    &["macos", "darwin", "osx", "mac"],
    &["windows", "win", "msys", "mingw"],
    &["freebsd", "openbsd", "netbsd"],
];

/// Adds one run's environment.
pub(crate) fn widen(preconditions: &mut Preconditions, environment: &Environment) {
    for (name, value) in environment {
        let values = preconditions.entry(name.clone()).or_default();
        let new_system = is_os(name) && values.iter().all(|known| system(known) != system(value));
        if values.len() < MAX_VALUES || new_system {
            values.insert(value.clone());
        }
    }
}

/// The share of the names known to both that agree, or `None` on another operating system.
pub(crate) fn agreement(preconditions: &Preconditions, now: &Environment) -> Option<f64> {
    let (mut shared, mut agreed) = (0, 0);
    for (name, values) in preconditions {
        let in_any_case = || now.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        let Some((_, current)) = now.get_key_value(name).or_else(in_any_case) else { continue };
        let mut agrees = values.iter().any(|value| value.eq_ignore_ascii_case(current));
        if let Some(current) = system(current).filter(|_| is_os(name)) {
            let spellings = preconditions.iter().filter(|(name, _)| is_os(name));
            let mut systems = spellings.flat_map(|(_, values)| values).map(|value| system(value));
            if systems.clone().all(|known| known.is_some_and(|other| other != current)) {
                return None;
            }
            agrees |= systems.any(|known| known == Some(current));
        }
        shared += 1;
        agreed += u32::from(agrees);
    }
    Some(if shared == 0 { 1.0 } else { f64::from(agreed) / f64::from(shared) })
}

/// The family of the operating system in `environment`, if that is known.
pub(crate) fn system_of(environment: &Environment) -> Option<&'static str> {
    let (_, os) = environment.iter().find(|(name, _)| is_os(name))?;
    Some(SYSTEMS[system(os)?][0])
}

fn is_os(name: &str) -> bool {
    name.eq_ignore_ascii_case("os")
}

fn system(os: &str) -> Option<usize> {
    os.split(|c: char| !c.is_ascii_alphabetic()).find_map(|word| {
        SYSTEMS.iter().position(|names| names.iter().any(|name| name.eq_ignore_ascii_case(word)))
    })
}
