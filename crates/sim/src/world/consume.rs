//! Receiving, browsing, and the stages of handling a message.

use glassmq_core::{AckMode, Delivery, Envelope, ListenerOutcome, MessageId, Reply, Result, Wait};

use super::client::{CHIPS_KEPT, Hand, Receiving};
use super::lifecycle::{Setup, made};
use super::work::{Then, Work};
use super::{Handle, World};
use crate::picture::Span;
use crate::ring::Ring;
use crate::scene::Mode;
use crate::{FailBy, Loss, Outcome, Said, Verb, What};

/// After this many forwards and failures at one instant, the next takes a millisecond. Otherwise a loop of consumers
/// that take no time would stop the clock for ever.
const SPINS_PER_INSTANT: u32 = 100;
/// For how many messages a consumer remembers that it failed.
const FAILURES_KEPT: usize = 10_000;

impl World {
    pub(super) fn on_message(&mut self, delivery: Delivery) {
        let listener = self.clients.iter().position(|client| client.jms.consumer == Some(delivery.consumer));
        if let Some(index) = listener {
            if self.clients[index].plan.consumer().is_some() {
                return self.take_in_hand(index, delivery, true);
            }
            self.say(index, Said::Reply(delivery.envelope.clone()));
            self.record_work(index, delivery.envelope, Outcome::Done);
        }
        self.engine.listener_finished(delivery.session, ListenerOutcome::Returned);
    }

    pub(super) fn receive(&mut self, index: usize) -> Result<()> {
        let (client, since) = (&self.clients[index], self.now());
        let wait = made(client.plan.consumer())?.wait;
        match self.engine.receive(made(client.jms.consumer)?, wait)? {
            Reply::Now(delivery) => self.received(index, delivery),
            Reply::Later(call) => {
                let until = if let Wait::For(timeout) = wait { Some(since + timeout) } else { None };
                self.clients[index].receiving = Some(Receiving { call, since, until });
            }
        }
        Ok(())
    }

    pub(super) fn received(&mut self, index: usize, delivery: Option<Delivery>) {
        self.observe();
        match delivery {
            Some(delivery) => self.take_in_hand(index, delivery, false),
            None => {
                self.say(index, Said::Nothing);
                self.log_for(index, What::NothingReceived);
                if self.clients[index].plan.has_mode(Mode::Loop) && self.clients[index].is_open() {
                    self.close(index);
                }
            }
        }
    }

    fn take_in_hand(&mut self, index: usize, delivery: Delivery, in_listener: bool) {
        self.say(index, Said::Received(delivery.envelope.clone()));
        let (now, turn) = (self.now(), self.next_serial());
        let client = &mut self.clients[index];
        let until = now + client.plan.consumer().map_or(0, |consumer| consumer.processing_time);
        client.hand =
            Some(Hand { delivery, span: Span { since: now, until }, in_listener, acknowledged: false, outcome: None });
        client.turn = turn;
        client.work.push_front(Work::Finish);
        client.work.push_front(Work::Begin);
    }

    /// Decides how the work will go, and lines up its stages.
    pub(super) fn begin(&mut self, index: usize) {
        if self.clients[index].armed == Some(Verb::CrashBeforeWork) {
            return self.crash(index);
        }
        let (now, plan) = (self.now(), self.clients[index].plan.clone());
        let (Some(consumer), Some(hand)) = (plan.consumer(), &self.clients[index].hand) else { return };
        let (envelope, mut until) = (hand.delivery.envelope.clone(), hand.span.until);
        let skips = consumer.idempotent && self.has_done(index, &envelope);
        let client = &mut self.clients[index];
        let fail = consumer.fail.as_ref().filter(|fail| !skips && fail.chooses(&envelope)).map(|fail| &fail.settings);
        let fail = fail.filter(|fail| {
            let Some(times) = fail.times else { return true };
            if client.failures.len() >= FAILURES_KEPT && !client.failures.contains_key(&envelope.id()) {
                client.failures.pop_first();
            }
            let attempts = client.failures.entry(envelope.id()).or_default();
            *attempts += 1;
            *attempts <= times
        });
        let outcome =
            fail.map_or(if skips { Outcome::Skipped } else { Outcome::Done }, |fail| Outcome::Failed(fail.by));
        let forwards = plan.forwards() && !skips && fail.is_none_or(|fail| fail.after_forwarding);
        client.work.push_front(Work::Conclude(outcome));
        if forwards {
            client.work.push_front(Work::Forward);
        }
        if skips {
            until = now;
        } else if forwards || fail.is_some() {
            client.spins = (now, if client.spins.0 == now { client.spins.1 + 1 } else { 1 });
            until = until.max(now + u64::from(client.spins.1 > SPINS_PER_INSTANT));
        }
        if let Some(hand) = &mut client.hand {
            hand.span.until = until;
        }
        if until > now {
            self.set_timer(index, until);
        }
    }

    pub(super) fn forward(&mut self, index: usize) -> Result<()> {
        let client = &self.clients[index];
        let forward = client.plan.consumer().and_then(|consumer| consumer.forward.as_ref());
        let (Some(forward), Some(hand)) = (forward, &client.hand) else { return Ok(()) };
        match forward.draft(&hand.delivery.envelope, client.counter)? {
            Some((draft, options)) => self.send_draft(index, draft, &options)?,
            None => self.say(index, Said::NoReplyTo(hand.delivery.envelope.clone())),
        }
        Ok(())
    }

    pub(super) fn conclude(&mut self, index: usize, outcome: Outcome) {
        let client = &mut self.clients[index];
        let Some(hand) = &mut client.hand else { return };
        hand.outcome = Some(outcome);
        let (envelope, acknowledged) = (hand.delivery.envelope.clone(), hand.acknowledged);

        match outcome {
            Outcome::Failed(FailBy::Rollback) => client.work.push_front(Work::Rollback),
            Outcome::Failed(FailBy::Recover) => client.work.push_front(Work::Recover),
            Outcome::Failed(FailBy::Throw) => {}
            _ => client.work.push_front(Work::Settle),
        }
        self.record_work(index, envelope.clone(), outcome);
        match outcome {
            Outcome::Failed(by) => {
                self.say(index, Said::Failed(envelope.clone(), by));
                self.leave_undone(index, envelope, acknowledged);
            }
            Outcome::Skipped => self.say(index, Said::Skipped(envelope)),
            Outcome::Done | Outcome::DoneAgain => {}
        }
    }

    /// A message whose work was not done is lost if it has been acknowledged, and at risk otherwise.
    pub(super) fn leave_undone(&mut self, index: usize, envelope: Envelope, acknowledged: bool) {
        if acknowledged {
            self.lose(index, envelope, Loss::AcknowledgedUndone);
        } else {
            self.clients[index].undone.insert(envelope.id());
        }
    }

    /// Acknowledges or commits the work just done, if that is the application's job and it is not left to the user.
    pub(super) fn settle_up(&mut self, index: usize) {
        let client = &mut self.clients[index];
        if client.armed == Some(Verb::CrashBeforeAck) {
            return self.crash(index);
        }
        let Some(hand) = client.hand.as_ref().filter(|_| client.plan.consumer().is_some_and(|it| !it.manual)) else {
            return;
        };
        match hand.delivery.mode {
            AckMode::Transacted => client.work.push_front(Work::Commit),
            AckMode::Client | AckMode::Individual => {
                client.work.push_front(Work::Acknowledge(Some(hand.delivery.envelope.id())));
            }
            AckMode::Auto | AckMode::DupsOk => {}
        }
    }

    pub(super) fn finish(&mut self, index: usize) {
        self.return_from_listener(index);
        let client = &mut self.clients[index];
        if client.setup.front() == Some(&Setup::CloseMain) {
            // At once, before the session can hand it another message.
            self.set_up(index);
        } else if client.plan.has_mode(Mode::Loop) {
            client.work.push_back(Work::Receive);
        }
    }

    pub(super) fn return_from_listener(&mut self, index: usize) {
        if let Some(hand) = self.clients[index].hand.take().filter(|hand| hand.in_listener) {
            let threw = hand.outcome.is_none_or(|outcome| outcome == Outcome::Failed(FailBy::Throw));
            let outcome = if threw { ListenerOutcome::Threw } else { ListenerOutcome::Returned };
            self.engine.listener_finished(hand.delivery.session, outcome);
        }
    }

    pub(super) fn acknowledge(&mut self, index: usize, message: Option<MessageId>) -> Result<()> {
        let client = &self.clients[index];
        let (session, consumer) = (made(client.jms.session)?, made(client.jms.consumer)?);
        let in_hand = client.hand.as_ref().map(|hand| &hand.delivery).filter(|it| Some(it.envelope.id()) == message);
        let held = || {
            let views = self.engine.snapshot(if message.is_some() { CHIPS_KEPT } else { 1 }).consumers;
            let mut held = views.into_iter().find(|view| view.id == consumer)?.unacknowledged.first.into_iter();
            let envelope = held.find(|envelope| message.is_none_or(|message| message == envelope.id()))?;
            Some(Delivery { envelope, session, consumer, mode: client.plan.mode })
        };
        if let Some(delivery) = in_hand.cloned().or_else(held) {
            self.log_for(index, What::Called(Verb::Acknowledge));
            self.engine.acknowledge(&delivery)?;
            self.say(index, Said::Acknowledged);
        }
        Ok(())
    }

    pub(super) fn browse(&mut self, index: usize) -> Result<()> {
        let client = &mut self.clients[index];
        let selector = made(client.plan.consumer())?.options.selector.as_deref();
        let browser =
            self.engine.create_browser(made(client.jms.session)?, client.plan.destination.clone(), selector)?;
        (client.jms.consumer, client.browsed) = (Some(browser.id), Ring::new(CHIPS_KEPT));
        client.work.push_front(Work::BrowseNext);
        self.own(index, Handle::Consumer(browser.id));
        self.await_call(index, browser.reply, Then::Nothing);
        Ok(())
    }

    pub(super) fn browsed(&mut self, index: usize, delivery: Option<Delivery>) -> Result<()> {
        let client = &mut self.clients[index];
        if let Some(Delivery { envelope, .. }) = delivery {
            client.browsed.push(envelope.clone());
            client.work.push_front(Work::BrowseNext);
            self.say(index, Said::Browsed(envelope));
        } else {
            let (browser, seen) = (made(client.jms.consumer.take())?, client.browsed.total() as usize);
            self.say(index, Said::BrowseEnded(seen));
            let reply = self.engine.close_consumer(browser)?;
            self.await_call(index, reply, Then::Nothing);
        }
        Ok(())
    }
}
