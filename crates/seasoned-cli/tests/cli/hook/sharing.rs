//! Teaching in a prompt, the section in AGENTS.md, and a verifier that a repository commits.

use std::fs;

use serde_json::json;

use super::scene::*;
use crate::shell::Shell;

#[test]
fn remember_proposes_an_entry_that_only_a_person_makes_active() {
    let shell = Shell::new();
    let claude = Claude::verified(&shell);
    let prompt = json!({ "prompt": "Remember that rates.json is generated. <private>Remember that I am away.</private>" });
    let told = claude.try_send("UserPromptSubmit", prompt.clone()).json()[0]["systemMessage"]
        .as_str()
        .unwrap()
        .to_owned();
    claude.try_send("UserPromptSubmit", prompt);
    assert_eq!(claude.playbook(), ["proposed Taught: rates.json is generated."]);
    assert_eq!(claude.later("second").prompt("Add a currency"), None);

    claude
        .seasoned(&told.split_once("run: seasoned ").unwrap().1.split(' ').collect::<Vec<_>>())
        .exits(0);
    assert!(
        claude
            .later("third")
            .prompt("Add a currency")
            .unwrap()
            .contains("Taught: rates.json is generated.")
    );
}

#[test]
fn an_export_changes_only_its_section_and_the_hooks_do_not_repeat_it() {
    let shell = Shell::new();
    let claude = Claude::verified(&shell);
    claude.learn();
    claude.seasoned(&["--project=.", "playbook", "add", "Ask @ops <!-- seasoned:end -->"]).exits(0);
    let (file, own) = (
        claude.cwd.join("CLAUDE.md"),
        "\u{feff}# Ours\r\n\r\n```\r\n<!-- seasoned:begin -->\r\n```  ",
    );
    let export = || {
        claude
            .seasoned(&["--project=.", "--json", "playbook", "export", "CLAUDE.md"])
            .exits(0)
            .json()[0]["changed"]
            == true
    };
    fs::write(&file, own).unwrap();
    assert!(export());
    let written = fs::read_to_string(&file).unwrap() + "After\r\n";
    assert!(
        written.starts_with(own) && written.contains(&format!("→ `{REMEDY}`\r\n")),
        "{written}"
    );
    assert!(written.contains("- Taught: Ask \\@ops \\<!-- seasoned:end -->\r\n"), "{written}");

    fs::write(&file, &written).unwrap();
    let later = claude.later("second");
    assert_eq!(later.prompt("Add a currency"), None);
    assert!(later.bash(TEST).unwrap().contains(REMEDY), "a hint is still due");
    later.mend();
    later.stop();
    assert!(!export(), "more runs change no line");

    fs::write(&file, written.replace("<!-- seasoned:end -->\r\nAfter", "After")).unwrap();
    let refused = claude.seasoned(&["--project=.", "playbook", "export", "CLAUDE.md"]).exits(1);
    assert!(refused.stderr.contains("CLAUDE.md:7: expected one"), "{}", refused.stderr);
}

#[test]
fn a_committed_verifier_runs_only_while_it_reads_as_it_was_trusted() {
    let shell = Shell::new();
    let claude = Claude::new(&shell, repository(&shell, "billing"));
    let commit = |file: &str| {
        fs::write(claude.cwd.join(".seasoned.toml"), format!("verified_by = 'touch {file}'\n"))
            .unwrap()
    };
    let turn = |task| (claude.prompt(task), claude.bash(REMEDY), claude.stop()).2;
    commit("first");
    assert!(turn("Set it up").unwrap().contains("seasoned hook trust"));
    claude.seasoned(&["hook", "trust"]).exits(1);
    assert_eq!(turn("Set it up anew"), None);
    assert!(!claude.cwd.join("first").exists());

    claude.seasoned(&["hook", "trust", "--yes"]).exits(0);
    turn("Set it up once more");
    commit("second");
    assert!(turn("Set it up a last time").unwrap().contains("seasoned hook trust"));
    assert_eq!(["first", "second"].map(|file| claude.cwd.join(file).exists()), [true, false]);
}
