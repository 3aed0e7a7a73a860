//! The native part of Seasoned's Python package: JSON requests go in, and [`job::Job`]s come out.
//!
//! No Rust thread ever calls Python. A verifier or a callback runs on the Python thread that waits
//! for the job, so it sees the caller's context, and the interpreter can exit at any moment. An
//! embedder also works in the background, so Python gives it threads of its own.

mod embedder;
mod engine;
mod facts;
mod failure;
mod job;
mod playbook;
mod process;
mod run;
mod settings;
mod transfer;
mod verifier;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        embedder::{Batch, Batches},
        engine::{Engine, migrate},
        job::Job,
        run::Run,
        settings::{Sanitizer, Settings},
    };
}
