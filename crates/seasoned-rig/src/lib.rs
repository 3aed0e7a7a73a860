//! Seasoned's .with_experience(verifier) for rig agents.
