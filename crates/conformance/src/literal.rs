//! Reads and writes the literals of the case format.

use std::str::FromStr;

use glassmq_core::Value;

pub fn parse_value(token: &str) -> Result<Value, String> {
    if token.starts_with('"') {
        return Ok(Value::String(unquote(token)?.into()));
    }
    let bare_type = if token.contains('.') { "double" } else { "int" };
    let value = match token.split_once(':').unwrap_or((bare_type, token)) {
        _ if token == "null" => Some(Value::Null),
        _ if token == "true" || token == "false" => Some(Value::Boolean(token == "true")),
        ("byte", digits) => digits.parse().ok().map(Value::Byte),
        ("short", digits) => digits.parse().ok().map(Value::Short),
        ("int", digits) => digits.parse().ok().map(Value::Int),
        ("long", digits) => digits.parse().ok().map(Value::Long),
        ("float", digits) => digits.parse().ok().map(Value::Float),
        ("double", digits) => digits.parse().ok().map(Value::Double),
        ("bytes", digits) => hex::decode(digits).ok().map(|bytes| Value::Bytes(bytes.into())),
        _ => None,
    };
    value.ok_or_else(|| format!("{token} is not a value"))
}

pub fn format_value(value: &Value) -> String {
    match value {
        Value::Null => "null".into(),
        Value::String(text) => quote(text),
        Value::Bytes(bytes) => format!("bytes:{}", hex::encode(bytes)),
        Value::Byte(_) => format!("byte:{value}"),
        Value::Short(_) => format!("short:{value}"),
        Value::Long(_) => format!("long:{value}"),
        Value::Float(_) => format!("float:{value}"),
        Value::Boolean(_) | Value::Int(_) | Value::Double(_) => value.to_string(),
    }
}

pub fn format_text(text: Option<&str>) -> String {
    text.map_or_else(|| "null".into(), quote)
}

/// A name, quoted only if it has to be.
pub fn format_name(name: &str) -> String {
    let is_bare = !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || "_.*>:-".contains(c));
    if is_bare { name.into() } else { quote(name) }
}

pub fn list(items: Vec<String>) -> String {
    if items.is_empty() { "nothing".into() } else { items.join(", ") }
}

pub fn sorted_list(mut items: Vec<String>) -> String {
    items.sort_by_cached_key(|item| java_order(item));
    list(items)
}

/// Java sorts strings by their UTF-16 code units.
pub fn java_order(text: &str) -> Vec<u16> {
    text.encode_utf16().collect()
}

fn quote(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n"))
}

/// The content of a quoted string. A bare word stands for itself.
pub fn unquote(token: &str) -> Result<String, String> {
    let Some(opened) = token.strip_prefix('"') else { return Ok(token.into()) };
    let mut characters = opened.strip_suffix('"').ok_or_else(|| format!("{token} goes on after its quote"))?.chars();
    let mut text = String::new();
    while let Some(character) = characters.next() {
        text.push(match character {
            '\\' => match characters.next() {
                Some('n') => '\n',
                Some(escaped @ ('"' | '\\')) => escaped,
                _ => return Err(format!("{token} has an escape other than \\\", \\\\ and \\n")),
            },
            plain => plain,
        });
    }
    Ok(text)
}

pub fn whole_number<T: FromStr>(what: &str, digits: &str) -> Result<T, String> {
    digits.parse().map_err(|_| format!("{what} must be a whole number within its range, not {digits}"))
}

pub fn one_of<T: Copy>(what: &str, word: &str, words: &[(&str, T)]) -> Result<T, String> {
    words.iter().find(|(candidate, _)| *candidate == word).map(|&(_, meaning)| meaning).ok_or_else(|| {
        let choices: Vec<_> = words.iter().map(|&(candidate, _)| candidate).collect();
        format!("{what} must be one of {}, not {word}", choices.join(", "))
    })
}
