//! Handing messages to the application: through a listener, `receive`, or a browser.

use super::Client;
use super::consumer::{Arrival, Consumer};
use crate::wire::{AckKind, Command, Parcel};
use crate::world::{ClientTimer, Timer, TimerKey, World};
use crate::*;

/// A blocked `receive`.
#[derive(Clone)]
pub(super) struct Receiver {
    call: CallId,
    /// It has time left. Otherwise it only waits for the answer to its pull.
    patient: bool,
    pub timeout: Option<TimerKey>,
}

enum Taken {
    Message(Delivery),
    /// The broker's answer that it has nothing.
    Refusal,
    /// A message that the application must not see.
    Discarded,
}

impl Consumer {
    /// Whether it has something for a listener or a blocked call.
    pub fn is_ready(&self) -> bool {
        let has_message = self.running && !self.buffer.is_empty();
        (has_message && self.has_listener) || ((has_message || self.browse_ended) && !self.receivers.is_empty())
    }

    fn pulls(&self) -> bool {
        self.info.prefetch == 0
    }

    fn delivery(&self, envelope: Envelope) -> Delivery {
        Delivery { envelope, session: self.info.session, consumer: self.info.id, mode: self.mode }
    }
}

impl Client {
    pub fn set_listener(&mut self, id: ConsumerId, listening: bool) -> Result<()> {
        let consumer = self.consumer(id)?;
        if consumer.pulls() {
            return Err(ErrorKind::Jms.because("A consumer with prefetch 0 cannot have a listener"));
        }
        consumer.has_listener = listening;
        let session = consumer.info.session;
        if listening {
            self.redispatch(id);
            self.set_running(session, self.sessions[&session].running);
        }
        Ok(())
    }

    /// Moves the buffer back to the head of the session's inbox, from where the listener gets it.
    pub(super) fn redispatch(&mut self, id: ConsumerId) {
        let consumer = &mut self.consumers[&id];
        let inbox = &mut self.sessions[&consumer.info.session].inbox;
        for arrival in consumer.buffer.take_all().into_iter().rev() {
            inbox.push_front(arrival.priority(), (id, arrival));
        }
    }

    /// The session's thread has come to this arrival.
    pub(super) fn dispatch(&mut self, world: &mut World, id: ConsumerId, arrival: Arrival) {
        let Some(parcel) = arrival.parcel else {
            let consumer = &mut self.consumers[&id];
            if consumer.info.browser {
                consumer.browse_ended = true;
            } else {
                consumer.buffer.push_back(0, arrival);
            }
            return self.stir(id);
        };
        if !arrival.audited && self.suppress_duplicate(world, id, &parcel) {
            // ActiveMQ does not ask again, and its receive hangs.
            return self.pull(world, id);
        }
        let consumer = &mut self.consumers[&id];
        let expired = parcel.envelope.message.is_expired(world.now);
        if consumer.has_listener && consumer.running {
            return self.call_listener(world, id, parcel, expired);
        }
        if !expired {
            consumer.buffer.push_back(parcel.envelope.message.priority, Arrival::audited(parcel));
        } else {
            if consumer.pulls() {
                consumer.buffer.push_back(0, Arrival { parcel: None, audited: true });
            }
            self.discard_expired(world, id, parcel);
        }
        self.stir(id);
    }

    fn call_listener(&mut self, world: &mut World, id: ConsumerId, parcel: Parcel, expired: bool) {
        if self.poison_if_over_limit(world, id, &parcel) {
            return;
        }
        if expired {
            return self.discard_expired(world, id, parcel);
        }
        let delivery = self.hand_over(world, id, &parcel);
        self.sessions[&delivery.session].listening = Some((id, parcel));
        self.notices.push_back(Notice::OnMessage(delivery));
    }

    pub fn listener_finished(&mut self, world: &mut World, session: SessionId, outcome: ListenerOutcome) {
        let Some(owner) = self.sessions.get_mut(&session) else { return };
        let Some((id, parcel)) = owner.listening.take() else { return };
        let (connection, mode) = (owner.connection, owner.mode);
        if self.consumers.contains(&id) {
            // In client mode and in a transaction a throw changes nothing: the application settles its messages.
            if outcome == ListenerOutcome::Threw && !matches!(mode, AckMode::Client | AckMode::Transacted) {
                self.redeliver(world, id, RetryCause::ListenerThrew);
            } else {
                self.after_delivery(world, id, &parcel.envelope);
            }
        }
        self.wake(session);
        self.continue_closing(world, connection);
    }

    pub fn receive(&mut self, world: &mut World, id: ConsumerId, wait: Wait) -> Result<Reply<Option<Delivery>>> {
        self.check_may_receive(id)?;
        while let Some(taken) = self.take(world, id) {
            match taken {
                Taken::Message(delivery) => return Ok(Reply::Now(Some(delivery))),
                Taken::Refusal if wait == Wait::No => return Ok(Reply::Now(None)),
                Taken::Refusal | Taken::Discarded => {}
            }
        }
        let consumer = &self.consumers[&id];
        if wait == Wait::No && !(consumer.pulls() && self.is_connected(consumer.info.connection)) {
            return Ok(Reply::Now(None));
        }
        Ok(self.block(world, id, wait))
    }

    pub fn browse_next(&mut self, world: &mut World, id: ConsumerId) -> Result<Reply<Option<Delivery>>> {
        let Some(browser) = self.consumers.get(&id) else { return Ok(Reply::Now(None)) };
        if !browser.buffer.is_empty()
            && let found @ Reply::Now(Some(_)) = self.receive(world, id, Wait::No)?
        {
            return Ok(found);
        }
        let browser = &mut self.consumers[&id];
        browser.browse_ended |= !self.sessions[&browser.info.session].running;
        Ok(self.block(world, id, Wait::Forever))
    }

    fn check_may_receive(&mut self, id: ConsumerId) -> Result<()> {
        let session = self.consumer(id)?.info.session;
        if self.sessions[&session].consumers.iter().any(|consumer| self.consumers[consumer].has_listener) {
            return Err(ErrorKind::IllegalState.because("A session that has a listener cannot also receive"));
        }
        Ok(())
    }

    fn block(&mut self, world: &mut World, id: ConsumerId, wait: Wait) -> Reply<Option<Delivery>> {
        let call = self.new_call();
        let timeout = match wait {
            // As in JMS, a timeout of 0 is none.
            Wait::For(timeout @ 1..) => {
                Some(world.set_timer(world.after(timeout), Timer::Client(ClientTimer::ReceiveTimeout(id))))
            }
            _ => None,
        };
        let consumer = &mut self.consumers[&id];
        consumer.receivers.push_back(Receiver { call, patient: wait != Wait::No, timeout });
        let (session, is_first) = (consumer.info.session, consumer.receivers.len() == 1);
        if is_first {
            self.pull(world, id);
        }
        self.stir(id);
        self.wake(session);
        Reply::Later(call)
    }

    /// With prefetch 0, asks the broker on behalf of the receive that has waited longest.
    pub(super) fn pull(&mut self, world: &mut World, id: ConsumerId) {
        let consumer = &self.consumers[&id];
        let Some(receiver) = consumer.receivers.front().filter(|_| consumer.pulls() && consumer.buffer.is_empty())
        else {
            return;
        };
        let (wait, connection) = (receiver.patient, consumer.info.connection);
        self.consumers[&id].last_pull = Some(wait);
        if !self.tell(world, connection, Command::Pull { consumer: id, wait }) && !wait {
            self.answer_receiver(world, id, Ok(None));
            self.pull(world, id);
        }
    }

    /// After a failover ActiveMQ repeats a consumer's last pull, even one that was answered.
    pub(super) fn repeat_pull(&mut self, world: &mut World, id: ConsumerId) {
        let consumer = &self.consumers[&id];
        if let Some(wait) = consumer.last_pull {
            self.tell(world, consumer.info.connection, Command::Pull { consumer: id, wait });
        }
    }

    /// Gives a ready consumer's next message to its listener, or to the call that has waited longest.
    pub(super) fn serve(&mut self, world: &mut World, id: ConsumerId) {
        let consumer = &mut self.consumers[&id];
        if consumer.has_listener {
            let arrival = consumer.buffer.pop_front();
            return arrival.into_iter().for_each(|arrival| self.dispatch(world, id, arrival));
        }
        let patient = consumer.receivers[0].patient;
        match self.take(world, id) {
            Some(Taken::Message(delivery)) => self.answer_receiver(world, id, Ok(Some(delivery))),
            Some(Taken::Refusal) if !patient => self.answer_receiver(world, id, Ok(None)),
            Some(Taken::Refusal | Taken::Discarded) => {}
            None => return self.end_browse(world, id),
        }
        self.pull(world, id);
    }

    fn end_browse(&mut self, world: &mut World, id: ConsumerId) {
        let consumer = &mut self.consumers[&id];
        if self.sessions[&consumer.info.session].transaction.is_none() {
            self.remove_consumer(world, id);
        } else if let Some(receiver) = consumer.receivers.pop_front() {
            self.commit_and_close(world, receiver.call, id);
        }
    }

    pub(super) fn time_out_receives(&mut self, world: &mut World, id: ConsumerId) {
        let consumer = &mut self.consumers[&id];
        let fired = |receiver: &Receiver| receiver.timeout.is_some_and(|key| !world.timers.contains_key(&key));
        let Some(index) = consumer.receivers.iter().position(fired) else { return };
        if index == 0 && consumer.pulls() && consumer.running {
            // The broker must end the pull, or it could still send a message that nobody waits for.
            consumer.receivers[0] = Receiver { patient: false, timeout: None, ..consumer.receivers[0] };
            self.pull(world, id);
        } else if let Some(receiver) = consumer.receivers.remove(index) {
            self.notices.push_back(Notice::Returned(receiver.call, Ok(None)));
        }
    }

    pub fn cancel_receive(&mut self, world: &mut World, call: CallId) -> bool {
        let place = |consumer: &Consumer| consumer.receivers.iter().position(|receiver| receiver.call == call);
        let Some((id, index)) = self.consumers.iter().find_map(|(&id, consumer)| Some((id, place(consumer)?))) else {
            return false;
        };
        if let Some(timeout) = self.consumers[&id].receivers.remove(index).and_then(|receiver| receiver.timeout) {
            world.timers.remove(&timeout);
        }
        true
    }

    pub(super) fn answer_receiver(&mut self, world: &mut World, id: ConsumerId, result: Result<Option<Delivery>>) {
        let Some(receiver) = self.consumers[&id].receivers.pop_front() else { return };
        if let Some(timeout) = receiver.timeout {
            world.timers.remove(&timeout);
        }
        self.notices.push_back(Notice::Returned(receiver.call, result));
    }

    fn take(&mut self, world: &mut World, id: ConsumerId) -> Option<Taken> {
        let consumer = &mut self.consumers[&id];
        if !consumer.running || self.sessions[&consumer.info.session].is_committing() {
            return None;
        }
        let Some(parcel) = consumer.buffer.pop_front()?.parcel else { return Some(Taken::Refusal) };
        if parcel.envelope.message.is_expired(world.now) {
            self.discard_expired(world, id, parcel);
            return Some(Taken::Discarded);
        }
        if self.poison_if_over_limit(world, id, &parcel) {
            return Some(Taken::Discarded);
        }
        let delivery = self.hand_over(world, id, &parcel);
        self.after_delivery(world, id, &parcel.envelope);
        Some(Taken::Message(delivery))
    }

    fn hand_over(&mut self, world: &mut World, id: ConsumerId, parcel: &Parcel) -> Delivery {
        self.before_delivery(world, id, parcel.clone());
        world.trace(&parcel.envelope, || Fate::Delivered(id));
        self.consumers[&id].delivery(parcel.envelope.clone())
    }

    /// The client counts an expired message as delivered, though the application never sees it.
    fn discard_expired(&mut self, world: &mut World, id: ConsumerId, parcel: Parcel) {
        let envelope = parcel.envelope.clone();
        self.before_delivery(world, id, parcel);
        self.settle_one(world, id, AckKind::Expired, &envelope);
    }
}
