//! Compares what is read from generated scripts with what bash does when it runs them.

use std::{collections::BTreeMap, fs, path::Path, process::Command};

use proptest::{prelude::*, test_runner::RngSeed};

use super::{flow::Known, read};

/// `mark ID STATUS` logs where it ran and with what variable, and ends with the status.
const MARK: &str = r#"mark() { echo "$1 $PWD ${V-}" >> "$LOG"; return "$2"; }; export -f mark"#;

/// `#` stands for a number that no other command has.
fn commands() -> impl Strategy<Value = String> {
    let simple = prop::sample::select(vec![
        "mark # 0",
        "mark # 0",
        "mark # 1",
        "mark # 1 2>&1 | tail -1",
        "mark # 0 | cat",
        "! mark # 0",
        "mark # 0 'a << b' \"c && d\"",
        "{ mark # 0 <<'EOF'\n  EOF\nmark 0 0\nEOF x\nEOF\n}",
        "cd a",
        "cd b/a && cd ..",
        "{ pushd b >/dev/null; mark # 0; popd >/dev/null; }",
        "export V=v#",
        "set -e",
        "set -o pipefail",
        "true",
        "false",
        "exit 0",
        "exit 3",
    ]);
    simple.prop_map(String::from).prop_recursive(4, 16, 3, |inner| {
        let forms = vec![
            "A && B",
            "A || B",
            "A && B || C",
            "A; B",
            "A\nB # mark 0 0\nC",
            "( :; A; B )",
            "{ A; B; }",
            "( :; A ) | cat",
            "if A; then B; fi",
            "if A; then B; else C; fi",
            "bash -c 'cd b; mark # 1' || A",
        ];
        (prop::sample::select(forms), [inner.clone(), inner.clone(), inner]).prop_map(
            |(form, parts)| {
                let fill = |c: char| "ABC".find(c).map_or(c.to_string(), |at| parts[at].clone());
                form.replace("# mark", "\u{1} mark").chars().map(fill).collect::<String>()
            },
        )
    })
}

fn numbered(script: &str) -> String {
    let pieces = script.split('#').enumerate();
    let piece = |(at, piece)| if at == 0 { String::from(piece) } else { format!("{at}{piece}") };
    pieces.map(piece).collect::<String>().replace('\u{1}', "#")
}

/// Whether `script` exits with 0, and the directory and variable of each mark that ran.
fn run(script: &str, root: &Path) -> (bool, BTreeMap<String, String>) {
    let log = root.join("log");
    fs::write(&log, "").expect("the folder can be written");
    let mut bash = Command::new("bash");
    bash.arg("-c").arg(format!("{MARK}\n{script}")).current_dir(root).env("LOG", &log);
    let passed = bash.env_remove("V").output().expect("bash runs").status.success();
    let log = fs::read_to_string(log).expect("the log can be read");
    let marks = log.lines().filter_map(|line| line.split_once(' '));
    (passed, marks.map(|(id, place)| (id.into(), place.into())).collect())
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(14), failure_persistence: None, ..ProptestConfig::default() })]

    #[cfg(unix)]
    #[test]
    fn a_script_is_read_as_bash_runs_it(text in commands().prop_map(|it| numbered(&it))) {
        let root = tempfile::tempdir()?;
        // Both folders are the root again, so that any path of them exists.
        for name in ["a", "b"] {
            std::os::unix::fs::symlink(".", root.path().join(name))?;
        }
        let (passed, ran) = run(&text, root.path());
        let mut script = read(&text);
        let ids: Vec<_> = script.actions.iter().map(|it| (it.name == "mark").then(|| it.words[0].clone())).collect();
        let marks = || ids.iter().enumerate().filter_map(|(at, id)| Some((at, id.as_ref()?)));
        prop_assert!(marks().all(|(_, id)| id != "0"), "text became a command");
        prop_assert!(ran.keys().all(|id| ids.contains(&Some(id.clone()))), "a command was missed");

        // From the exit code alone, nothing false follows.
        let by_exit_code = script.flow.solve(Some(passed), &vec![Known::default(); ids.len()]);
        let by_exit_code = by_exit_code.expect("some path fits");
        for (at, id) in marks() {
            let (possible, has_passed) = (by_exit_code[at], script.actions[at].words[1] == "0");
            match ran.contains_key(id) {
                true => prop_assert!(if has_passed { possible.may_pass } else { possible.may_fail }, "mark {}", id),
                false => prop_assert!(!possible.must_run),
            }
        }

        // With each command's result, all follows but what a filter's own status decides.
        let result = |it: &crate::capture::action::Action| Known {
            ran: false,
            passed: (!it.name.is_empty()).then(|| it.name != "mark" || it.words[1] == "0"),
        };
        let known: Vec<_> = script.actions.iter().map(result).collect();
        let solved = script.flow.solve(Some(passed), &known).expect("some path fits");
        let is_placed = script.apply_setups(|at| {
            Some(solved[at].must_run).filter(|must_run| *must_run || !solved[at].may_run())
        });
        let is_exact = !text.replace("||", "").contains('|');
        let mut steps = String::new();
        for (at, id) in marks() {
            let has_run = ran.contains_key(id);
            prop_assert!(if has_run { solved[at].may_run() } else { !solved[at].must_run }, "mark {}", id);
            prop_assert!(!is_exact || solved[at].must_run == has_run && solved[at].may_run() == has_run);
            if has_run && is_exact && is_placed[at] {
                let setups = script.actions[at].setups.iter().map(|it| format!("{} && ", it.text));
                steps += &format!("( {}mark {id} 0 )\n", setups.collect::<String>());
            }
        }

        // Alone, after its setups, each command has the directory and the variable that it had.
        for (id, place) in run(&steps, root.path()).1 {
            prop_assert_eq!(&place, &ran[&id], "{}", steps);
        }
    }
}
