//! Compiles the snippets in `docs/api-agents.md`. The sample itself is in `main.rs`.

#[cfg(doctest)]
#[doc = include_str!("../../../docs/api-agents.md")]
struct Manual;
