//! Compiles the snippets in `docs/rig.md`. The sample itself is in `main.rs`.

#[cfg(doctest)]
#[doc = include_str!("../../../docs/rig.md")]
struct Manual;
