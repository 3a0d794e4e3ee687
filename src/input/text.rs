//! Turns a file's bytes into text.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use flate2::read::MultiGzDecoder;

use crate::base::{At, Error, Result};

/// A file is read whole, so that a fault in it is found before any answer is printed.
const MAX_BYTES: u64 = 256 << 20;

const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

/// The detector takes a top-level domain as a hint. This one makes it prefer Windows-1252.
const WESTERN_DOMAIN: &[u8] = b"uk";

/// Reads a text file, which may be compressed with gzip, and ends each line with LF. `-` is the standard input.
pub fn read_text(path: &Path) -> Result<String> {
    let mut bytes = match path == Path::new("-") {
        true => read_bytes(io::stdin(), path)?,
        false => read_bytes(File::open(path).at(path)?, path)?,
    };
    if bytes.starts_with(&GZIP_MAGIC) {
        bytes = read_bytes(MultiGzDecoder::new(&bytes[..]), path)?;
    }
    let cause = "is not text, or is UTF-16 without its byte order mark";
    let remedy = "save it as UTF-8, and a spreadsheet as CSV";
    decode(&bytes).ok_or_else(|| Error::Input(format!("{} {cause}; {remedy}", path.display())))
}

fn read_bytes(source: impl Read, path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(MAX_BYTES + 1).read_to_end(&mut bytes).at(path)?;
    let (fits, limit) = (bytes.len() as u64 <= MAX_BYTES, MAX_BYTES >> 20);
    ensure!(fits, Limit, "{} holds more than {limit} MiB; split it", path.display());
    Ok(bytes)
}

pub fn decode(bytes: &[u8]) -> Option<String> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let encoding = detector.guess(Some(WESTERN_DOMAIN), Utf8Detection::Allow);
    // `decode` lets a byte order mark overrule the guess.
    let (text, _, is_malformed) = encoding.decode(bytes);
    let lines = text.lines().flat_map(|line| line.split('\r')).flat_map(|line| [line, "\n"]);
    (!is_malformed && !text.contains('\0')).then(|| lines.collect())
}
