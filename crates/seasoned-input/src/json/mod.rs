//! JSON as other programs write it: one document, an array of them, or JSON Lines.

mod dialect;
mod documents;
mod lines;

use seasoned_core::model::input::InvalidInput;
use serde_json::Value;

use self::lines::{Line, Source};
pub use self::{dialect::whole_numbers, documents::Documents, lines::Lines};

/// A line's number, and the value that begins there or why there is none.
pub type Found = (usize, Result<Value, InvalidInput>);

/// Reads one value that is all at hand, such as a request's body.
pub fn parse(bytes: &[u8]) -> Result<Value, InvalidInput> {
    let (mut source, mut text) = (Source::new(bytes), Vec::new());
    loop {
        match source.append_to(&mut text) {
            Ok(Line::Read) => {}
            Ok(Line::TooLong) => return Err(too_long()),
            // Bytes in memory cannot fail to be read.
            Ok(Line::End) | Err(_) => break,
        }
    }
    serde_json::from_slice(&text).map_err(|error| broken(&error, &text, 0))
}

fn too_long() -> InvalidInput {
    InvalidInput::new("", "over the limit of 256 MiB for a line or a run")
}

fn cut_off() -> InvalidInput {
    InvalidInput::new("", "not valid JSON: it is cut off")
}

/// Words an `error` in `text`, which begins `offset` bytes into the error's line.
fn broken(error: &serde_json::Error, text: &[u8], offset: usize) -> InvalidInput {
    // Column 0 is a line break where JSON has none, as within a string.
    if error.is_eof() || error.column() == 0 {
        return cut_off();
    }
    let (message, column) = (error.to_string(), offset + error.column());
    let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
    let is_unmarked_utf16 = text.iter().take(4).any(|&byte| byte == 0);
    if is_unmarked_utf16 || cause == "invalid unicode code point" {
        InvalidInput::new("", format!("not UTF-8 text at column {column}: save it as UTF-8"))
    } else {
        InvalidInput::new("", format!("not valid JSON at column {column}: {cause}"))
    }
}
