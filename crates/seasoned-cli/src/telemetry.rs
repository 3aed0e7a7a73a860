//! Warnings on stderr.

use tracing::Level;

/// Starts logging, for as long as the program runs.
pub fn start() {
    tracing_subscriber::fmt().with_max_level(Level::WARN).with_writer(std::io::stderr).init();
}
