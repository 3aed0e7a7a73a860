//! Compiles the snippets in `docs/custom-loop.md`. The sample itself is in `main.rs`.

#[cfg(doctest)]
#[doc = include_str!("../../../docs/custom-loop.md")]
struct Manual;
