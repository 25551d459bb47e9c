//! The operator's side.

use glassmq_core::view::BrokerStatus;
use glassmq_core::{DurableName, Row};
use js_sys::Object;
use wasm_bindgen::prelude::*;

use crate::Core;
use crate::host::Result;
use crate::settings::Settings;

#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum DestinationVerb {
    Create,
    Purge,
    Delete,
}

#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum BrokerVerb {
    Start,
    Stop,
    Kill,
}

#[wasm_bindgen]
impl Core {
    pub fn reconfigure(&mut self, settings: Object) -> Result {
        self.engine.reconfigure(Settings(settings).broker()?);
        Ok(())
    }

    #[wasm_bindgen(js_name = onDestination)]
    pub fn on_destination(&mut self, verb: DestinationVerb, destination: &JsValue) -> Result {
        let destination = self.names.destination(destination)?;
        Ok(match verb {
            DestinationVerb::Create => self.engine.create_destination(&destination),
            DestinationVerb::Purge => self.engine.purge(&destination),
            DestinationVerb::Delete => self.engine.delete_destination(&destination),
        }?)
    }

    #[wasm_bindgen(js_name = deleteSubscription)]
    pub fn delete_subscription(&mut self, client_id: &str, name: &str) -> Result {
        Ok(self.engine.delete_durable(&DurableName { client_id: client_id.into(), name: name.into() })?)
    }

    #[wasm_bindgen(js_name = onBroker)]
    pub fn on_broker(&mut self, verb: BrokerVerb, broker: usize) {
        match verb {
            BrokerVerb::Start => self.engine.start_broker(broker),
            BrokerVerb::Stop => self.engine.stop_broker(broker),
            BrokerVerb::Kill => self.engine.kill_broker(broker),
        }
    }

    #[wasm_bindgen(js_name = brokerStatus)]
    pub fn broker_status(&self, broker: usize) -> Option<String> {
        let word = match self.engine.broker_status(broker)? {
            BrokerStatus::Master => "master",
            BrokerStatus::Standby => "standby",
            BrokerStatus::Stopped | BrokerStatus::StoreFailed => "stopped",
            BrokerStatus::Killed => "killed",
        };
        Some(word.into())
    }

    /// Consumers, pending, enqueued and dequeued, or nothing if there is no such destination.
    pub fn stats(&mut self, destination: &JsValue) -> Result<Vec<f64>> {
        let stats = self.engine.stats(&self.names.destination(destination)?);
        let counters = stats.map(|it| [it.consumers, it.pending, it.enqueued, it.dequeued].map(|count| count as f64));
        Ok(counters.map(Vec::from).unwrap_or_default())
    }

    pub fn destinations(&self) -> Vec<String> {
        self.engine.destinations().iter().map(ToString::to_string).collect()
    }

    /// For each durable subscription its client id, its name, its topic, and whether it is online.
    pub fn subscriptions(&self) -> Vec<JsValue> {
        let mut fields = Vec::new();
        for (durable, topic, online) in self.engine.durable_subscriptions() {
            let [client_id, name, topic] = [&*durable.client_id, &*durable.name, &topic.to_string()].map(JsValue::from);
            fields.extend([client_id, name, topic, online.into()]);
        }
        fields
    }

    /// Hands over the destination's stored messages, as if to a consumer with the number 0.
    #[wasm_bindgen(js_name = storedMessages)]
    pub fn stored_messages(&mut self, destination: &JsValue) -> Result {
        let (destination, mut found) = (self.names.destination(destination)?, Vec::new());
        for row in self.engine.rows().values() {
            if let Row::Message(envelope) = row
                && envelope.message.destination == destination
            {
                found.push(envelope.clone());
            }
        }
        found.iter().for_each(|envelope| self.hand_over(envelope, 0));
        Ok(())
    }
}
