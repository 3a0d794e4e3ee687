//! Turns a file's bytes into text with plain line ends.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use flate2::read::MultiGzDecoder;

use crate::base::{At, Error, Result};

/// A file is read whole, so that a fault in it is found before any answer is printed.
const MAX_BYTES: u64 = 256 << 20;

const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

/// Reads gzip, UTF-8, UTF-16 and Windows-1252. `-` is the standard input.
pub(crate) fn read_text(path: &Path) -> Result<String> {
    let mut bytes = if path == Path::new("-") {
        read_bytes(io::stdin(), path)?
    } else {
        read_bytes(File::open(path).at(path)?, path)?
    };
    if bytes.starts_with(&GZIP_MAGIC) {
        bytes = read_bytes(MultiGzDecoder::new(&bytes[..]), path)?;
    }
    decode(&bytes).ok_or_else(|| {
        Error::Input(format!("{} is not text; save a spreadsheet as CSV", path.display()))
    })
}

fn read_bytes(source: impl Read, path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(MAX_BYTES + 1).read_to_end(&mut bytes).at(path)?;
    if bytes.len() as u64 > MAX_BYTES {
        return Err(Error::Limit(format!(
            "{} holds more than {} MiB; split it",
            path.display(),
            MAX_BYTES >> 20
        )));
    }
    Ok(bytes)
}

pub(super) fn decode(bytes: &[u8]) -> Option<String> {
    let without_a_mark: &Encoding = match bytes {
        [0, 1..=255, ..] => UTF_16BE,
        [1..=255, 0, ..] => UTF_16LE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    };
    let (text, _, is_malformed) = without_a_mark.decode(bytes);
    // Ctrl-Z ends files from DOS, and joined files have a byte order mark at each seam.
    let text = text
        .trim_end_matches('\u{1a}')
        .replace("\r\n", "\n")
        .replace('\r', "\n")
        .replace(['\u{feff}', '\u{200b}'], "");
    (!is_malformed && !text.contains('\0')).then_some(text)
}
