//! The options of npm/src/options.ts as the core's settings. One that is left out keeps the core's default.

use glassmq_core::{
    Address, BrokerConfig, ConnectionOptions, ConsumerOptions, Destination, Millis, Policy, RedeliveryPolicy,
};
use js_sys::{Object, Reflect};
use wasm_bindgen::prelude::*;

use crate::host::Result;

pub struct Settings(pub Object);

/// Each message is charged 1 KiB more than its content, so this lets two million small ones wait.
const MEMORY_LIMIT: f64 = (1u32 << 31) as f64;

impl Settings {
    pub fn broker(&self) -> Result<BrokerConfig> {
        let (default, policies) = (BrokerConfig::default(), self.part("policies"));
        let mut config = BrokerConfig {
            brokers: self.number("brokers", default.brokers as f64) as usize,
            takeover_delay: self.millis("takeoverDelay", default.takeover_delay),
            scheduler: self.flag("scheduler", default.scheduler),
            memory_limit: self.number("memoryLimit", MEMORY_LIMIT) as usize,
            policies: Vec::new(),
        };
        for pattern in Object::keys(&policies.0).iter().filter_map(|key| key.as_string()) {
            config.policies.push((pattern.parse::<Destination>()?, policies.part(&pattern).policy()));
        }
        Ok(config)
    }

    fn policy(&self) -> Policy {
        let default = Policy::default();
        Policy {
            prioritized: self.flag("prioritized", default.prioritized),
            strict_order: self.flag("strictOrder", default.strict_order),
            page_size: self.number("pageSize", default.page_size as f64) as usize,
            expire_period: self.millis("expirePeriod", default.expire_period),
            persist_redelivered: self.flag("persistRedelivered", default.persist_redelivered),
            last_image: self.flag("lastImage", default.last_image),
            individual_dead_letters: self.flag("individualDeadLetters", default.individual_dead_letters),
            dead_letter_non_persistent: self.flag("deadLetterNonPersistent", default.dead_letter_non_persistent),
            dead_letter_expired: self.flag("deadLetterExpired", default.dead_letter_expired),
            memory_limit: self.optional("memoryLimit").map(|limit| limit as usize),
        }
    }

    pub fn connection(&self) -> ConnectionOptions {
        let fixed = self.optional("broker").map_or(Address::Master, |index| Address::Broker(index as usize));
        ConnectionOptions {
            address: if self.flag("failover", false) { Address::Failover } else { fixed },
            prefetch: self.prefetch(),
            client_priority: self.flag("clientPriority", false),
            redelivery: self.part("redelivery").redelivery(),
        }
    }

    fn redelivery(&self) -> RedeliveryPolicy {
        let default = RedeliveryPolicy::default();
        let limit = |limit: f64| limit.is_finite().then_some(limit as u32);
        RedeliveryPolicy {
            max_redeliveries: self.optional("maxRedeliveries").map_or(default.max_redeliveries, limit),
            initial_delay: self.millis("initialDelay", default.initial_delay),
            delay: self.millis("delay", default.delay),
            backoff: self.optional("backoff"),
            max_delay: self.optional("maxDelay").map(|delay| delay as Millis),
            non_blocking: self.flag("nonBlocking", default.non_blocking),
        }
    }

    pub fn consumer(&self) -> ConsumerOptions {
        ConsumerOptions {
            selector: self.get("selector").as_string().map(Into::into),
            no_local: self.flag("noLocal", false),
            durable: self.get("durable").as_string().map(Into::into),
            prefetch: self.prefetch(),
            exclusive: self.flag("exclusive", false),
            priority: self.number("priority", 0.0) as i8,
            retroactive: self.flag("retroactive", false),
        }
    }

    fn prefetch(&self) -> Option<u32> {
        self.optional("prefetch").map(|count| count as u32)
    }

    fn get(&self, name: &str) -> JsValue {
        Reflect::get(&self.0, &name.into()).unwrap_or_default()
    }

    fn part(&self, name: &str) -> Self {
        Self(self.get(name).dyn_into().unwrap_or_default())
    }

    fn flag(&self, name: &str, default: bool) -> bool {
        self.get(name).as_bool().unwrap_or(default)
    }

    fn optional(&self, name: &str) -> Option<f64> {
        self.get(name).as_f64()
    }

    fn number(&self, name: &str, default: f64) -> f64 {
        self.optional(name).unwrap_or(default)
    }

    fn millis(&self, name: &str, default: Millis) -> Millis {
        self.number(name, default as f64) as Millis
    }
}
