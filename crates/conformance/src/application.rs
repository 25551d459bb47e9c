//! Stands in for the threads of a Java program: it waits for blocked calls and runs listeners.

use std::collections::BTreeMap;

use glassmq_core::{
    BrokerConfig, BrokerIndex, CallId, ConsumerId, Delivery, Engine, ListenerOutcome, Millis, Notice, Opening, Reply,
    Result, SessionId, Wait,
};

use crate::Outcome;

/// Any realistic time will do. Selectors can see timestamps.
const EPOCH: Millis = 1_700_000_000_000;
const MAX_STEPS_PER_LINE: u32 = 200_000;

#[derive(Clone, Copy)]
pub enum Reaction {
    Return,
    Acknowledge,
    Commit,
    Throw,
    Rollback,
    Recover,
}

pub struct Listener {
    pub on_success: Reaction,
    pub on_failure: Reaction,
    pub bad_text: Option<String>,
    pub failures_left: u32,
}

impl Listener {
    fn react_to(&mut self, delivery: &Delivery) -> Reaction {
        if self.failures_left > 0 && self.bad_text.as_deref().is_some_and(|text| has_text(delivery, text)) {
            self.failures_left -= 1;
            self.on_failure
        } else {
            self.on_success
        }
    }
}

pub fn has_text(delivery: &Delivery, text: &str) -> bool {
    delivery.envelope.message.content.body.as_text() == Some(text)
}

/// What one consumer has handed over.
#[derive(Default)]
pub struct Inbox {
    pub delivered: Vec<Delivery>,
    /// What the listener was given since the last `heard`.
    pub unreported: Vec<Delivery>,
    pub listener: Option<Listener>,
}

pub struct Application {
    pub engine: Engine,
    inboxes: BTreeMap<ConsumerId, Inbox>,
    /// The listener calls that wait for a commit or a rollback.
    blocked_listeners: BTreeMap<CallId, SessionId>,
    returned: BTreeMap<CallId, Result<Option<Delivery>>>,
    active_broker: BrokerIndex,
    steps_left: u32,
}

impl Application {
    /// A pair of brokers, of which only one runs at a time.
    pub fn new(config: BrokerConfig) -> Self {
        let mut engine = Engine::in_memory(BrokerConfig { brokers: 2, ..config }, EPOCH);
        engine.stop_broker(1);
        engine.record_events(true);
        Self {
            engine,
            inboxes: BTreeMap::new(),
            blocked_listeners: BTreeMap::new(),
            returned: BTreeMap::new(),
            active_broker: 0,
            steps_left: MAX_STEPS_PER_LINE,
        }
    }

    pub fn begin_line(&mut self) {
        self.steps_left = MAX_STEPS_PER_LINE;
    }

    pub fn inbox(&mut self, consumer: ConsumerId) -> &mut Inbox {
        self.inboxes.entry(consumer).or_default()
    }

    pub fn settle(&mut self) -> Outcome<()> {
        loop {
            self.steps_left = self.steps_left.checked_sub(1).ok_or("the engine does not settle")?;
            while let Some(notice) = self.engine.next_notice() {
                self.handle(notice);
            }
            if !self.engine.step() {
                return Ok(());
            }
        }
    }

    /// Makes a call, waits until it returns, and lets everything settle.
    pub fn call(&mut self, call: impl FnOnce(&mut Engine) -> Result<Reply>) -> Outcome<()> {
        match call(&mut self.engine)? {
            Reply::Now(()) => self.settle(),
            Reply::Later(call) => self.wait_for(call).map(drop),
        }
    }

    pub fn open<T>(&mut self, call: impl FnOnce(&mut Engine) -> Result<Opening<T>>) -> Outcome<T> {
        let Opening { id, reply } = call(&mut self.engine)?;
        self.call(|_| Ok(reply))?;
        Ok(id)
    }

    /// The next message, or none if none can come without time passing.
    pub fn receive(&mut self, consumer: ConsumerId) -> Outcome<Option<Delivery>> {
        loop {
            let reply = self.engine.receive(consumer, Wait::No)?;
            let buffered = self.engine.buffered(consumer);
            if let Some(delivery) = self.message_of(reply)? {
                self.inbox(consumer).delivered.push(delivery.clone());
                return Ok(Some(delivery));
            }
            // Throwing away an expired message frees a prefetch slot, and the broker may refill it.
            if self.engine.buffered(consumer) == buffered || self.has_no_prefetch(consumer) {
                return Ok(None);
            }
        }
    }

    pub fn browse_next(&mut self, browser: ConsumerId) -> Outcome<Option<Delivery>> {
        let reply = self.engine.browse_next(browser)?;
        self.message_of(reply)
    }

    pub fn sleep(&mut self, duration: Millis) -> Outcome<()> {
        let end = self.engine.now() + duration;
        while let Some(deadline) = self.engine.next_deadline().filter(|&deadline| deadline <= end) {
            self.engine.advance_to(deadline.max(self.engine.now()));
            self.settle()?;
        }
        self.engine.advance_to(end);
        Ok(())
    }

    /// Stops the broker, then starts it again or starts the other one of the pair.
    pub fn restart(&mut self, other: bool) -> Outcome<()> {
        self.engine.stop_broker(self.active_broker);
        self.settle()?;
        self.active_broker ^= usize::from(other);
        self.engine.start_broker(self.active_broker);
        Ok(())
    }

    fn has_no_prefetch(&self, consumer: ConsumerId) -> bool {
        self.engine.snapshot(0).consumers.iter().any(|view| view.id == consumer && view.prefetch == 0)
    }

    fn message_of(&mut self, reply: Reply<Option<Delivery>>) -> Outcome<Option<Delivery>> {
        match reply {
            Reply::Now(message) => self.settle().map(|()| message),
            Reply::Later(call) => self.wait_for(call),
        }
    }

    fn wait_for(&mut self, call: CallId) -> Outcome<Option<Delivery>> {
        self.settle()?;
        Ok(self.returned.remove(&call).ok_or("the call blocks")??)
    }

    fn handle(&mut self, notice: Notice) {
        match notice {
            Notice::Returned(call, result) => match self.blocked_listeners.remove(&call) {
                Some(session) => self.finish_listener(session, result.is_ok()),
                None => _ = self.returned.insert(call, result),
            },
            Notice::OnMessage(delivery) => self.run_listener(&delivery),
            // The recorder sets no ExceptionListener.
            Notice::Exception(..) => {}
        }
    }

    fn run_listener(&mut self, delivery: &Delivery) {
        let session = delivery.session;
        let inbox = self.inbox(delivery.consumer);
        inbox.delivered.push(delivery.clone());
        inbox.unreported.push(delivery.clone());
        let listener = inbox.listener.as_mut().expect("only a consumer with a listener is called");
        let reply = match listener.react_to(delivery) {
            Reaction::Return => Ok(Reply::Now(())),
            Reaction::Acknowledge => self.engine.acknowledge(delivery).map(Reply::Now),
            Reaction::Commit => self.engine.commit(session),
            Reaction::Rollback => self.engine.rollback(session),
            Reaction::Recover => self.engine.recover(session).map(Reply::Now),
            Reaction::Throw => return self.finish_listener(session, false),
        };
        match reply {
            Ok(Reply::Later(call)) => _ = self.blocked_listeners.insert(call, session),
            done => self.finish_listener(session, done.is_ok()),
        }
    }

    fn finish_listener(&mut self, session: SessionId, returned: bool) {
        let outcome = if returned { ListenerOutcome::Returned } else { ListenerOutcome::Threw };
        self.engine.listener_finished(session, outcome);
    }
}
