//! The values of literals.

use glassmq_core::{Value as Core, ValueType};

use super::tree::ExprKind;
use crate::arithmetic::{Primitive, Value};

/// The least int and long can only be written after a minus sign, which `negated` tells of.
pub fn number(text: &str, negated: bool) -> Option<ExprKind> {
    let text = text.replace('_', "").to_ascii_lowercase();
    let (radix, digits) = match text.as_bytes() {
        [b'0', b'x', ..] => (16, &text[2..]),
        [b'0', b'b', ..] => (2, &text[2..]),
        _ if text.contains(['.', 'e', 'f', 'd']) => {
            return match Core::parse(&text, if text.ends_with('f') { ValueType::Float } else { ValueType::Double })? {
                Core::Float(real) if real.is_finite() => Some(ExprKind::Number(Value::Float(real), Primitive::Float)),
                Core::Double(real) if real.is_finite() => {
                    Some(ExprKind::Number(Value::Double(real), Primitive::Double))
                }
                _ => None,
            };
        }
        [b'0', ..] => (8, &text[..]),
        _ => (10, &text[..]),
    };
    let (digits, of, bits) =
        digits.strip_suffix('l').map_or((digits, Primitive::Int, 32), |it| (it, Primitive::Long, 64));
    let magnitude = u64::from_str_radix(digits, radix).ok()?;
    let all_ones = u64::MAX >> (64 - bits);
    let most = if radix == 10 { all_ones / 2 + u64::from(negated) } else { all_ones };
    (magnitude <= most).then(|| ExprKind::Number(Value::Long(magnitude as i64).convert(of), of))
}

pub fn quoted(text: &str) -> Option<ExprKind> {
    if let Some(block) = text.strip_prefix("\"\"\"") {
        return unescape(&strip_indent(block.strip_suffix("\"\"\"")?.split_once('\n')?.1)).map(ExprKind::Text);
    }
    let units = unescape(&text[1..text.len() - 1])?;
    match units[..] {
        _ if text.starts_with('"') => Some(ExprKind::Text(units)),
        [unit] => Some(ExprKind::Number(Value::Int(unit.into()), Primitive::Char)),
        _ => None,
    }
}

fn strip_indent(block: &str) -> String {
    let lines: Vec<&str> = block.split('\n').collect();
    let counts = |(index, line): &(usize, &&str)| *index == lines.len() - 1 || !line.trim().is_empty();
    let indents = lines.iter().enumerate().filter(counts).map(|(_, it)| it.len() - it.trim_ascii_start().len());
    let indent = indents.min().unwrap_or(0);
    super::tree::joined(&lines, "\n", |line| line.get(indent..).unwrap_or("").trim_end().into())
}

fn unescape(mut rest: &str) -> Option<Vec<u16>> {
    let mut units = Vec::new();
    while let Some((plain, escape)) = rest.split_once('\\') {
        units.extend(plain.encode_utf16());
        let (unit, length) = match escape.bytes().next()? {
            b'u' => (Some(u16::from_str_radix(escape.get(1..5)?, 16).ok()?), 5),
            first @ b'0'..=b'7' => {
                let most = if first < b'4' { 3 } else { 2 };
                let length = escape.bytes().take(most).take_while(|digit| matches!(digit, b'0'..=b'7')).count();
                (u16::from_str_radix(&escape[..length], 8).ok(), length)
            }
            b'\n' => (None, 1),
            letter => (Some(b"\n\t\r\x08\x0c \"'\\"[b"ntrbfs\"'\\".iter().position(|&it| it == letter)?].into()), 1),
        };
        units.extend(unit);
        rest = &escape[length..];
    }
    units.extend(rest.encode_utf16());
    Some(units)
}
