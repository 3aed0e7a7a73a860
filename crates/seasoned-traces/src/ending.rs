//! Works out how a call ended, from its transcript's flag and from its text.

use seasoned_core::{
    capture::{
        call::{self, Capture},
        tools::command_of,
    },
    model::run::ToolCall,
};

/// How much of each end of an output is passed on: a command's or a failure's, and any other.
const TELLING_END_BYTES: usize = 128 << 10;
const END_BYTES: usize = 256;

pub(crate) fn is_shell(call: &ToolCall) -> bool {
    command_of(call).is_some()
}

/// Sets `call`'s result, and tells whether its status is known.
pub(crate) fn read(call: &mut ToolCall, output: String, is_error: Option<bool>) -> bool {
    let is_shell = is_shell(call);
    let (code, output) = without_return_code(output);
    let is_running = call::is_still_running(&output);
    (call.exit_code, call.output) = (code, Some(output));
    if is_running {
        return false;
    }
    // What a successful read shows may be anybody's exit code.
    if is_shell || is_error.is_none() && call.tool == "apply_patch" {
        Capture::default().classify(call);
    }
    match is_error {
        Some(true) if !call.failed() => {
            call.error = call.output.take().filter(|it| !it.trim().is_empty())
        }
        Some(false) if is_shell => _ = call.exit_code.get_or_insert(0),
        _ => {}
    }
    if is_error == Some(true) && !call.failed() {
        call.exit_code = Some(1);
    }
    is_error.is_some() || call.exit_code.is_some()
}

/// mini-swe-agent's `<returncode>1</returncode><output>…</output>`.
fn without_return_code(output: String) -> (Option<i64>, String) {
    let framed = output.strip_prefix("<returncode>").and_then(|it| it.split_once("</returncode>"));
    let Some((code, rest)) = framed else { return (None, output) };
    let rest = rest.trim().trim_start_matches("<output>").trim_end_matches("</output>");
    (code.trim().parse().ok(), rest.trim().to_owned())
}

/// Drops the middle of a long output, which nothing reads.
pub(crate) fn clip(call: &mut ToolCall) {
    let kept = if call.failed() || is_shell(call) { TELLING_END_BYTES } else { END_BYTES };
    for text in [&mut call.output, &mut call.error].into_iter().flatten() {
        if text.len() > 2 * kept {
            // Between lines, since the sanitizer would not know half of a secret.
            let (head, tail) = (text.floor_char_boundary(kept), text.len() - kept);
            let tail = text.ceil_char_boundary(tail);
            let head = text[..head].rfind('\n').unwrap_or(0);
            let tail = text[tail..].find('\n').map_or(text.len(), |at| tail + at);
            *text = format!("{}\n…{}", &text[..head], &text[tail..]);
        }
    }
}
