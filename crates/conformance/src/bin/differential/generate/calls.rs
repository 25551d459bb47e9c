//! The lines that use objects, end them, and look at them.

use super::Generator;
use super::openings::{CLIENT_IDS, DURABLE_NAMES};
use super::theme::Feature::*;
use super::world::{Kind, Life, Object};

impl Generator {
    pub(super) fn send(&mut self) -> Option<()> {
        let producer = self.choose(Kind::Producer, |_| true)?;
        let names_target = producer.destination.is_none() != self.sometimes(Misuse, 5);
        let target = match (self.dice.any(&self.world.open(Kind::Consumer)), producer.destination.clone()) {
            (_, Some(own)) if !names_target => own,
            (Some(asked), _) if self.has_been_asked(&asked.name) && self.sometimes(Temporaries, 30) => {
                format!("reply:{}", asked.name)
            }
            _ => self.target(),
        };
        let to = if names_target { format!(" to={target}") } else { String::new() };
        let sent_before = self.sent;
        let (bodies, options) = (self.bodies(), self.send_options());
        self.world.note_sent(&target, (self.sent - sent_before).max(1));
        self.emit(format!("send {} {bodies}{to}{options}", producer.name));
        if producer.is_transacted() && self.dice.chance(65) {
            self.settle("commit", &producer.session);
        }
        Some(())
    }

    /// Commits, rolls back or recovers.
    fn settle(&mut self, op: &str, session: &str) -> Option<()> {
        self.world.note_settled(session, op == "commit");
        self.emit(format!("{op} {session}"))
    }

    pub(super) fn receive(&mut self) -> Option<()> {
        let consumer = self.receiver()?;
        for _ in 0..self.dice.pick(&[1, 1, 1, 2, 2, 3]).min(consumer.waiting + 1) {
            self.take("receive", &consumer);
        }
        Some(())
    }

    pub(super) fn drain(&mut self) -> Option<()> {
        let consumer = self.receiver()?;
        self.take("drain", &consumer)
    }

    pub(super) fn hear(&mut self) -> Option<()> {
        let consumer =
            self.choose_busy(Kind::Consumer, |consumer| consumer.listens, |_, consumer| consumer.waiting > 0)?;
        self.take("heard", &consumer)
    }

    fn receiver(&mut self) -> Option<Object> {
        let receivers: Vec<_> =
            self.world.open(Kind::Consumer).into_iter().filter(|c| !self.world.has_listener(&c.session)).collect();
        let suits = |consumer: &Object| receivers.iter().any(|receiver| receiver.name == consumer.name);
        self.choose_busy(Kind::Consumer, suits, |_, consumer| consumer.waiting > 0)
            .filter(|consumer| !self.world.would_block(consumer))
    }

    /// Whether a consumer may have handed over a message.
    pub(super) fn has_been_asked(&self, consumer: &str) -> bool {
        let asks = |line: &String| {
            ["receive", "drain", "listen"].iter().any(|op| line.starts_with(&format!("{op} {consumer}")))
        };
        self.lines.iter().any(asks)
    }

    pub(super) fn take(&mut self, op: &str, consumer: &Object) -> Option<()> {
        self.world.note_taken(&consumer.name, if op == "receive" { 1 } else { u32::MAX });
        let show = self.show();
        self.emit(format!("{op} {}{show}", consumer.name))
    }

    /// Brings a message nearer to its redelivery limit than single lines would by chance.
    pub(super) fn receive_and_refuse(&mut self) -> Option<()> {
        let can_refuse = |consumer: &Object| consumer.is_transacted() || consumer.acknowledges_by_hand();
        let consumer = self.receiver().filter(can_refuse)?;
        let refusal = if consumer.is_transacted() { "rollback" } else { "recover" };
        for _ in 0..self.dice.between(1, if consumer.retries_wait { 2 } else { 3 }) {
            self.take("receive", &consumer);
            self.settle(refusal, &consumer.session);
            if consumer.retries_wait && self.dice.chance(50) {
                self.sleep();
            }
        }
        Some(())
    }

    pub(super) fn end_transaction(&mut self) -> Option<()> {
        let session = self.choose_holder(Kind::Session, Object::is_transacted).filter(|_| self.sent > 0)?;
        let op = self.dice.pick(&["commit", "rollback"]);
        self.settle(op, &session.name)
    }

    pub(super) fn recover(&mut self) -> Option<()> {
        let any_mode = self.dice.chance(20);
        let session =
            self.choose_holder(Kind::Session, |s| s.acknowledges_by_hand() || (any_mode && !s.is_transacted()))?;
        self.settle("recover", &session.name)
    }

    pub(super) fn acknowledge(&mut self) -> Option<()> {
        let consumer = self.choose_holder(Kind::Consumer, Object::acknowledges_by_hand).filter(|_| self.sent > 0)?;
        let names_text = self.dice.chance(if consumer.mode == "individual" { 50 } else { 15 });
        let text = if names_text { format!(" \"m{}\"", self.dice.between(1, self.sent)) } else { String::new() };
        self.has_been_asked(&consumer.name).then_some(())?;
        if consumer.mode == "client" || self.dice.chance(40) {
            self.world.note_settled(&consumer.session, true);
        }
        self.emit(format!("ack {}{text}", consumer.name))
    }

    pub(super) fn browse(&mut self) -> Option<()> {
        // Beside a listener, a browser's enumeration never ends.
        let session = self.choose(Kind::Session, |_| true).filter(|session| !self.world.has_listener(&session.name))?;
        let queue = self.place();
        let is_temporary_queue =
            |place: &str| self.lines.iter().any(|line| line.starts_with(&place.replace("temp:", "temp-queue ")));
        let queue = Some(queue)
            .filter(|place| place.starts_with("queue:") || (self.theme.has(Oddities) && is_temporary_queue(place)))?;
        let selector = if self.sometimes(Selectors, 70) { self.selector() } else { String::new() };
        let show = self.show();
        self.emit(format!("browse {} {queue}{selector}{show}", session.name))
    }

    pub(super) fn look(&mut self) -> Option<()> {
        let lists = 1 + u32::from(self.theme.has_any(&[Wildcards, Temporaries, Restarts, VirtualTopics, Composites]));
        let ops = [
            (9, "stats"),
            (4, "rows"),
            (7, "buffered"),
            (lists, "destinations"),
            (self.theme.weight(Durables, 2), "subscriptions"),
        ];
        let line = match self.dice.weighted(&ops) {
            "buffered" => format!("buffered {}", self.choose(Kind::Consumer, |_| true)?.name),
            op @ ("stats" | "rows") => format!("{op} {}", self.place()),
            op => op.into(),
        };
        if self.lines.last() == Some(&line) { None } else { self.emit(line) }
    }

    pub(super) fn pause_or_resume(&mut self) -> Option<()> {
        let connection = self.choose(Kind::Connection, |_| true)?;
        let stops = self.dice.chance(if connection.started { 80 } else { 5 });
        self.world.update(&connection.name, |connection| connection.started = !stops);
        self.emit(format!("{} {}", if stops { "stop" } else { "start" }, connection.name))
    }

    pub(super) fn set_client_id(&mut self) -> Option<()> {
        let connection = self.choose(Kind::Connection, |_| true)?;
        let id = self.dice.pick(&CLIENT_IDS);
        self.emit(format!("client-id {} {id}", connection.name))
    }

    pub(super) fn unsubscribe(&mut self) -> Option<()> {
        let session = self.choose(Kind::Session, |session| session.client_id.is_some())?;
        let earlier =
            self.world.find(Kind::Consumer, Life::Closed).into_iter().filter(|c| c.client_id == session.client_id);
        let name = earlier.filter_map(|consumer| consumer.durable).next_back();
        let name = name.or_else(|| self.dice.chance(15).then(|| self.dice.pick(&DURABLE_NAMES)))?;
        self.emit(format!("unsubscribe {} {name}", session.name))
    }

    /// One that is still there, or now and then one that is gone.
    pub(super) fn any_temporary(&mut self) -> Option<String> {
        let life = if self.dice.chance(20) { Life::Closed } else { Life::Open };
        self.dice.any(&self.world.find(Kind::Temporary, life)).map(|temporary| format!("temp:{}", temporary.name))
    }

    pub(super) fn add_or_delete_temporary(&mut self) -> Option<()> {
        if self.world.open(Kind::Temporary).len() < self.dice.between(1, 2) as usize {
            return self.add_temporary();
        }
        let temporary = self.choose(Kind::Temporary, |_| true)?;
        let destination = Some(format!("temp:{}", temporary.name));
        if !self.world.open(Kind::Consumer).iter().any(|consumer| consumer.destination == destination) {
            self.world.end(&temporary.name, Life::Closed);
        }
        self.emit(format!("delete {}", temporary.name))
    }

    pub(super) fn close(&mut self) -> Option<()> {
        let producers = 1 + self.theme.weight(Misuse, 3);
        let kinds = [(14, Kind::Consumer), (5, Kind::Session), (3, Kind::Connection), (producers, Kind::Producer)];
        let kind = self.dice.weighted(&kinds);
        let object = self.choose(kind, |_| true).filter(|_| self.sent > 0)?;
        if kind == Kind::Connection {
            return self.disconnect(&object, "close");
        }
        self.world.end(&object.name, Life::Closed);
        self.emit(format!("close {}", object.name))
    }

    pub(super) fn crash(&mut self) -> Option<()> {
        let consumer = self.dice.any(&self.world.open(Kind::Consumer)).filter(|_| self.sent > 0)?;
        let connections = self.world.open(Kind::Connection);
        let connection = connections.iter().find(|connection| connection.name == consumer.connection)?;
        self.disconnect(connection, "crash")
    }

    pub(super) fn disconnect(&mut self, connection: &Object, op: &str) -> Option<()> {
        self.close_rivals(connection);
        self.world.end(&connection.name, if op == "crash" { Life::Crashed } else { Life::Closed });
        self.emit(format!("{op} {}", connection.name))
    }

    pub(super) fn restart(&mut self) -> Option<()> {
        if self.sent == 0 {
            return None;
        }
        for connection in self.world.open(Kind::Connection) {
            if connection.fails_over {
                self.close_rivals(&connection);
            } else {
                self.world.end(&connection.name, Life::Closed);
            }
        }
        let op = if self.sometimes(Failover, 70) { "failover" } else { "restart" };
        self.emit(op.into())
    }

    /// ActiveMQ removes and restores a connection's consumers in no fixed order, which matters if they share a queue.
    fn close_rivals(&mut self, connection: &Object) {
        let mut kept: Vec<Object> = Vec::new();
        for consumer in self.world.open(Kind::Consumer).into_iter().filter(|c| c.connection == connection.name) {
            if !kept.iter().any(|other| other.competes_with(&consumer)) {
                kept.push(consumer);
                continue;
            }
            // Inside a transaction a consumer's close would wait for the end of it.
            let name = if consumer.is_transacted() { &consumer.session } else { &consumer.name };
            self.world.end(name, Life::Closed);
            self.emit(format!("close {name}"));
        }
    }
}
