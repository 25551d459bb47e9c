//! Reading and writing properties, and the JMS names that stand for headers.

use crate::{Draft, Envelope, Result, Value};

impl Draft {
    /// `setObjectProperty`.
    pub fn set_property(&mut self, name: &str, value: Value) -> Result<()> {
        self.properties.set(name, value);
        Ok(())
    }
}

impl Envelope {
    /// `getObjectProperty`, which is also what an identifier means in a selector.
    pub fn property(&self, name: &str) -> Value {
        self.message.content.properties.get(name).cloned().unwrap_or(Value::Null)
    }
}
