//! One exact number: `-4`, `−4`, `2.5`, `5/2`, `1e12`.

use num_rational::Rational64;
use num_traits::CheckedDiv;

use super::abridged;

pub(super) const MINUS_SIGNS: [char; 4] = ['-', '−', '–', '‐'];

pub(crate) fn parse(text: &str) -> Result<Rational64, String> {
    let plain = text.trim().replace(MINUS_SIGNS, "-");
    let (above, below) = plain.split_once('/').unwrap_or((&plain, "1"));
    let complain = |cause: &str| format!("`{}` {cause}", abridged(text.trim()));
    let [above, below] = [above, below].map(|part| decimal(part.trim()).map_err(complain));
    above?.checked_div(&below?).ok_or_else(|| complain("divides by zero, or is too large"))
}

/// A cell of a spreadsheet whose decimal mark may be either.
pub(super) fn parse_local(text: &str) -> Result<Rational64, String> {
    let digits = |part: &str| part.chars().all(|c| c.is_ascii_digit());
    match text.trim_start_matches(MINUS_SIGNS).split_once(['.', ',']) {
        Some((whole, rest))
            if (1..=3).contains(&whole.len())
                && whole != "0"
                && rest.len() == 3
                && digits(whole)
                && digits(rest) =>
        {
            Err(format!(
                "`{text}` may be thousands or a decimal; write it without a separator, or as a fraction"
            ))
        }
        Some((_, rest)) if digits(rest) => parse(&text.replace(',', ".")),
        _ => parse(text),
    }
}

/// Whether the text was meant as a number or as several, rightly written or not.
pub(super) fn looks_numeric(text: &str) -> bool {
    let is_sign = |c: char| MINUS_SIGNS.contains(&c) || "+.,;/eE".contains(c) || c.is_whitespace();
    let bare = text.trim_start_matches(MINUS_SIGNS).trim_start_matches(['+', '.']);
    bare.starts_with(|c: char| c.is_ascii_digit())
        && text.chars().all(|c| c.is_ascii_digit() || is_sign(c))
}

fn decimal(text: &str) -> Result<Rational64, &'static str> {
    let (sign, unsigned) = text
        .strip_prefix('-')
        .map_or((1, text.strip_prefix('+').unwrap_or(text)), |rest| (-1, rest));
    if unsigned.contains('-') && unsigned.split('-').all(|part| part.parse::<u64>().is_ok()) {
        return Err("has hyphens, which read as minus signs; use commas between faces");
    }
    let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let is_number = whole.len() + fraction.len() > 0
        && whole.bytes().chain(fraction.bytes()).all(|byte| byte.is_ascii_digit());
    let exponent: i32 =
        exponent.parse::<i16>().ok().filter(|_| is_number).ok_or("is not a number")?.into();
    let fraction = fraction.trim_end_matches('0');
    if !fraction.is_empty() && exponent > fraction.len() as i32 + 2 {
        return Err("may have been rounded by a spreadsheet; write all its digits");
    }
    let exact = || {
        let digits = sign * format!("0{whole}{fraction}").parse::<i64>().ok()?;
        let shift = exponent - fraction.len() as i32;
        let power = 10_i64.checked_pow(shift.unsigned_abs())?;
        Some(if shift < 0 {
            Rational64::new(digits, power)
        } else {
            digits.checked_mul(power)?.into()
        })
    };
    exact().ok_or("has too many digits; the limit is 18")
}
