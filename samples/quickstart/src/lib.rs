//! Compiles the snippets in `docs/shell-agents.md`. The sample itself is in `main.rs`.

#[cfg(doctest)]
#[doc = include_str!("../../../docs/shell-agents.md")]
struct Manual;
