//! Turns bytes into text: UTF-8, or UTF-16 with a byte-order mark.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs::UTF_8;
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use flate2::bufread::MultiGzDecoder;

/// No text begins with it.
const GZIP_MAGIC: u8 = 0x1f;
const ZSTD_MAGIC: [u8; 4] = [0x28, 0xb5, 0x2f, 0xfd];

/// How the names of compressed files end.
pub const COMPRESSED_ENDINGS: &[&str] = &[".gz", ".zst"];

/// The name that a file had before it was compressed.
pub fn uncompressed_name(name: &str) -> &str {
    COMPRESSED_ENDINGS.iter().find_map(|ending| name.strip_suffix(ending)).unwrap_or(name)
}

/// `input`, decompressed if it is gzip or zstd.
pub fn unzipped<'a>(input: impl Read + 'a) -> io::Result<Box<dyn Read + 'a>> {
    let mut input = BufReader::with_capacity(64 << 10, input);
    Ok(match input.fill_buf()? {
        [GZIP_MAGIC, ..] => Box::new(MultiGzDecoder::new(input)),
        start if start.starts_with(&ZSTD_MAGIC) => Box::new(zstd::Decoder::with_buffer(input)?),
        _ => Box::new(input),
    })
}

/// `input` as UTF-8, with `U+FFFD` for any byte that is not. It suits what programs printed.
pub fn lossy(input: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new()
        .encoding(Some(UTF_8))
        .bom_override(true)
        .strip_bom(true)
        .build(input)
}

/// All of `input`, unless it is not text or is over `max_mib`. It suits what people wrote.
pub fn read(input: impl Read, max_mib: usize) -> io::Result<String> {
    let (mut bytes, limit) = (Vec::new(), max_mib << 20);
    if decoded(input).take(limit as u64 + 1).read_to_end(&mut bytes)? > limit {
        return Err(io::Error::other(format!("is over the limit of {max_mib} MiB")));
    }
    String::from_utf8(bytes).map_err(|error| {
        let before = &error.as_bytes()[..error.utf8_error().valid_up_to()];
        let line = before.split(|&byte| byte == b'\n').count();
        io::Error::other(format!("line {line} is not UTF-8 text: save the file as UTF-8"))
    })
}

/// Bytes that are not UTF-8 pass through, so that their place can be named.
pub(crate) fn decoded<R: Read>(input: R) -> DecodeReaderBytes<R, Vec<u8>> {
    DecodeReaderBytesBuilder::new().strip_bom(true).utf8_passthru(true).build(input)
}
