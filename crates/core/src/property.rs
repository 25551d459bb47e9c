//! Reading and writing properties, and the JMS names that stand for headers.

use std::rc::Rc;

use crate::{Destination, DestinationKind, Draft, Envelope, ErrorKind, Result, Value, ValueType};

impl Draft {
    /// `setObjectProperty`.
    pub fn set_property(&mut self, name: &str, value: Value) -> Result<()> {
        if name.is_empty() {
            return Err(ErrorKind::IllegalArgument.because("A property's name cannot be empty"));
        }
        if let Value::Bytes(_) = value {
            return Err(ErrorKind::MessageFormat.because(format!("Property {name} cannot hold bytes")));
        }
        // Null never reaches a header: it is stored as an ordinary property, which the header then hides.
        if value == Value::Null || !self.set_header(name, &value)? {
            self.properties.set(name, checked_for_the_scheduler(name, value)?);
        }
        Ok(())
    }

    /// False if `name` is no header's.
    fn set_header(&mut self, name: &str, value: &Value) -> Result<bool> {
        let text = || Some(value.to_string().into());
        // A send overwrites these headers, so all that shows is whether the value was accepted.
        let check = |wanted| value.convert(name, wanted).map(drop);
        match name {
            "JMSCorrelationID" => self.correlation_id = text(),
            "JMSType" => self.jms_type = text(),
            "JMSXGroupID" => self.group_id = text(),
            "JMSXGroupSeq" => {
                self.group_sequence = value.convert(name, ValueType::Int)?.as_integer().unwrap_or_default() as i32;
            }
            "JMSReplyTo" => {
                let not_text = || ErrorKind::MessageFormat.because("JMSReplyTo can only be set from a String");
                let text = value.as_str().ok_or_else(not_text)?;
                self.reply_to = Some(Destination::with_default_kind(text, DestinationKind::Queue)?);
            }
            "JMSDeliveryMode" if names_a_delivery_mode(value) => {}
            "JMSDeliveryMode" | "JMSPriority" | "JMSXDeliveryCount" => check(ValueType::Int)?,
            "JMSExpiration" | "JMSTimestamp" => check(ValueType::Long)?,
            "JMSRedelivered" => check(ValueType::Boolean)?,
            _ => return Ok(false),
        }
        Ok(true)
    }
}

fn names_a_delivery_mode(value: &Value) -> bool {
    match value {
        Value::String(text) => text.eq_ignore_ascii_case("PERSISTENT") || text.eq_ignore_ascii_case("NON_PERSISTENT"),
        _ => matches!(value, Value::Boolean(_)),
    }
}

/// The client converts and checks the scheduler's properties, whether or not the broker has a scheduler.
fn checked_for_the_scheduler(name: &str, value: Value) -> Result<Value> {
    let wanted = match name {
        "AMQ_SCHEDULED_DELAY" | "AMQ_SCHEDULED_PERIOD" => ValueType::Long,
        "AMQ_SCHEDULED_REPEAT" => ValueType::Int,
        "AMQ_SCHEDULED_CRON" => return check_cron(&value).map(|()| value),
        _ => return Ok(value),
    };
    match value.convert(name, wanted) {
        Ok(number) if number.as_integer().is_some_and(i64::is_negative) => {
            Err(ErrorKind::MessageFormat.because(format!("{name} must not be negative")))
        }
        // ActiveMQ silently stores null for a value of the wrong type, such as a delay of 1000.0.
        Err(error) if error.kind == ErrorKind::MessageFormat => Ok(Value::Null),
        converted => converted,
    }
}

/// ActiveMQ checks each field too; cron schedules are not modelled.
fn check_cron(value: &Value) -> Result<()> {
    if *value == Value::Null {
        return Err(ErrorKind::NullPointer.because("AMQ_SCHEDULED_CRON cannot be null"));
    }
    if value.to_string().split_ascii_whitespace().count() != 5 {
        return Err(ErrorKind::IllegalArgument.because("AMQ_SCHEDULED_CRON must have five fields"));
    }
    Ok(())
}

impl Envelope {
    /// `getObjectProperty`, which is also what an identifier means in a selector.
    pub fn property(&self, name: &str) -> Value {
        let message = &*self.message;
        let content = &message.content;
        let text = |text: &str| Value::String(text.into());
        let optional = |text: &Option<Rc<str>>| text.clone().map_or(Value::Null, Value::String);
        // ActiveMQ prints a composite without its prefix.
        let address = |to: &Destination| if to.is_composite() { text(to.name()) } else { text(&to.to_string()) };
        match name {
            "JMSDestination" => address(message.original_destination.as_ref().unwrap_or(&message.destination)),
            "JMSReplyTo" => content.reply_to.as_ref().map_or(Value::Null, address),
            "JMSType" => optional(&content.jms_type),
            "JMSCorrelationID" => optional(&content.correlation_id),
            "JMSDeliveryMode" => text(if message.persistent { "PERSISTENT" } else { "NON_PERSISTENT" }),
            "JMSPriority" => Value::Int(message.priority.into()),
            "JMSMessageID" => text(&format!("ID:glassmq:{}", message.id.0)),
            "JMSTimestamp" | "JMSActiveMQBrokerInTime" => Value::Long(message.timestamp as i64),
            "JMSExpiration" => Value::Long(message.expires_at().unwrap_or(0) as i64),
            "JMSRedelivered" => Value::Boolean(self.redeliveries > 0),
            "JMSXDeliveryCount" => Value::Int(self.deliveries() as i32),
            "JMSXGroupID" => optional(&content.group_id),
            "JMSXGroupSeq" => Value::Int(content.group_sequence),
            "JMSXGroupFirstForConsumer" => Value::Boolean(self.first_of_group),
            // Transactions have no ids here, and the header hides a property of its name.
            "JMSXProducerTXID" => Value::Null,
            // ActiveMQ prints the list of brokers passed, of which there is none without a network.
            "JMSActiveMQBrokerPath" => text("null"),
            _ => content.properties.get(name).cloned().unwrap_or(Value::Null),
        }
    }

    /// `getIntProperty` and the other typed getters. A missing property is read as Java's `valueOf` reads null.
    pub fn property_as(&self, name: &str, wanted: ValueType) -> Result<Value> {
        let kind = match (self.property(name), wanted) {
            (Value::Null, ValueType::Boolean) => return Ok(Value::Boolean(false)),
            (Value::Null, ValueType::Float | ValueType::Double) => ErrorKind::NullPointer,
            (Value::Null, ValueType::Byte | ValueType::Short | ValueType::Int | ValueType::Long) => {
                ErrorKind::NumberFormat
            }
            (value, _) => return value.convert(name, wanted),
        };
        Err(kind.because(format!("Property {name} is null")))
    }

    /// `getPropertyNames`: the stored names in order, then the JMSX headers that are in use.
    pub fn property_names(&self) -> Vec<&str> {
        let content = &self.message.content;
        let mut names: Vec<_> = content.properties.iter().map(|(name, _)| name).collect();
        if self.redeliveries > 0 {
            names.push("JMSXDeliveryCount");
        }
        if content.group_id.is_some() {
            names.extend(["JMSXGroupID", "JMSXGroupSeq"]);
        }
        names
    }

    /// `setObjectProperty` on a received message, which always fails.
    pub fn set_property(&self, name: &str, _value: Value) -> Result<()> {
        Err(ErrorKind::MessageNotWriteable.because(format!("Cannot set {name}: a received message is read-only")))
    }
}
