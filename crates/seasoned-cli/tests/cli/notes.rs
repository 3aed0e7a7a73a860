//! `seasoned notes`, and `--embedder`.

use std::fs;

use crate::shell::{Ran, Shell};

fn cited(ran: &Ran) -> Vec<Vec<String>> {
    let name = |hit: &serde_json::Value| {
        hit["source"].as_str().unwrap().rsplit('/').next().unwrap().into()
    };
    ran.json()
        .iter()
        .map(|answer| answer["hits"].as_array().unwrap().iter().map(name).collect())
        .collect()
}

#[test]
fn a_folder_is_added_and_searched_and_a_bad_file_is_named() {
    let shell = Shell::new();
    fs::create_dir_all(shell.path("notes/.trash")).unwrap();
    shell.write(
        "notes/2026-03-02-plan.md",
        "---\ntags: [secretive]\n---\nBilling moves to Postgres.",
    );
    let utf16 = "\u{feff}Order more toner.\r\n".encode_utf16().flat_map(u16::to_le_bytes);
    shell.write("notes/office.TXT", utf16.collect::<Vec<_>>());
    shell.write("notes/latin.txt", b"fine\ncaf\xe9");
    shell.write("notes/.trash/old.md", "Billing is old.");
    shell.write("notes/billing.png", "Billing");

    let added = shell.run(&["--json", "notes", "add", "notes", "missing.md"]).exits(1);
    assert_eq!(added.json().iter().map(|it| &it["episodes"]).collect::<Vec<_>>(), [1, 1]);
    assert!(added.stderr.contains("latin.txt: line 2 is not UTF-8"), "{}", added.stderr);
    assert!(added.stderr.contains("missing.md"), "{}", added.stderr);

    let queries = "{\"query\":\"billing\"}\n{}\n{\"query\":\"toner\"}\n{\"query\":\"secretive\"}\n";
    let found = shell.pipe(&["notes", "search", "--batch"], queries).exits(1);
    assert_eq!(cited(&found), [vec!["2026-03-02-plan.md"], vec![], vec!["office.TXT"], vec![]]);
    assert_eq!(found.json()[0]["hits"][0]["date"], "2026-03-02");
    assert_eq!(found.json()[2]["hits"][0]["text"], "Order more toner.");
}

#[test]
fn what_git_ignores_is_left_out_unless_it_is_named() {
    let shell = Shell::new();
    for folder in ["repo/docs/private", "repo/docs/node_modules/pad", "repo/.git/info", "copy"] {
        fs::create_dir_all(shell.path(folder)).unwrap();
    }
    shell.write(".gitignore", "*\n");
    shell.write("repo/.gitignore", "node_modules/\r\n/docs/private\r\n*.local.md\r\n");
    shell.write("repo/docs/.gitignore", "!team.local.md\n");
    shell.write("repo/.git/info/exclude", "scratch.md\n");
    for name in
        ["plan", "team.local", "my.local", "scratch", "private/pay", "node_modules/pad/README"]
    {
        shell.write(&format!("repo/docs/{name}.md"), "Deploy with Nomad.");
    }
    shell.write("copy/.gitignore", "built.md\n");
    shell.write("copy/built.md", "Built.");
    shell.write("copy/written.md", "Written.");

    let added = |path| {
        let notes = shell.run(&["--json", "notes", "add", path]).exits(0).json();
        let sources = notes.iter().map(|it| it["source"].as_str().unwrap());
        Vec::from_iter(sources.map(|it| it.rsplit('/').next().unwrap().to_owned()))
    };
    for folder in ["repo", "repo/docs", "./repo/docs/"] {
        assert_eq!(added(folder), ["plan.md", "team.local.md"], "{folder}");
    }
    assert_eq!(added("repo/docs/my.local.md"), ["my.local.md"]);
    assert_eq!(added("repo/docs/private"), ["pay.md"]);
    assert_eq!(added("copy"), ["written.md"]);
}

#[test]
fn a_file_is_one_note_however_it_is_reached() {
    let shell = Shell::new();
    fs::create_dir(shell.path("sub")).unwrap();
    shell.write("plan.md", "Deploy with Ansible.");
    shell.run(&["notes", "add", "plan.md"]).exits(0);
    shell.write("plan.md", "Deploy with Nomad.");
    shell.run(&["notes", "add", "sub/../plan.md"]).exits(0);
    let found = shell.run(&["notes", "search", "deploy"]).exits(0).stdout;
    assert!(found.contains("Nomad") && !found.contains("Ansible"), "{found}");

    fs::remove_file(shell.path("plan.md")).unwrap();
    shell.run(&["notes", "remove", "never-added.md", "plan.md"]).exits(1);
    assert_eq!(shell.run(&["notes", "search", "deploy"]).exits(0).stdout, "");

    fs::create_dir(shell.path("gone")).unwrap();
    shell.write("gone/idea.md", "Try Nomad.");
    shell.run(&["notes", "add", "gone"]).exits(0);
    fs::remove_dir_all(shell.path("gone")).unwrap();
    shell.run(&["notes", "remove", "sub/../gone/idea.md"]).exits(0);
}

#[test]
#[ignore = "needs the all-MiniLM-L6-v2 download"]
fn minilm_finds_other_english_words_and_is_not_trusted_with_other_scripts() {
    let shell = Shell::new();
    let run = |args: &[&str]| {
        let mut command = shell.command(args);
        // The model is in the developer's own cache.
        command.envs(std::env::var_os("HOME").map(|home| ("HOME", home)));
        Ran::of(command.env("SEASONED_EMBEDDER", "local").env("SEASONED_DB", "notes.db"), "")
            .exits(0)
    };
    shell.write("car.md", "The mechanic repaired my car.");
    shell.write("tests.md", "Запусти тесты сервиса оплаты");
    run(&["notes", "add", "car.md", "tests.md"]);
    assert_eq!(cited(&run(&["--json", "notes", "search", "fixing an automobile"])), [["car.md"]]);
    assert_eq!(run(&["notes", "search", "Напиши стихотворение про осень"]).stdout, "");
}

#[test]
fn a_dead_endpoint_loses_no_note_and_is_reported() {
    let shell = Shell::new();
    let closed = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let run = |args: &[&str]| {
        let mut command = shell.command(args);
        command
            .env("SEASONED_EMBEDDER", "openai")
            .env("OPENAI_BASE_URL", format!("http://{closed}/v1"));
        Ran::of(command.env_remove("OPENAI_API_KEY"), "")
    };
    shell.write("plan.md", "Deploy with Nomad.");
    assert!(run(&["notes", "add", "plan.md"]).exits(0).stderr.contains("the embedder failed"));
    assert!(run(&["notes", "search", "Nomad"]).exits(0).stdout.contains("plan.md"));
    run(&["notes", "search", "Nomad", "--require-embedder"]).exits(1);
}

#[test]
fn a_users_own_notes_are_theirs_alone_and_a_folder_can_be_removed() {
    let shell = Shell::new();
    fs::create_dir(shell.path("n")).unwrap();
    for name in ["n/diary.md", "n/shared.md", "plan.md"] {
        shell.write(name, "I like Nomad.");
    }
    let notes = |user, args: &[&str]| {
        shell.run(&[&["--json", "--user", user, "notes"], args].concat()).exits(0)
    };
    notes("ann", &["add", "--mine", "n/diary.md"]);
    notes("ann", &["add", "--mine", "--audience", "project", "n/shared.md"]);
    notes("ann", &["add", "plan.md"]);
    assert_eq!(notes("ann", &["list"]).json().len(), 3);
    assert_eq!(cited(&notes("bob", &["search", "Nomad"])), [["shared.md", "plan.md"]]);

    notes("ann", &["remove", "n/"]);
    assert_eq!(cited(&notes("ann", &["search", "Nomad"])), [["plan.md"]]);
    assert_eq!(shell.run(&["--user", "ann", "facts", "list"]).exits(0).stdout, "");
}
