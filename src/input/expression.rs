//! Integer expressions in `n`, the number of faces: `n*n+5`, `natural-1`, `10^6`.

use crate::base::{Error, Result, printable};
use crate::dice::natural_sum;

/// Evaluates `text`, in which `/` rounds down. If `n` is `None`, the text may not mention it.
pub fn evaluate(text: &str, n: Option<usize>) -> Result<i64, String> {
    const MAX_LENGTH: usize = 200;
    if text.len() > MAX_LENGTH {
        return Err(format!("an expression has at most {MAX_LENGTH} characters"));
    }
    let text = tidy(text);
    let mut parser = Parser { rest: &text, n };
    let value = parser.sum()?;
    if parser.rest.is_empty() { Ok(value) } else { Err(parser.unexpected()) }
}

/// Evaluates the `text` that was given for a `flag`, for dice of `n` faces.
pub fn evaluate_flag(flag: &str, text: &str, n: usize) -> Result<i64> {
    evaluate(text, Some(n)).map_err(|it| Error::Input(format!("{flag} {}: {it}", printable(text))))
}

/// Drops the spaces around operators. A space between two numbers stays, to be reported later.
pub fn tidy(text: &str) -> String {
    let mut tidied = String::new();
    for word in text.replace('−', "-").split_whitespace() {
        if tidied.ends_with(char::is_alphanumeric) && word.starts_with(char::is_alphanumeric) {
            tidied.push(' ');
        }
        tidied.push_str(word);
    }
    tidied
}

struct Parser<'a> {
    rest: &'a str,
    n: Option<usize>,
}

impl Parser<'_> {
    fn sum(&mut self) -> Result<i64, String> {
        let mut value = self.product()?;
        loop {
            value = if self.take("+") {
                fits(value.checked_add(self.product()?))?
            } else if self.take("-") {
                fits(value.checked_sub(self.product()?))?
            } else {
                return Ok(value);
            };
        }
    }

    fn product(&mut self) -> Result<i64, String> {
        let mut value = self.power()?;
        loop {
            value = if self.take("*") {
                fits(value.checked_mul(self.power()?))?
            } else if self.take("/") {
                let divisor = Some(self.power()?).filter(|&divisor| divisor > 0);
                value.div_euclid(divisor.ok_or("a divisor must be positive")?)
            } else {
                return Ok(value);
            };
        }
    }

    fn power(&mut self) -> Result<i64, String> {
        if self.take("-") {
            return fits(self.power()?.checked_neg());
        }
        let base = self.atom()?;
        if !self.take("^") {
            return Ok(base);
        }
        let exponent = self.power()?.try_into().map_err(|_| "an exponent is negative or huge")?;
        fits(base.checked_pow(exponent))
    }

    fn atom(&mut self) -> Result<i64, String> {
        const NO_N: &str = "`n` and `natural` are allowed only in sums, --max-face and --at-most";
        if self.take("(") {
            let value = self.sum()?;
            return if self.take(")") { Ok(value) } else { Err("a `)` is missing".into()) };
        } else if self.take("natural") {
            return Ok(natural_sum(self.n.ok_or(NO_N)?));
        } else if self.take("n") {
            return Ok(self.n.ok_or(NO_N)? as i64);
        }
        let length = self.rest.bytes().take_while(u8::is_ascii_digit).count();
        if length == 0 {
            return Err(self.unexpected());
        }
        let (digits, rest) = self.rest.split_at(length);
        self.rest = rest;
        fits(digits.parse().ok())
    }

    /// Skips `token` if it comes next, and says whether it did.
    fn take(&mut self, token: &str) -> bool {
        self.rest.strip_prefix(token).inspect(|rest| self.rest = rest).is_some()
    }

    fn unexpected(&self) -> String {
        let remedy = match self.rest.chars().next() {
            None => return "a number is missing".into(),
            Some('n' | '(') => "write a product with *, as in 2*n",
            Some(',' | '.' | ':') => "one integer is wanted",
            _ => "a number may have + - * / ^ and brackets, and a range is a..b",
        };
        format!("cannot read `{}`; {remedy}", self.rest)
    }
}

fn fits(value: Option<i64>) -> Result<i64, String> {
    value.ok_or_else(|| "the number overflows 64 bits".into())
}
