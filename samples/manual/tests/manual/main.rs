//! Every Rust snippet in the READMEs and the docs is here, word for word, so that it compiles.

#![allow(clippy::unwrap_used)]

use std::{fs, path::Path};

#[allow(dead_code, non_snake_case, unused_variables)]
#[rustfmt::skip]
mod snippets;

/// Pages whose snippets are whole programs, which the other samples compile as doctests.
const COMPILED_ELSEWHERE: [&str; 2] = ["api-agents.md", "shell-agents.md"];

fn squeezed(text: &str) -> String {
    text.split_whitespace().collect()
}

#[test]
fn every_rust_snippet_is_compiled() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let compiled = squeezed(include_str!("snippets.rs"));
    let docs = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.filter(|page| page.extension().is_some_and(|it| it == "md"));
    let crates = fs::read_dir(root.join("crates")).unwrap().map(|entry| entry.unwrap().path());
    let readmes = crates.chain([root]).map(|it| it.join("README.md")).filter(|it| it.exists());
    let mut count = 0;
    for page in pages.chain(readmes) {
        if COMPILED_ELSEWHERE.iter().any(|name| page.ends_with(name)) {
            continue;
        }
        for fenced in fs::read_to_string(&page).unwrap().split("```rust").skip(1) {
            let snippet = fenced.split_once('\n').unwrap().1.split("```").next().unwrap();
            assert!(compiled.contains(&squeezed(snippet)), "add this from {page:?}:\n{snippet}");
            count += 1;
        }
    }
    assert!(count > 10, "only {count} snippets were found");
}
