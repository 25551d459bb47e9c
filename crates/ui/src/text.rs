//! The words on the page, from the catalogues in `www/text`.

use std::fmt::{Display, Write};

use serde_json::Value;
use yew::AttrValue;

/// The values of a sentence's `{placeholders}`.
pub type Values<'a> = &'a [(&'a str, &'a dyn Display)];

#[derive(Default)]
pub struct Text {
    pub language: String,
    /// An object of strings. The forms need `Value` anyway, so this costs the download no map type of its own.
    pub catalogue: Value,
}

impl Text {
    pub fn get(&self, key: &str) -> AttrValue {
        self.catalogue[key].as_str().unwrap_or(key).to_owned().into()
    }

    /// An entry that only some keys have beside them, such as `hint`.
    pub fn extra(&self, key: &str, suffix: &str) -> Option<AttrValue> {
        Some(self.catalogue[&*format!("{key}.{suffix}")].as_str()?.to_owned().into())
    }

    pub fn fill(&self, key: &str, values: Values) -> AttrValue {
        fill(&self.get(key), values).into()
    }

    /// Fills in `{n}`. A language that needs them gives both forms, as in `{n} row|{n} rows`.
    pub fn count(&self, key: &str, n: usize) -> AttrValue {
        let forms = self.get(key);
        let form = forms.split_once('|').map_or(&*forms, |(one, other)| if n == 1 { one } else { other });
        fill(form, &[("n", &n)]).into()
    }
}

/// In one pass, so that braces in a value are left alone.
pub fn fill(template: &str, values: Values) -> String {
    let mut filled = String::new();
    for (index, piece) in template.split(['{', '}']).enumerate() {
        let _ = match values.iter().find(|(name, _)| index % 2 == 1 && *name == piece) {
            Some((_, value)) => write!(filled, "{value}"),
            None if index % 2 == 1 => write!(filled, "{{{piece}}}"),
            None => filled.write_str(piece),
        };
    }
    filled
}

/// Virtual time to a tenth of a second, such as `12.5 s`.
pub fn seconds(millis: u64) -> String {
    format!("{}.{} s", millis / 1000, millis % 1000 / 100)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_never_read_as_a_placeholder() {
        assert_eq!(fill("{a} and {b}, {c}", &[("a", &"{b}"), ("b", &2)]), "{b} and 2, {c}");
    }

    #[test]
    fn one_is_singular() {
        let text = Text { language: "en".into(), catalogue: serde_json::json!({ "rows": "{n} row|{n} rows" }) };
        assert_eq!([0, 1, 2].map(|n| text.count("rows", n)), ["0 rows", "1 row", "2 rows"]);
    }
}
