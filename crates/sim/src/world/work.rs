//! A client's working thread: what it has to do, and the calls that it waits for.

use glassmq_core::{CallId, Delivery, Fate, JmsError, MessageId, Reply, Result};

use super::lifecycle::made;
use super::{Client, World};
use crate::{Outcome, Said, Verb, What};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Work {
    /// This many messages, with everything settling after each.
    Send(u64),
    Commit,
    Rollback,
    Recover,
    /// The given message, or else the oldest.
    Acknowledge(Option<MessageId>),
    Receive,
    Browse,
    BrowseNext,
    /// The rest are the stages of handling one message.
    Begin,
    Forward,
    Conclude(Outcome),
    Settle,
    Finish,
}

/// What follows a call once it returns.
#[derive(Clone, Copy)]
pub(crate) enum Then {
    Sent,
    Committed,
    RolledBack,
    Browsed,
    Nothing,
}

impl World {
    /// Queues a call. One on the session comes before the listener returns, so that it does not also cover the next
    /// message.
    pub(super) fn ask(&mut self, index: usize, work: Work) {
        let queue = &mut self.clients[index].work;
        let finish = queue.iter().position(|work| *work == Work::Finish).filter(|_| work != Work::Receive);
        queue.insert(finish.unwrap_or(queue.len()), work);
    }

    /// A session belongs to one thread, so a call that blocks holds up all the clients that share it.
    pub(super) fn is_session_blocked(&self, client: &Client) -> bool {
        self.clients.iter().any(|other| other.work_call.is_some() && other.jms.session == client.jms.session)
    }

    pub(super) fn work(&mut self, index: usize) {
        self.clients[index].turn = self.next_serial();
        while let Some(work) = self.clients[index].work.pop_front() {
            if let Err(error) = self.perform(index, work) {
                self.work_failed(index, error);
            }
            // Everything settles after a call that the broker hears of. Other stages run on.
            let runs_on = matches!(work, Work::Begin | Work::Conclude(_) | Work::Settle);
            if !runs_on || !self.clients[index].can_work() || self.clients[index].armed.is_some() {
                break;
            }
        }
        self.keep_pace(index);
    }

    fn perform(&mut self, index: usize, work: Work) -> Result<()> {
        let session = made(self.clients[index].jms.session);
        match work {
            Work::Send(count) => self.send(index, count)?,
            Work::Commit => {
                self.log_for(index, What::Called(Verb::Commit));
                let reply = self.engine.commit(session?)?;
                self.await_call(index, reply, Then::Committed);
            }
            Work::Rollback => {
                self.log_for(index, What::Called(Verb::Rollback));
                let reply = self.engine.rollback(session?)?;
                self.await_call(index, reply, Then::RolledBack);
            }
            Work::Recover => {
                self.log_for(index, What::Called(Verb::Recover));
                self.engine.recover(session?)?;
                self.say(index, Said::Recovered);
            }
            Work::Acknowledge(message) => self.acknowledge(index, message)?,
            Work::Receive => self.receive(index)?,
            Work::Browse => self.browse(index)?,
            Work::BrowseNext => match self.engine.browse_next(made(self.clients[index].jms.consumer)?)? {
                Reply::Now(delivery) => self.browsed(index, delivery)?,
                Reply::Later(call) => self.clients[index].work_call = Some((call, Then::Browsed)),
            },
            Work::Begin => self.begin(index),
            Work::Forward => self.forward(index)?,
            Work::Conclude(outcome) => self.conclude(index, outcome),
            Work::Settle => self.settle_up(index),
            Work::Finish => self.finish(index),
        }
        Ok(())
    }

    pub(super) fn await_call(&mut self, index: usize, reply: Reply, then: Then) {
        match reply {
            Reply::Now(()) => self.carry_on(index, then, Ok(None)),
            Reply::Later(call) => self.clients[index].work_call = Some((call, then)),
        }
    }

    pub(super) fn call_returned(&mut self, call: CallId, result: Result<Option<Delivery>>) {
        for index in 0..self.clients.len() {
            let client = &mut self.clients[index];
            if let Some((_, then)) = client.work_call.take_if(|(awaited, _)| *awaited == call) {
                self.carry_on(index, then, result);
                return self.keep_pace(index);
            } else if client.receiving.take_if(|receiving| receiving.call == call).is_some() {
                return match result {
                    Ok(delivery) => self.received(index, delivery),
                    Err(error) => self.work_failed(index, error),
                };
            } else if client.setup_call.take_if(|awaited| *awaited == call).is_some() {
                return result.map_or_else(|error| self.setup_failed(index, error), drop);
            }
        }
    }

    fn carry_on(&mut self, index: usize, then: Then, result: Result<Option<Delivery>>) {
        self.observe();
        if matches!(then, Then::Committed | Then::RolledBack) {
            self.clients[index].uncommitted = 0;
        }
        let outcome = result.and_then(|delivery| {
            match then {
                Then::Sent => self.sent(index),
                Then::Committed => self.say(index, Said::Committed),
                Then::RolledBack => self.say(index, Said::RolledBack),
                Then::Browsed => self.browsed(index, delivery)?,
                Then::Nothing => {}
            }
            Ok(())
        });
        if let Err(error) = outcome {
            self.work_failed(index, error);
        }
    }

    /// The program prints the exception, gives up the loop that it was in, and goes on.
    fn work_failed(&mut self, index: usize, error: JmsError) {
        self.clients[index].work.retain(|work| !matches!(work, Work::Send(_) | Work::BrowseNext));
        self.report(index, error);
        self.abandon_send(index);
    }

    fn abandon_send(&mut self, index: usize) {
        self.observe();
        let Some(envelope) = self.clients[index].last_sent.take() else { return };
        let latest =
            self.journal.log.iter().rev().find(|entry| entry.envelope().is_some_and(|it| it.id() == envelope.id()));
        if latest.is_some_and(|entry| matches!(entry.fate(), Some(Fate::Sent(_)))) {
            self.lose_unsent(index, envelope);
        }
    }

    pub(super) fn abandon_work(&mut self, index: usize) {
        if let Some(hand) = self.clients[index].hand.clone().filter(|hand| hand.outcome.is_none()) {
            self.leave_undone(index, hand.delivery.envelope, hand.acknowledged);
        }
        self.return_from_listener(index);
        self.abandon_send(index);
        let client = &mut self.clients[index];
        (client.work_call, client.receiving, client.timer, client.uncommitted) = (None, None, None, 0);
        client.work.clear();
    }
}
