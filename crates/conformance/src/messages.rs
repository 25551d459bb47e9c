//! Builds messages from `send` lines, and describes messages in results.

use glassmq_core::{Body, Delivery, Destination, Entries, Envelope, Value, ValueType};

use crate::literal::{self, format_text, format_value};
use crate::{Line, Outcome};

/// Writes a destination as the case does, which has names of its own for the temporary ones.
pub type NameOf<'a> = &'a dyn Fn(&Destination) -> String;

pub fn parse_body(token: &str, line: &Line) -> Result<Body, String> {
    Ok(match token {
        "empty" => Body::Empty,
        "map" => {
            let mut entries = Entries::default();
            line.values('.')?.into_iter().for_each(|(key, value)| entries.set(key, value));
            Body::Map(entries.into())
        }
        _ => match literal::parse_value(token) {
            Ok(Value::Bytes(bytes)) => Body::Bytes(bytes),
            Ok(Value::String(text)) => Body::Text(Some(text)),
            Ok(Value::Null) => Body::Text(None),
            Err(cause) if token.starts_with('"') => return Err(cause),
            _ => return Err(format!("{token} is not a body; text goes in double quotes")),
        },
    })
}

pub fn format_body(envelope: &Envelope) -> String {
    match &envelope.message.content.body {
        Body::Empty => "empty".into(),
        Body::Text(text) => format_text(text.as_deref()),
        Body::External(text) => format_text(Some(&text.to_text())),
        Body::Bytes(bytes) => format_value(&Value::Bytes(bytes.clone())),
        Body::Map(entries) => {
            let mut entries: Vec<_> = entries.iter().collect();
            entries.sort_by_cached_key(|(key, _)| literal::java_order(key));
            entries.iter().fold("map".into(), |text, (key, value)| format!("{text} .{key}={}", format_value(value)))
        }
    }
}

/// A list of messages, each with the fields that the line's `show` option asks for.
pub fn describe(messages: &[Delivery], line: &Line, name_of: NameOf) -> Outcome<String> {
    let mut items = Vec::new();
    for Delivery { envelope, .. } in messages {
        let mut item = format_body(envelope);
        if envelope.deliveries() != 1 {
            item += &format!(" deliveries={}", envelope.deliveries());
        }
        for name in line.option("show").into_iter().flat_map(|names| names.split(',')) {
            item += &format!(" {name}={}", field(envelope, name, None, name_of)?);
        }
        items.push(item);
    }
    Ok(literal::list(items))
}

/// The typed getter that the line's `as` option asks for, or none for the object getter.
pub fn getter(line: &Line) -> Result<Option<ValueType>, String> {
    let getters = [
        ("object", None),
        ("boolean", Some(ValueType::Boolean)),
        ("byte", Some(ValueType::Byte)),
        ("short", Some(ValueType::Short)),
        ("int", Some(ValueType::Int)),
        ("long", Some(ValueType::Long)),
        ("float", Some(ValueType::Float)),
        ("double", Some(ValueType::Double)),
        ("string", Some(ValueType::String)),
        ("bytes", Some(ValueType::Bytes)),
    ];
    Ok(line.choice("as", &getters)?.flatten())
}

pub fn field(envelope: &Envelope, field: &str, getter: Option<ValueType>, name_of: NameOf) -> Outcome<String> {
    let message = &envelope.message;
    if let Some(name) = field.strip_prefix('@') {
        return Ok(format_value(&match getter {
            None => envelope.property(name),
            Some(ValueType::Bytes) => return Err("a property cannot be read as bytes".into()),
            Some(wanted) => envelope.property_as(name, wanted)?,
        }));
    }
    if let (Some(key), Body::Map(entries)) = (field.strip_prefix('.'), &message.content.body) {
        return Ok(format_value(&match getter {
            None => entries.get(key).cloned().unwrap_or(Value::Null),
            Some(wanted) => entries.get_as(key, wanted)?,
        }));
    }
    let optional = |destination: &Option<Destination>| destination.as_ref().map_or_else(|| "null".into(), name_of);
    Ok(match field {
        "priority" => message.priority.to_string(),
        "persistent" => message.persistent.to_string(),
        "redelivered" => (envelope.redeliveries > 0).to_string(),
        "expires" => message.expiration.is_some().to_string(),
        "correlation-id" => format_text(message.content.correlation_id.as_deref()),
        "type" => format_text(message.content.jms_type.as_deref()),
        "destination" => name_of(&message.destination),
        "reply-to" => optional(&message.content.reply_to),
        "original-destination" => optional(&message.original_destination),
        _ => return Err(format!("the message has no field {field}").into()),
    })
}
