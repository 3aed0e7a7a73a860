//! The behaviour of `seasoned-models`, one module a back end.
#![allow(clippy::unwrap_used)]

#[cfg(feature = "openai")]
mod chat;
#[cfg(feature = "local")]
mod local;
#[cfg(feature = "openai")]
mod openai;
#[cfg(feature = "openai")]
mod server;

#[cfg(any(feature = "local", feature = "openai"))]
fn sanitized(texts: &[&str]) -> Vec<seasoned_sanitize::Sanitized> {
    let sanitizer = seasoned_sanitize::Sanitizer::default();
    texts.iter().map(|text| sanitizer.text(text)).collect()
}
