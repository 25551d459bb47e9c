use std::rc::Rc;

use glassmq_core::{Body, Destination, Draft, Entries, ErrorKind, Result, SendOptions, Value, ValueType};

use super::{Checker, Filling, Template};
use crate::Mistake;
use crate::scene::{BodyType, Producer, Property, PropertyType, limits};

/// The properties that ask the scheduler for a delay, a period and repeats.
pub(super) const SCHEDULE: [&str; 3] = ["AMQ_SCHEDULED_DELAY", "AMQ_SCHEDULED_PERIOD", "AMQ_SCHEDULED_REPEAT"];

pub(crate) struct ProducerPlan {
    pub options: SendOptions,
    pub count: u32,
    pub rate: Option<f64>,
    pub starts_paused: bool,
    pub request: bool,
    pub commit_every: Option<u32>,
    first_number: u64,
    body_type: BodyType,
    body: Template,
    entries: Vec<Field>,
    properties: Vec<Field>,
    schedule: [u64; 3],
    group_id: Template,
    correlation_id: Template,
    jms_type: Template,
}

/// A property or a map entry.
struct Field {
    name: String,
    value: Template,
    value_type: ValueType,
}

impl ProducerPlan {
    pub(super) fn new(checker: &mut Checker, producer: &Producer, to: Option<Destination>) -> Self {
        checker.count("count", producer.count, 1, limits::COUNT);
        checker.range("rate", producer.rate.unwrap_or(1.0), limits::SLOWEST_RATE, limits::RATE);
        checker.count("priority", u32::from(producer.priority), 0, 9);
        checker.millis("ttl", producer.ttl);
        checker.millis("delay", producer.delay);
        checker.millis("period", producer.period);
        checker.count("repeat", producer.repeat, 0, limits::COUNT);
        checker.count("commitEvery", producer.commit_every, 1, limits::COUNT);
        for (field, list) in [("entries", &producer.entries), ("properties", &producer.properties)] {
            let length: usize = list.iter().map(|property| property.value.chars().count()).sum();
            checker.require(length <= limits::TEXT, field, Mistake::TooLong { max: limits::TEXT });
        }
        let first_number = producer.first_number.into();
        let entries = if producer.body_type == BodyType::Map { &producer.entries[..] } else { &[] };
        Self {
            options: SendOptions {
                to,
                persistent: producer.persistent,
                priority: producer.priority.into(),
                time_to_live: producer.ttl,
            },
            count: producer.count,
            rate: producer.rate,
            starts_paused: producer.paused,
            request: producer.request,
            commit_every: producer.commit_every,
            first_number,
            body_type: producer.body_type,
            body: checker.template("body", &producer.body),
            entries: fields(checker, "entries", entries, first_number),
            properties: fields(checker, "properties", &producer.properties, first_number),
            schedule: [producer.delay, producer.period, producer.repeat.into()],
            group_id: checker.template("groupId", &producer.group_id),
            correlation_id: checker.template("correlationId", &producer.correlation_id),
            jms_type: checker.template("jmsType", &producer.jms_type),
        }
    }

    /// The message that follows `index` others. It fails if the counter has outgrown a property's type.
    pub fn draft(&self, index: u64) -> Result<Draft> {
        let filling = Filling { index, first_number: self.first_number, body: None };
        let body = match self.body_type {
            BodyType::Text => Body::text(self.body.fill(filling)),
            BodyType::Bytes => Body::Bytes(self.body.fill(filling).into_bytes().into()),
            BodyType::Map => {
                let mut entries = Entries::default();
                for entry in &self.entries {
                    entries.set(&entry.name, entry.fill(filling)?);
                }
                Body::Map(Rc::new(entries))
            }
        };
        let mut draft = Draft {
            group_id: self.group_id.fill_header(filling),
            correlation_id: self.correlation_id.fill_header(filling),
            jms_type: self.jms_type.fill_header(filling),
            ..Draft::new(body)
        };
        for (name, amount) in SCHEDULE.into_iter().zip(self.schedule).filter(|(_, amount)| *amount > 0) {
            draft.set_property(name, Value::String(amount.to_string().into()))?;
        }
        for property in &self.properties {
            draft.set_property(&property.name, property.fill(filling)?)?;
        }
        Ok(draft)
    }
}

impl Field {
    fn fill(&self, filling: Filling) -> Result<Value> {
        let text = self.value.fill(filling);
        Value::parse(&text, self.value_type)
            .ok_or_else(|| ErrorKind::NumberFormat.because(format!("For input string: \"{text}\"")))
    }
}

fn fields(checker: &mut Checker, list: &str, properties: &[Property], first_number: u64) -> Vec<Field> {
    let mut names = Vec::new();
    checker.each(list, properties, limits::PROPERTIES, |checker, property| {
        checker.name("name", &property.name)?;
        checker.unique("name", &property.name, &mut names);
        let value = checker.template("value", &property.value);
        let field = Field { name: property.name.clone(), value, value_type: value_type(property.value_type) };
        for index in 0..field.value.longest_cycle().min(limits::PROPERTIES as u64) {
            let filling = Filling { index, first_number, body: None };
            let text = field.value.fill(filling);
            // Java reads any other word as false, which in a scene is surely a slip.
            let plain =
                field.value_type != ValueType::Boolean || ["true", "false"].contains(&&*text.to_ascii_lowercase());
            let Some(value) = field.fill(filling).ok().filter(|_| plain) else {
                checker.report("value", Mistake::NotOfType { value: text, expected: property.value_type });
                break;
            };
            if list == "properties"
                && let Err(error) = Draft::default().set_property(&field.name, value)
            {
                checker.report("value", Mistake::Refused(error));
            }
        }
        Some(field)
    })
}

pub(crate) fn value_type(property_type: PropertyType) -> ValueType {
    match property_type {
        PropertyType::String => ValueType::String,
        PropertyType::Boolean => ValueType::Boolean,
        PropertyType::Byte => ValueType::Byte,
        PropertyType::Short => ValueType::Short,
        PropertyType::Int => ValueType::Int,
        PropertyType::Long => ValueType::Long,
        PropertyType::Float => ValueType::Float,
        PropertyType::Double => ValueType::Double,
    }
}
