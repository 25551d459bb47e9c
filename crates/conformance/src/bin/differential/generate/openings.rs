//! The lines that configure the broker and make objects.

use super::Generator;
use super::theme::Feature::*;
use super::theme::NEVER;
use super::world::{Kind, Object};

pub const DURABLE_NAMES: [&str; 3] = ["d1", "d1", "d2"];
pub const CLIENT_IDS: [&str; 3] = ["k1", "k2", "k3"];
const VIRTUAL_QUEUES: [&str; 2] = ["queue:Consumer.A.VirtualTopic.v", "queue:Consumer.B.VirtualTopic.v"];

impl Generator {
    pub(super) fn configure(&mut self) {
        if self.sometimes(Scheduling, 90) {
            self.emit("broker scheduler=true".into());
        }
        let first = self.theme.destinations[0];
        for pattern in ["queue:>", "topic:>", first] {
            let is_queue = pattern.starts_with("queue:");
            let is_used = self.theme.destinations.iter().any(|place| is_queue == place.starts_with("queue:"));
            let options = self.policy_options(is_queue);
            if is_used && !options.is_empty() && (pattern != first || self.dice.chance(20)) {
                self.emit(format!("policy {pattern}{options}"));
            }
        }
    }

    fn policy_options(&mut self, is_queue: bool) -> String {
        let mut options = self.themed_option(Priority, 70, "prioritized", &["true"]);
        if self.theme.has_any(&[Poison, Expiry]) {
            options += &self.option(25, "dlq", &["individual", "individual", "shared"]);
            options += &self.themed_option(NonPersistent, 50, "dlq-non-persistent", &["true"]);
            options += &self.themed_option(Expiry, 20, "dlq-expired", &["false"]);
            options += &self.themed_option(Expiry, 25, "expire-period", &["1000", "1000", "0"]);
        }
        if self.theme.has_any(&[Restarts, Failover, Crashes]) {
            options += &self.option(20, "persist-redelivered", &["true"]);
        }
        if is_queue {
            options += &self.themed_option(QueuePolicies, 40, "strict-order", &["true"]);
            options += &self.themed_option(QueuePolicies, 70, "page-size", &["1", "2", "3", "5"]);
        } else {
            options += &self.themed_option(Retroactive, 85, "last-image", &["true"]);
        }
        options
    }

    pub(super) fn connect(&mut self) -> Option<Object> {
        let mut connection = Object::connection(self.world.next_name(Kind::Connection));
        let mut options = String::new();
        let (mut is_refused, mut identification) = (false, None);
        if self.sometimes(Durables, 92) || self.dice.chance(5) {
            let taken: Vec<_> = self.world.open(Kind::Connection).iter().filter_map(|other| other.client_id).collect();
            is_refused = !taken.is_empty() && self.sometimes(Misuse, 25);
            connection.client_id = CLIENT_IDS.into_iter().find(|id| taken.contains(id) == is_refused);
            if is_refused || self.dice.chance(90) {
                options.extend(connection.client_id.map(|id| format!(" client-id={id}")));
            } else {
                identification = connection.client_id.map(|id| format!("client-id {} {id}", connection.name));
            }
        }
        connection.fails_over = self.sometimes(Failover, 85) || self.sometimes(Restarts, 25);
        if connection.fails_over {
            options += " failover=true";
        }
        options += &self.prefetch(55, &mut connection);
        options += &self.themed_option(Priority, 35, "client-priority", &["true"]);
        options += &self.redelivery_options(&mut connection);
        self.emit(format!("connect {}{options}", connection.name));
        if is_refused {
            return None;
        }
        self.lines.extend(identification);
        connection.started = !self.sometimes(Pausing, 30);
        if connection.started {
            self.emit(format!("start {}", connection.name));
        }
        Some(self.world.add(connection))
    }

    fn prefetch(&mut self, percent: u32, object: &mut Object) -> String {
        let size = match () {
            () if self.sometimes(Pulling, 35) => 0,
            () if self.theme.small_prefetch && self.dice.chance(percent) => {
                self.dice.pick(&[1, 1, 1, 2, 2, 3, 4, 5, 10])
            }
            () => return String::new(),
        };
        object.prefetch = Some(size);
        format!(" prefetch={size}")
    }

    fn redelivery_options(&mut self, connection: &mut Object) -> String {
        let percent = 15 + self.theme.weight(Poison, 75);
        let mut options = self.option(percent, "max-redeliveries", &["0", "1", "1", "1", "2", "2", "3", "-1"]);
        connection.retries_end = !options.ends_with("-1");
        connection.retries_wait = self.sometimes(RetryDelays, 90) || self.sometimes(Expiry, 15);
        if !connection.retries_wait {
            let delay = if self.dice.chance(8) { NEVER } else { 0 };
            options += &format!(" initial-delay={} delay={delay}", self.dice.pick(&[0, delay]));
        } else if !self.theme.has(Expiry) {
            // With expiry the default of 1000 stays, so that no retry ties with a time-to-live of 400.
            options += &self.option(70, "initial-delay", &["400", "400", "0"]);
            options += &self.option(60, "delay", &["400", "400", "0"]);
            if self.dice.chance(35) {
                options += &format!(" backoff=4{}", self.option(50, "max-delay", &["400", "1000"]));
            }
        }
        connection.retries_overtaken = self.sometimes(RetryDelays, 30) || self.sometimes(Poison, 12);
        if connection.retries_overtaken {
            options += " non-blocking=true";
        }
        options
    }

    pub(super) fn add_session(&mut self, mode: Option<&'static str>) -> Option<Object> {
        let connection = self.choose(Kind::Connection, |_| true)?;
        let modes = [
            (if self.theme.has(Poison) { 2 } else { 4 }, "auto"),
            (1 + self.theme.weight(ManualAcks, 1), "dups-ok"),
            (1 + self.theme.weight(ManualAcks, 8), "client"),
            (self.theme.weight(ManualAcks, 5), "individual"),
            (1 + self.theme.weight(Transactions, 14), "transacted"),
        ];
        let mut session = connection.child(Kind::Session, self.world.next_name(Kind::Session));
        session.session = session.name.clone();
        session.mode = mode.unwrap_or_else(|| self.dice.weighted(&modes));
        self.emit(format!("session {} {} {}", session.name, connection.name, session.mode));
        Some(self.world.add(session))
    }

    /// One that exists, with the given chance, and otherwise a new one.
    fn some_session(&mut self, percent: u32) -> Option<Object> {
        let existing = if self.dice.chance(percent) { self.choose(Kind::Session, |_| true) } else { None };
        existing.or_else(|| self.add_session(None))
    }

    pub(super) fn add_producer(&mut self) -> Option<()> {
        let needs_plain = self.world.open(Kind::Producer).is_empty() && self.dice.chance(65);
        let session = if needs_plain { self.add_session(Some("auto")) } else { self.some_session(70) }?;
        let mut producer = session.child(Kind::Producer, self.world.next_name(Kind::Producer));
        let has_choice = self.theme.destinations.len() > 1 || self.theme.has(Temporaries);
        producer.destination = self.dice.chance(if has_choice { 20 } else { 85 }).then(|| self.target());
        let destination = producer.destination.as_ref().map(|place| format!(" {place}")).unwrap_or_default();
        self.emit(format!("producer {} {}{destination}", producer.name, session.name));
        self.world.add(producer);
        Some(())
    }

    pub(super) fn add_consumer(&mut self) -> Option<()> {
        // Mostly not the first producer's session, whose mode ignores the theme.
        let sharing = if self.world.open(Kind::Consumer).is_empty() { 15 } else { 35 };
        let session = self.some_session(sharing + self.theme.weight(Oddities, 35))?;
        let mut consumer = session.child(Kind::Consumer, self.world.next_name(Kind::Consumer));
        let source = self.source(&session);
        let mut options = String::new();
        if source.starts_with("topic:") {
            // ActiveMQ stores a durable subscription to a composite under a name that it reads back as a queue's.
            if self.sometimes(Durables, 80) && !source.contains(',') {
                consumer.durable = self.durable_name(&consumer);
                options.extend(consumer.durable.map(|name| format!(" durable={name}")));
            }
            options += &self.themed_option(Topics, 15, "no-local", &["true"]);
            options += &self.themed_option(Retroactive, 65, "retroactive", &["true"]);
        } else {
            options += &self.themed_option(Exclusive, 50, "exclusive", &["true"]);
            options += &self.themed_option(ConsumerPriority, 60, "priority", &["1", "5", "5", "10", "-1"]);
            options += &self.themed_option(Topics, 4, "no-local", &["true"]);
        }
        if self.sometimes(Selectors, 60) {
            options += &self.selector();
        }
        // Queues that take turns to fill a small window race.
        let spans_queues = source.starts_with("queue:") && source.contains(['*', '>', ',']);
        let prefetch = if spans_queues && self.dice.chance(90) {
            consumer.prefetch.take().map(|_| " prefetch=100".to_owned()).unwrap_or_default()
        } else {
            self.prefetch(45, &mut consumer)
        };
        self.emit(format!("consumer {} {} {source}{options}{prefetch}", consumer.name, session.name));
        consumer.destination = Some(source);
        let consumer = self.world.add(consumer);
        // A session with a listener refuses every receive.
        let shares_session = self.world.open(Kind::Consumer).iter().filter(|c| c.session == session.name).count() > 1;
        if self.world.has_listener(&session.name) || self.sometimes(Listeners, if shares_session { 10 } else { 60 }) {
            self.listen(&consumer);
        }
        Some(())
    }

    /// Mostly one that no consumer is using.
    fn durable_name(&mut self, consumer: &Object) -> Option<&'static str> {
        let name = self.dice.pick(&DURABLE_NAMES);
        let others = self.world.open(Kind::Consumer);
        let is_free =
            |name: &&str| !others.iter().any(|o| o.connection == consumer.connection && o.durable == Some(name));
        if self.sometimes(Misuse, 30) { Some(name) } else { [name].into_iter().chain(DURABLE_NAMES).find(is_free) }
    }

    pub(super) fn add_listener(&mut self) -> Option<()> {
        let consumer = self.choose_busy(Kind::Consumer, |_| true, |_, c| !c.listens && c.prefetch != Some(0))?;
        self.listen(&consumer)
    }

    fn listen(&mut self, consumer: &Object) -> Option<()> {
        // Listeners that compete for a backlog race, unless their windows take all of it at once.
        let races = |other: &Object| {
            other.listens && other.competes_with(consumer) && other.prefetch.or(consumer.prefetch).is_some()
        };
        if self.world.open(Kind::Consumer).iter().any(races) {
            return None;
        }
        let (successes, failures): (&[&str], &[&str]) = match consumer.mode {
            _ if self.sometimes(Misuse, 20) => (&["return", "ack", "commit"], &["throw", "rollback", "recover"]),
            "transacted" => (&["commit", "commit", "commit", "return"], &["rollback", "rollback", "throw"]),
            "client" | "individual" => (&["ack", "ack", "return"], &["recover", "throw"]),
            _ => (&["return"], &["throw", "throw", "recover"]),
        };
        let mut options = self.option(90, "then", successes);
        // A retry that may be overtaken races with the next message, unless it waits.
        let may_fail = consumer.retries_wait || !consumer.retries_overtaken;
        if may_fail && self.dice.chance(if self.theme.has_any(&[Poison, RetryDelays]) { 90 } else { 45 }) {
            let bad = self.dice.between(self.sent.saturating_sub(2).max(1), self.sent + 4);
            options += &format!(" fail-on=\"m{bad}\"{}", self.option(90, "fail", failures));
            let may_meet_its_dead_letter = consumer.destination.as_ref().is_some_and(|place| place.contains("DLQ"));
            options += &match () {
                // A chain of delays would leave the grid of ticks.
                () if consumer.retries_wait => self.option(100, "fail-times", &["1"]),
                () if consumer.retries_end && !may_meet_its_dead_letter && self.dice.chance(50) => String::new(),
                () => self.option(100, "fail-times", &["1", "1", "2", "3", "8"]),
            };
        }
        self.world.update(&consumer.name, |consumer| consumer.listens = true);
        self.emit(format!("listen {}{options}", consumer.name))
    }

    pub(super) fn add_temporary(&mut self) -> Option<()> {
        let session = self.some_session(90)?;
        let temporary = session.child(Kind::Temporary, self.world.next_name(Kind::Temporary));
        let op = self.dice.pick(&["temp-queue", "temp-queue", "temp-topic"]);
        self.emit(format!("{op} {} {}", temporary.name, session.name));
        self.world.add(temporary);
        Some(())
    }

    pub(super) fn plain_destination(&mut self) -> &'static str {
        self.dice.pick(&self.theme.destinations)
    }

    /// Where a message to this destination waits.
    pub(super) fn queue_behind(&self, destination: &'static str) -> &'static str {
        if destination.contains("VirtualTopic") { VIRTUAL_QUEUES[0] } else { destination }
    }

    /// Somewhere to send to.
    pub(super) fn target(&mut self) -> String {
        if self.sometimes(Temporaries, 45)
            && let Some(temporary) = self.any_temporary()
        {
            return temporary;
        }
        if self.sometimes(Oddities, 10) {
            return self.odd_destination();
        }
        if self.sometimes(Composites, 45) {
            return self.composite(true);
        }
        let [first, second] = [self.plain_destination(), self.plain_destination()];
        if self.world.open(Kind::Consumer).iter().any(|consumer| consumer.reads(first)) { first } else { second }.into()
    }

    /// Somewhere to consume from.
    fn source(&mut self, session: &Object) -> String {
        if self.sometimes(Temporaries, 55)
            && let Some(temporary) = self.choose(Kind::Temporary, |other| other.connection == session.connection)
        {
            return format!("temp:{}", temporary.name);
        }
        if self.sometimes(Oddities, 10) {
            return self.odd_destination();
        }
        if self.theme.has_any(&[Poison, Expiry]) && self.dice.chance(10) {
            return "queue:ActiveMQ.DLQ".into();
        }
        let plain = self.plain_destination();
        // Queues that each have a backlog race for a new consumer.
        let may_span = plain.starts_with("topic:") || self.sent == 0 || self.dice.chance(15);
        match plain.split_once('.') {
            Some(("topic:VirtualTopic", _)) if self.dice.chance(80) => {
                self.dice.weighted(&[(2, VIRTUAL_QUEUES[0]), (1, VIRTUAL_QUEUES[1])]).into()
            }
            Some((root, _)) if may_span && self.sometimes(Wildcards, 60) => {
                format!("{root}.{}", self.dice.pick(&["*", ">", ">", "a.>", "a.*", "*.x", "*.>"]))
            }
            _ if may_span && self.sometimes(Composites, 35) => self.composite(false),
            _ => plain.into(),
        }
    }

    /// One that is meant for another use: sending to a wildcard, say, or to a dead-letter queue.
    pub(super) fn odd_destination(&mut self) -> String {
        let plain = self.plain_destination();
        let (root, name) = (plain.split('.').next().unwrap_or(plain), &plain["queue:".len()..]);
        let other_kind = if plain.starts_with("queue:") { "topic" } else { "queue" };
        let choices = [
            (2, format!("{root}.*")),
            (2, format!("{root}.>")),
            (1, root.into()),
            (1, format!("{other_kind}:{name}")),
            (1, format!("{}\"{name},{name}\"", &plain[.."queue:".len()])),
            (1 + self.theme.weight(Poison, 3), "queue:ActiveMQ.DLQ".into()),
            (self.theme.weight(Poison, 3), "queue:ActiveMQ.DLQ.>".into()),
            (self.theme.weight(VirtualTopics, 6), VIRTUAL_QUEUES[0].into()),
            (self.theme.weight(VirtualTopics, 6), "queue:Consumer.A.VirtualTopic.>".into()),
        ];
        self.dice.weighted(&choices)
    }

    fn composite(&mut self, may_mix_kinds: bool) -> String {
        let (kind, first) = self.plain_destination().split_once(':').expect("a destination has a kind");
        let mut parts = vec![first.to_owned()];
        for _ in 0..3 {
            let (other_kind, name) = self.plain_destination().split_once(':').expect("a destination has a kind");
            let part = if other_kind == kind { name.into() } else { format!("{other_kind}://{name}") };
            if !parts.contains(&part) && (other_kind == kind || may_mix_kinds) {
                parts.push(part);
            }
        }
        format!("{kind}:\"{}\"", parts.join(","))
    }

    /// Somewhere to look.
    pub(super) fn place(&mut self) -> String {
        if self.sometimes(Temporaries, 35)
            && let Some(temporary) = self.any_temporary()
        {
            return temporary;
        }
        if self.sometimes(Oddities, 10) {
            return self.odd_destination();
        }
        let plain = self.plain_destination();
        if self.theme.has_any(&[Poison, Expiry]) && self.dice.chance(25) {
            let individual = plain.replace("queue:", "Queue.").replace("topic:", "Topic.");
            let is_individual = self.lines.iter().any(|line| line.contains("dlq=individual"));
            return if is_individual {
                format!("queue:ActiveMQ.DLQ.{individual}")
            } else {
                "queue:ActiveMQ.DLQ".into()
            };
        }
        if self.dice.chance(65) { self.queue_behind(plain) } else { plain }.into()
    }
}
