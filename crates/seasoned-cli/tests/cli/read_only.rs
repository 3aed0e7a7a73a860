//! A store that its reader may not write to.

use std::{
    fs::{self, Permissions},
    os::unix::{
        fs::{MetadataExt, PermissionsExt},
        process::CommandExt,
    },
    path::Path,
    process::{Command, Stdio},
};

use seasoned_testkit::runs::{BILLING, no_module, verified};
use serde_json::json;

use crate::shell::{Ran, Shell};

const STORE: &str = "odd? 100%/a.db";
const NOBODY: u32 = 65534;

fn allow(path: &Path, mode: u32) {
    fs::set_permissions(path, Permissions::from_mode(mode)).unwrap();
}

/// Permissions do not bind root, so root runs it as another user, from where that one can reach it.
fn as_reader(shell: &Shell, args: &[&str], input: &str) -> Ran {
    let (built, binary) = (env!("CARGO_BIN_EXE_seasoned"), shell.path("seasoned"));
    if !binary.exists() {
        fs::hard_link(built, &binary).or_else(|_| fs::copy(built, &binary).map(drop)).unwrap();
    }
    allow(&shell.path(""), 0o755);
    let mut command = Command::new(binary);
    if shell.path("").metadata().unwrap().uid() == 0 {
        command.uid(NOBODY).gid(NOBODY);
    }
    command.env_clear().current_dir(shell.path(""));
    command.args(["--db", STORE, "--tenant=acme", "--project=billing"]).args(args);
    Ran::of(command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()), input)
}

#[test]
fn a_read_only_store_of_any_format_is_recalled_from_and_left_as_it_is() {
    let shell = Shell::new();
    let (file, run) = (shell.path(STORE), json!(verified("Draw a chart", "numpy")).to_string());
    let folder = file.parent().unwrap();
    fs::create_dir(folder).unwrap();
    let stores = Path::new(env!("CARGO_MANIFEST_DIR")).join("../seasoned/tests/stores");
    for format in fs::read_dir(stores).unwrap() {
        let bytes = fs::read(format.unwrap().path().join("lessons.sqlite")).unwrap();
        for (file_mode, folder_mode) in [(0o444, 0o555), (0o444, 0o777), (0o666, 0o555)] {
            shell.write(STORE, &bytes);
            allow(&file, file_mode);
            allow(folder, folder_mode);

            for query in [&["recall", BILLING][..], &["recall", "--error", &no_module("yaml")]] {
                let recalled = as_reader(&shell, query, "").exits(0);
                assert!(recalled.stdout.contains("→ `pip install yaml`"), "{recalled:?}");
                assert_eq!(recalled.stderr, "");
            }
            let refused = as_reader(&shell, &["learn", "-"], &run).exits(1);
            assert!(refused.stderr.contains("read-only"), "{refused:?}");
            assert!(fs::read(&file).unwrap() == bytes);
            assert_eq!(fs::read_dir(folder).unwrap().count(), 1);
            allow(folder, 0o755);
            allow(&file, 0o644);
        }
    }
}
