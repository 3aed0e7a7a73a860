//! `--config` and `SEASONED_CONFIG`.

use seasoned_testkit::runs::*;
use serde_json::json;

use crate::{
    samples::{billing, lessons},
    shell::{Ran, Shell},
};

#[test]
fn a_variable_that_the_file_names_is_redacted() {
    let shell = Shell::new();
    shell.write("seasoned.toml", "secret_variables = ['DOOR']\n");
    let mut command = shell.command(&["learn", "-"]);
    let run = json!(checked("Open it", [ok("./open marmalade")], true));
    Ran::of(
        command.env("SEASONED_CONFIG", "seasoned.toml").env("DOOR", "marmalade"),
        run.to_string(),
    )
    .exits(0);
    assert_eq!(lessons(&shell)[0]["steps"][0]["text"], "./open [REDACTED:secret]");
}

#[test]
fn a_secret_like_variable_is_redacted_with_no_file() {
    let shell = Shell::new();
    let mut command = shell.command(&["learn", "-"]);
    let run = json!(checked("Open it", [ok("./open marmalade postgres")], true));
    command.env("DOOR_TOKEN", "marmalade").env("PGPASSWORD", "postgres");
    Ran::of(&mut command, run.to_string()).exits(0);
    assert_eq!(lessons(&shell)[0]["steps"][0]["text"], "./open [REDACTED:secret] postgres");
}

#[test]
fn the_files_audience_holds_unless_a_flag_gives_another() {
    for (flags, shared) in [(&[][..], 0), (&["--audience", "project"], 1)] {
        let shell = Shell::new();
        shell.write("seasoned.toml", "audience = 'user'\n");
        let args = [&["--config", "seasoned.toml", "--user", "u-1", "learn", "-"], flags].concat();
        shell.pipe(&args, billing().to_string()).exits(0);
        assert_eq!(lessons(&shell).len(), shared);
    }
}

#[test]
fn a_wrong_file_stops_every_command_and_never_blocks_a_hook() {
    let shell = Shell::new();
    shell.write("seasoned.toml", "\naudiance = 'user'\n");
    for (command, status) in
        [(&["serve"][..], 2), (&["recall", "x"], 2), (&["hook", "claude-code"], 0)]
    {
        let ran = shell.run(&[&["--config", "seasoned.toml"], command].concat()).exits(status);
        assert!(ran.stderr.contains("seasoned.toml:2: unknown field `audiance`"), "{}", ran.stderr);
    }
}
