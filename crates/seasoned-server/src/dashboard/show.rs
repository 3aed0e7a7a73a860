//! How templates write times, numbers and names, and explain our words.

use seasoned::{
    Timestamp,
    facts::Decision,
    inspect::{Bearing, Memory},
    lesson::{Basis, Feedback, Fix, FixKind, Sanitized, Status, Strength},
    playbook::{Entry, Kind, Purpose, Status as EntryStatus},
};
use serde::Serialize;

/// In UTC, as every page says.
pub trait Moment {
    fn day(&self) -> String;
    fn minute(&self) -> String;
}

impl Moment for Timestamp {
    fn day(&self) -> String {
        self.strftime("%F").to_string()
    }

    fn minute(&self) -> String {
        self.strftime("%F %R").to_string()
    }
}

pub trait Share {
    fn fixed(&self) -> String;
    fn percent(&self) -> String;
}

impl Share for f64 {
    fn fixed(&self) -> String {
        format!("{self:.2}")
    }

    fn percent(&self) -> String {
        format!("{:.0}%", self * 100.0)
    }
}

impl Share for Option<f64> {
    fn fixed(&self) -> String {
        self.as_ref().map_or("–".into(), f64::fixed)
    }

    fn percent(&self) -> String {
        self.as_ref().map_or("–".into(), f64::percent)
    }
}

pub trait Count {
    /// `12,345`
    fn grouped(&self) -> String;

    /// `1 run`, `2 runs`
    fn of(&self, noun: &str) -> String {
        let number = self.grouped();
        format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
    }
}

macro_rules! counts {
    ($($number:ty),*) => {$(
        impl Count for $number {
            fn grouped(&self) -> String {
                let digits = self.to_string();
                let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
                groups.collect::<Vec<_>>().join(",")
            }
        }
    )*};
}

counts!(u32, u64, usize);

/// A variant's name in JSON, with spaces between its words.
pub trait Named: Serialize {
    fn name(&self) -> String {
        serde_json::json!(self).as_str().unwrap_or_default().replace('_', " ")
    }
}

impl<T: Serialize> Named for T {}

/// One of a page's tabs.
pub struct Tab {
    pub name: &'static str,
    pub link: String,
    pub count: Option<u64>,
    pub is_current: bool,
}

/// A task, as a heading or in a list.
pub trait Title {
    /// The beginning of its first line.
    fn title(&self) -> String;
    /// Whether that leaves some of the task out.
    fn is_title_cut(&self) -> bool;
}

impl Title for Sanitized {
    fn title(&self) -> String {
        let task = self.truncated(120);
        task.lines().find(|line| !line.trim().is_empty()).unwrap_or_default().into()
    }

    fn is_title_cut(&self) -> bool {
        self.title() != self.as_str()
    }
}

/// The playbook's text, which quotes code as Markdown does.
pub trait Markdown {
    /// Each piece, and whether it is code.
    fn pieces(&self) -> Vec<(&str, bool)>;
}

impl Markdown for str {
    fn pieces(&self) -> Vec<(&str, bool)> {
        let (mut pieces, mut rest) = (Vec::new(), self);
        while let Some(at) = rest.find('`') {
            let inside = rest[at..].trim_start_matches('`');
            let fence = &rest[at..rest.len() - inside.len()];
            let Some((code, after)) = inside.split_once(fence) else { break };
            pieces.extend([(&rest[..at], false), (code.trim(), true)]);
            rest = after;
        }
        pieces.push((rest, false));
        pieces
    }
}

pub trait Labelled {
    /// What kind of entry it is, as its line in a block begins.
    fn label(&self) -> String;
    /// What bears it out.
    fn standing(&self) -> String;
}

impl Labelled for Entry {
    fn label(&self) -> String {
        match self.purpose {
            Some(Purpose::AfterEdit) => "After editing".into(),
            Some(purpose) if self.kind == Kind::Recipe => purpose.name(),
            _ => self.kind.name(),
        }
    }

    fn standing(&self) -> String {
        let Self { runs, failed, met, .. } = self;
        match (self.kind, self.purpose) {
            (Kind::Taught, _) => "Written by a person".into(),
            (_, None) => format!("Worked in {} of {}", runs.grouped(), (runs + failed).of("run")),
            (_, Some(Purpose::Missing)) => format!("Seen in {}", runs.of("run")),
            _ => format!("Used in {} of {}", runs.grouped(), met.max(runs).of("run")),
        }
    }
}

pub trait Outcome {
    /// What came of the failure, as a label for the remedy.
    fn outcome(&self) -> &'static str;
}

impl Outcome for Fix {
    fn outcome(&self) -> &'static str {
        match self.kind {
            FixKind::Changed => "Changed to",
            FixKind::Substitute => "Replaced by",
            FixKind::Retry => "Passed on retry",
            FixKind::Pitfall => "Never overcome",
            _ => "Fixed by",
        }
    }
}

/// One of our words, for someone who has not read the manual.
pub trait Meaning {
    fn meaning(&self) -> &'static str;
}

macro_rules! meanings {
    ($($kind:ident { $($variant:ident => $text:literal,)* })*) => {$(
        impl Meaning for $kind {
            fn meaning(&self) -> &'static str {
                match self {
                    $(Self::$variant => $text,)*
                    _ => "",
                }
            }
        }
    )*};
}

meanings! {
    Status {
        Validated => "Agents are shown a validated lesson: its checks passed, or a person approved it.",
        Quarantined => "No agent is shown a quarantined lesson: its run failed a check, or has no verdict yet.",
        Draft => "No check judged a draft's run, so agents are shown it only once a person approves it.",
        Retired => "A retired lesson stopped working. No agent is shown it until a verified run revives it.",
        Revoked => "A person withdrew or rejected a revoked lesson, and no agent will be shown it again.",
    }
    EntryStatus {
        Active => "Agents are shown an active entry: verified runs bear it out, or a person approved or wrote it.",
        Proposed => "No agent is shown a proposal until a person approves it: only unverified runs agree on it, or it is risky.",
        Retired => "A retired entry failed three runs in a row. A verified run in which it works brings it back.",
        Revoked => "A person withdrew or rejected a revoked entry, and no run brings it back.",
    }
    Bearing {
        Source => "Drawn from this run",
        Prevented => "Prevented its error",
        Failed => "Followed in vain",
        Met => "Met its error",
    }
    Memory {
        Given => "Shown memory",
        HeldOut => "Held out",
        Nothing => "Shown nothing",
    }
    Basis {
        Checked => "Seasoned ran the checks",
        Asserted => "The caller reported the checks",
        Imported => "Imported from another store",
        Approved => "A person approved it",
    }
    Strength {
        Looked => "Only looked around",
        Worked => "Made changes, and overcame no failure",
        Fixed => "Overcame a failure",
        RedToGreen => "Turned a failing check green",
    }
    Feedback {
        Supported => "followed it and passed",
        Contradicted => "followed it in vain",
        Undecided => "left it undecided",
        Unused => "did not follow it",
    }
    Decision {
        Act => "Sure enough to act on.",
        Answer => "Sure enough to answer with, naming the source.",
        Ask => "Not sure: an agent should ask the user.",
    }
}
