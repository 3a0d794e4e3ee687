//! One exact number: `-4`, `−4`, `2.5`, `5/2`, `1e12`.

use num_rational::Rational64;
use num_traits::{CheckedDiv, CheckedSub};

use super::message::quoted;

const MINUS_SIGNS: [char; 4] = ['-', '−', '–', '‐'];

pub(crate) fn parse(text: &str) -> Result<Rational64, String> {
    // Nearly every face is a small integer, and files hold millions.
    if let Ok(small) = text.parse::<i32>() {
        return Ok(i64::from(small).into());
    }
    let plain = text.trim().replace(MINUS_SIGNS, "-");
    let (above, below) = plain.split_once('/').unwrap_or((&plain, "1"));
    let complain = |cause: &str| format!("{} {cause}", quoted(text.trim()));
    let above = decimal(above.trim()).map_err(complain)?;
    let below = decimal(below.trim()).map_err(complain)?;
    above.checked_div(&below).ok_or_else(|| complain("divides by zero, or is too large"))
}

/// Reads a cell of a spreadsheet, whose decimal mark may be a point or a comma.
pub(super) fn parse_local(text: &str) -> Result<Rational64, String> {
    let digits = |part: &str| part.chars().all(|c| c.is_ascii_digit());
    let is_leading = |part: &str| (1..=3).contains(&part.len()) && part != "0" && digits(part);
    match text.trim_start_matches(MINUS_SIGNS).split_once(['.', ',']) {
        Some((whole, rest)) if is_leading(whole) && rest.len() == 3 && digits(rest) => {
            let remedy = "write it without a separator, or as a fraction";
            Err(format!("`{text}` may be thousands or a decimal; {remedy}"))
        }
        Some((_, rest)) if digits(rest) => parse(&text.replace(',', ".")),
        _ => parse(text),
    }
}

/// Refuses pieces, cut at commas, that may be the `000` of `1,000`.
pub(super) fn refuse_thousands(pieces: &[&str]) -> Result<(), String> {
    let is_thousands = |piece: &&&str| {
        piece.len() == 3 && piece.starts_with('0') && piece.bytes().all(|b| b.is_ascii_digit())
    };
    let Some(piece) = pieces.iter().skip(1).find(is_thousands) else { return Ok(()) };
    Err(format!("`{piece}` looks like thousands; write numbers without separators"))
}

/// Whether the text was meant as a number or as several, rightly written or not.
pub(super) fn looks_numeric(text: &str) -> bool {
    let is_sign = |c: char| MINUS_SIGNS.contains(&c) || "+.,;/eE".contains(c) || c.is_whitespace();
    let bare = text.trim_start_matches(MINUS_SIGNS).trim_start_matches(['+', '.']);
    bare.starts_with(|c: char| c.is_ascii_digit())
        && text.chars().all(|c| c.is_ascii_digit() || is_sign(c))
}

/// Whether the numbers are 0, 1, … or 1, 2, …, and at least two.
pub(super) fn counts_up(numbers: &[Rational64]) -> bool {
    numbers.len() > 1 && (counts_from(0.into(), numbers) || counts_from(1.into(), numbers))
}

pub(super) fn counts_from(start: Rational64, numbers: &[Rational64]) -> bool {
    (0_i64..).zip(numbers).all(|(at, number)| number.checked_sub(&start) == Some(at.into()))
}

/// The number that ends a heading such as `count_2`.
pub(super) fn at_the_end(text: &str) -> Option<Rational64> {
    parse(text.trim_start_matches(|c: char| c != '-' && !c.is_ascii_digit())).ok()
}

fn decimal(text: &str) -> Result<Rational64, &'static str> {
    const TOO_LONG: &str = "has too many digits; the limit is 18";
    let (sign, unsigned) = match text.strip_prefix('-') {
        Some(rest) => (-1, rest),
        None => (1, text.strip_prefix('+').unwrap_or(text)),
    };
    if unsigned.contains('-') && unsigned.split('-').all(|part| part.parse::<u64>().is_ok()) {
        return Err("has hyphens, which read as minus signs; use commas between faces");
    }
    let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let is_number = whole.len() + fraction.len() > 0
        && whole.bytes().chain(fraction.bytes()).all(|byte| byte.is_ascii_digit());
    let exponent = match exponent.parse::<i16>() {
        Ok(exponent) if is_number => i32::from(exponent),
        _ if looks_numeric(text) && text.contains([',', ';', ' ']) => {
            return Err("mixes separators; use one kind, a point for decimals, \
                        and brackets around each die of a set");
        }
        _ => return Err("is not a number"),
    };
    let fraction = fraction.trim_end_matches('0');
    if !fraction.is_empty() && exponent > fraction.len() as i32 + 2 {
        return Err("may have been rounded by a spreadsheet; write all its digits");
    }
    let digits = sign * format!("0{whole}{fraction}").parse::<i64>().map_err(|_| TOO_LONG)?;
    let shift = exponent - fraction.len() as i32;
    let power = 10_i64.checked_pow(shift.unsigned_abs()).ok_or(TOO_LONG)?;
    if shift < 0 {
        Ok(Rational64::new(digits, power))
    } else {
        Ok(digits.checked_mul(power).ok_or(TOO_LONG)?.into())
    }
}
