//! One exact number: `-4`, `−4`, `2.5`, `5/2`, `1e12`.

use num_rational::Rational64;
use num_traits::CheckedDiv;

use crate::base::quoted;

const THOUSANDS: &str = "may be thousands; write numbers without separators, or as fractions";
const MINUS_SIGNS: [char; 4] = ['-', '−', '–', '‐'];

pub fn parse(text: &str) -> Result<Rational64, String> {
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

/// Reads the cell at this place in a row. Its decimal mark may be a comma, and so `1.000` is unclear,
/// unless commas or spaces separate the cells.
pub fn in_cell(text: &str, place: usize, separator: char) -> Result<Rational64, String> {
    // A spreadsheet marks a number as text with an apostrophe.
    let text = text.trim_start_matches('\'');
    let is_local = !", ".contains(separator) || text.contains(',');
    let is_padded = separator == ',' && place > 0 && text.starts_with('0') && is_group(text);
    let parts = text.trim_start_matches(MINUS_SIGNS).split_once(['.', ',']).filter(|_| is_local);
    let leads = |whole: &str| (1..=3).contains(&whole.len()) && whole != "0";
    if is_padded || parts.is_some_and(|(whole, rest)| leads(whole) && is_group(rest)) {
        return Err(format!("`{text}` {THOUSANDS}"));
    }
    let has_decimals = parts.is_some_and(|(_, rest)| rest.bytes().all(|it| it.is_ascii_digit()));
    if has_decimals { parse(&text.replace(',', ".")) } else { parse(text) }
}

fn is_group(text: &str) -> bool {
    text.len() == 3 && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Refuses the `200` of `500, 1,200`, where other commas between numbers have a space.
pub fn refuse_thousands(text: &str) -> Result<(), String> {
    let has_spaces = text.match_indices(", ").any(|(at, _)| text[..at].ends_with(char::is_numeric));
    let tight = text.split(',').skip(1).find(|it| has_spaces && is_group(it.trim_end()));
    tight.map_or(Ok(()), |group| Err(format!("`,{group}` {THOUSANDS}")))
}

/// Whether the text was meant as a number or as several, rightly written or not.
pub fn looks_numeric(text: &str) -> bool {
    let is_sign = |c: char| MINUS_SIGNS.contains(&c) || "+.,;/eE".contains(c) || c.is_whitespace();
    let bare = text.trim_start_matches(MINUS_SIGNS).trim_start_matches(['+', '.']);
    bare.starts_with(|c: char| c.is_ascii_digit())
        && text.chars().all(|c| c.is_ascii_digit() || is_sign(c))
}

/// The number that ends a heading such as `count_2`.
pub fn at_the_end(text: &str) -> Option<Rational64> {
    parse(text.trim_start_matches(|c: char| c != '-' && !c.is_ascii_digit())).ok()
}

fn decimal(text: &str) -> Result<Rational64, &'static str> {
    const MIXED: &str =
        "mixes separators; use commas, decimal points, and brackets around each die";
    const TOO_LONG: &str = "has too many digits; the limit is 18";
    let sign = if text.starts_with('-') { -1 } else { 1 };
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);

    let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let is_number = whole.len() + fraction.len() > 0
        && whole.bytes().chain(fraction.bytes()).all(|byte| byte.is_ascii_digit());
    let exponent = match exponent.parse::<i16>() {
        Ok(exponent) if is_number => i32::from(exponent),
        _ if looks_numeric(text) => return Err(MIXED),
        _ => return Err("is not a number; write each face in digits"),
    };
    let fraction = fraction.trim_end_matches('0');
    if !fraction.is_empty() && exponent > fraction.len() as i32 + 2 {
        return Err("may have been rounded by a spreadsheet; write all its digits");
    }
    let digits = sign * format!("0{whole}{fraction}").parse::<i64>().map_err(|_| TOO_LONG)?;
    let shift = exponent - fraction.len() as i32;
    let power = 10_i64.checked_pow(shift.unsigned_abs()).ok_or(TOO_LONG)?;
    let whole = || digits.checked_mul(power).map(Rational64::from).ok_or(TOO_LONG);
    if shift < 0 { Ok(Rational64::new(digits, power)) } else { whole() }
}
