//! Where expired and poisoned messages go.

use std::rc::Rc;

use super::Broker;
use crate::world::World;
use crate::*;

impl DeathCause {
    /// The value of `dlqDeliveryFailureCause`.
    fn describe(self, message: &Message) -> String {
        match self {
            Self::Expired => format!("Message Expired at {}", message.expires_at().unwrap_or(0)),
            Self::Poison { limit, .. } => format!("Delivery exceeds the redelivery policy's limit of {limit}"),
            Self::Duplicate { .. } => "Suppressed as a duplicate delivery after a failover".into(),
        }
    }
}

impl Broker {
    pub(super) fn dead_letter(&mut self, world: &mut World, envelope: Envelope, cause: DeathCause) {
        let to = match self.dead_letter_queue(world, &envelope.message) {
            Ok(to) => to,
            Err(rule) => return world.trace(&envelope, || Fate::dropped(DropReason::NotDeadLettered(cause, rule))),
        };
        world.trace(&envelope, || Fate::DeadLettered { to: to.clone(), cause });
        let original = &envelope.message;
        let mut message = Message { persistent: true, expiration: None, ..original.redirected(to) };
        let properties = &mut message.content.properties;
        properties.set("dlqDeliveryFailureCause", Value::String(cause.describe(original).into()));
        properties.set("originalExpiration", Value::Long(original.expires_at().unwrap_or(0) as i64));
        if !original.persistent {
            properties.set("originalDeliveryMode", Value::String("NON_PERSISTENT".into()));
        }
        self.open(world, &message.destination);
        let dead_letter = Envelope { message: Rc::new(message), redeliveries: 0, ..envelope };
        // Only a topic can fail a send, and this is a queue.
        self.accept(world, dead_letter, None).unwrap_or_default();
    }

    fn dead_letter_queue(
        &mut self,
        world: &World,
        message: &Message,
    ) -> std::result::Result<Destination, DeadLetterRule> {
        let from = &message.destination;
        let (policy, entry) = match self.books.accounts.get(from) {
            Some(account) => (account.policy, account.policy_entry.clone()),
            None => Default::default(),
        };
        let is_repeat = self.dead_letter_audits.get_or_default(entry).is_repeat(message.id);
        if !message.persistent && !policy.dead_letter_non_persistent {
            return Err(DeadLetterRule::NonPersistent);
        }
        if message.is_expired(world.now) && !policy.dead_letter_expired {
            return Err(DeadLetterRule::PolicyDiscardsExpired);
        }
        let name = match (policy.individual_dead_letters, from.is_queue()) {
            (false, _) => "ActiveMQ.DLQ".into(),
            (true, true) => format!("ActiveMQ.DLQ.Queue.{}", from.name()),
            (true, false) => format!("ActiveMQ.DLQ.Topic.{}", from.name()),
        };
        let to = Destination::named(DestinationKind::Queue, name);
        if is_repeat || to == *from { Err(DeadLetterRule::AlreadyDead) } else { Ok(to) }
    }
}
