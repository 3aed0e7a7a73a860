//! Captures a tool call: what may be kept of it, sanitized, and how it ended.
