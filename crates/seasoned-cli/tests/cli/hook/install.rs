//! `hook install` and `uninstall`, on settings that a person also keeps.

use std::{
    fs,
    os::unix::fs::{PermissionsExt, symlink},
    process::{Command, Stdio},
};

use serde_json::{Value, json};

use super::scene::{Claude, TASK, repository};
use crate::shell::{Ran, Shell};

const INSTALL: [&str; 3] = ["hook", "install", "--settings=settings.json"];
const UNINSTALL: [&str; 3] = ["hook", "uninstall", "--settings=settings.json"];

fn own_settings() -> String {
    let own = |command| json!({ "type": "command", "command": command, "newKey": 1 });
    let settings = json!({
        "model": "opus",
        "hooks": {
            "Stop": [{ "hooks": [own("say done"), own("echo seasoned hook claude-code")] }],
            "Notification": [],
            "PostToolUse": [{ "matcher": "Edit", "hooks": [own("seasoned hook claude-code && fmt")] }],
        },
        "attribution": { "z": "é", "a": 1.5 },
    });
    serde_json::to_string_pretty(&settings).unwrap() + "\n"
}

fn read(shell: &Shell, name: &str) -> String {
    fs::read_to_string(shell.path(name)).unwrap()
}

fn command(shell: &Shell) -> String {
    let settings: Value = serde_json::from_str(&read(shell, "settings.json")).unwrap();
    settings["hooks"]["UserPromptSubmit"][0]["hooks"][0]["command"].as_str().unwrap().into()
}

#[test]
fn twice_is_once_and_uninstall_gives_back_the_same_file() {
    let shell = Shell::new();
    shell.write("settings.json", own_settings());
    shell.run(&INSTALL).exits(0);
    let once = read(&shell, "settings.json");
    assert_eq!(once.matches(env!("CARGO_BIN_EXE_seasoned")).count(), 7, "{once}");

    assert!(shell.run(&INSTALL).exits(0).stdout.starts_with("The hooks are already in"));
    assert_eq!(read(&shell, "settings.json"), once);
    shell.run(&UNINSTALL).exits(0);
    assert_eq!(read(&shell, "settings.json"), own_settings());
}

#[test]
fn the_default_file_is_the_users_and_uninstall_creates_nothing() {
    let shell = Shell::new();
    shell.run(&["hook", "uninstall"]).exits(0);
    assert!(!shell.path(".claude").exists());
    shell.run(&["hook", "install"]).exits(0);
    assert!(read(&shell, ".claude/settings.json").contains("hook claude-code"));
    Ran::of(shell.command(&["hook", "install"]).env("CLAUDE_CONFIG_DIR", "moved"), "").exits(0);
    assert_eq!(read(&shell, "moved/settings.json"), read(&shell, ".claude/settings.json"));
}

#[test]
fn the_installed_command_runs_in_a_shell_with_its_options_from_anywhere() {
    let shell = Shell::new();
    let folder =
        tempfile::Builder::new().prefix("it's $my tools").tempdir_in(env!("CARGO_TARGET_TMPDIR"));
    let program = folder.as_ref().unwrap().path().join("seasoned");
    fs::hard_link(env!("CARGO_BIN_EXE_seasoned"), &program).unwrap();
    let run = |program: &std::path::Path, arguments: &[&str], folder, input: &str| {
        let mut command = Command::new(program);
        command.env_clear().env("HOME", shell.path("")).args(arguments).current_dir(folder);
        Ran::of(command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()), input)
    };
    run(&program, &[&INSTALL[..], &["--db", "my lessons.db"]].concat(), shell.path(""), "")
        .exits(0);

    let claude = Claude::new(&shell, repository(&shell, "billing"));
    let event = claude.event("UserPromptSubmit", json!({ "prompt": TASK }));
    let line = command(&shell) + " --deadline=60s";
    assert_eq!(run("/bin/sh".as_ref(), &["-c", &line], claude.cwd, &event).exits(0).stderr, "");
    assert!(shell.path("my lessons.db").exists());

    // The program has moved, and the options stay.
    shell.run(&INSTALL).exits(0);
    let settings = read(&shell, "settings.json");
    assert!(
        settings.matches("my lessons.db").count() == 7 && !settings.contains("tools"),
        "{settings}"
    );
}

#[test]
fn a_link_stays_a_link_and_its_file_keeps_its_permissions() {
    let shell = Shell::new();
    symlink("dotfiles/claude.json", shell.path("settings.json")).unwrap();
    shell.run(&INSTALL).exits(0);
    let file = shell.path("dotfiles/claude.json");
    fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
    shell.run(&UNINSTALL).exits(0);
    assert!(shell.path("settings.json").is_symlink());
    assert_eq!(read(&shell, "dotfiles/claude.json"), "{}\n");
    assert_eq!(fs::metadata(file).unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn settings_as_windows_saves_them_are_kept() {
    let text = format!("\u{feff}{}", own_settings().trim_end().replace('\n', "\r\n"));
    for bytes in
        [text.clone().into_bytes(), text.encode_utf16().flat_map(u16::to_le_bytes).collect()]
    {
        let shell = Shell::new();
        shell.write("settings.json", bytes);
        shell.run(&INSTALL).exits(0);
        shell.run(&UNINSTALL).exits(0);
        assert_eq!(read(&shell, "settings.json"), own_settings());
    }
}

#[test]
fn broken_settings_are_refused_untouched_with_their_place() {
    let shell = Shell::new();
    for (text, place) in [
        ("{\n  \"model\": \"opus\",\n}", "line 3 column 1"),
        ("[]", "is not a JSON object"),
        (r#"{"hooks": []}"#, "/hooks: is not an object"),
        (r#"{"hooks": {"Stop": {}}}"#, "/hooks/Stop: is not a list"),
    ] {
        shell.write("settings.json", text);
        for arguments in [INSTALL, UNINSTALL] {
            let refused = shell.run(&arguments).exits(1).stderr;
            assert!(refused.contains("settings.json: ") && refused.contains(place), "{refused}");
            assert_eq!(read(&shell, "settings.json"), text);
        }
    }
}

#[test]
fn a_password_is_never_written_into_the_settings() {
    let shell = Shell::new();
    for url in ["app:hush@db.invalid/app?tenant=a", "app@db.invalid/app?tenant=a&password=hush"] {
        let url = format!("postgres://{url}");
        let refused = shell.run(&[&INSTALL[..], &["--db", &url]].concat()).exits(2).stderr;
        assert!(refused.contains("SEASONED_DB") && !refused.contains("hush"), "{refused}");
        Ran::of(shell.command(&INSTALL).env("SEASONED_DB", url), "").exits(0);
        assert!(!read(&shell, "settings.json").contains("hush"));
    }
}
