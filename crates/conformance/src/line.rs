use std::fmt;
use std::str::FromStr;

use glassmq_core::Value;

use crate::literal;

/// One line of a case, with its tokens as they are written. It prints as the call, without the result.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub op: String,
    pub args: Vec<String>,
    pub options: Vec<(String, String)>,
    /// The text after `=>`.
    pub result: Option<String>,
}

impl FromStr for Line {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut line = Self { op: String::new(), args: Vec::new(), options: Vec::new(), result: None };
        let mut rest = text.trim();
        while !rest.is_empty() {
            let (token, after) = split_token(rest)?;
            rest = after.trim_start_matches(' ');
            if token == "=>" {
                line.result = Some(rest.into());
                break;
            }
            match token.split_once('=') {
                Some((key, value)) if !key.is_empty() && !value.is_empty() && !key.contains('"') => {
                    line.set_option(key, value);
                }
                _ if line.op.is_empty() => line.op = token.into(),
                _ => line.args.push(token.into()),
            }
        }
        if line.op.is_empty() { Err("the line has no op".into()) } else { Ok(line) }
    }
}

/// Splits at the first space outside double quotes.
fn split_token(text: &str) -> Result<(&str, &str), String> {
    let mut quoted = false;
    let mut characters = text.char_indices();
    while let Some((index, character)) = characters.next() {
        match character {
            ' ' if !quoted => return Ok(text.split_at(index)),
            '"' => quoted = !quoted,
            '\\' if quoted => _ = characters.next(),
            _ => {}
        }
    }
    if quoted { Err("a string is not closed".into()) } else { Ok((text, "")) }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.op)?;
        self.args.iter().try_for_each(|arg| write!(f, " {arg}"))?;
        self.options.iter().try_for_each(|(key, value)| write!(f, " {key}={value}"))
    }
}

impl Line {
    fn set_option(&mut self, key: &str, value: &str) {
        match self.options.iter_mut().find(|(earlier, _)| earlier == key) {
            Some((_, earlier)) => *earlier = value.into(),
            None => self.options.push((key.into(), value.into())),
        }
    }

    pub(crate) fn arg(&self, index: usize) -> Result<&str, String> {
        self.args.get(index).map(String::as_str).ok_or_else(|| format!("{} needs more arguments", self.op))
    }

    /// Refuses options other than these. `@` and `.` stand for every key that starts with them.
    pub(crate) fn allow(&self, keys: &[&str]) -> Result<(), String> {
        let allowed = |key: &str| keys.contains(&key) || key.get(..1).is_some_and(|prefix| keys.contains(&prefix));
        match self.options.iter().find(|(key, _)| !allowed(key)) {
            Some((key, _)) => Err(format!("{} has no option {key}", self.op)),
            None => Ok(()),
        }
    }

    /// The option as written.
    pub fn option(&self, key: &str) -> Option<&str> {
        self.options.iter().find(|(candidate, _)| candidate == key).map(|(_, value)| value.as_str())
    }

    pub(crate) fn text(&self, key: &str) -> Result<Option<String>, String> {
        self.option(key).map(literal::unquote).transpose()
    }

    pub(crate) fn number<T: FromStr>(&self, key: &str) -> Result<Option<T>, String> {
        self.option(key).map(|digits| literal::whole_number(key, digits)).transpose()
    }

    pub(crate) fn flag(&self, key: &str, default: bool) -> Result<bool, String> {
        self.choice(key, &[("true", true), ("false", false)]).map(|chosen| chosen.unwrap_or(default))
    }

    pub(crate) fn choice<T: Copy>(&self, key: &str, words: &[(&str, T)]) -> Result<Option<T>, String> {
        self.option(key).map(|word| literal::one_of(key, word, words)).transpose()
    }

    /// The values of the options whose key has this prefix, named without it.
    pub(crate) fn values(&self, prefix: char) -> Result<Vec<(&str, Value)>, String> {
        self.options
            .iter()
            .filter_map(|(key, value)| Some((key.strip_prefix(prefix)?, value)))
            .map(|(name, value)| Ok((name, literal::parse_value(value)?)))
            .collect()
    }
}
