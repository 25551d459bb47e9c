//! A random application with one thread and one session. Whatever goes wrong, it closes and starts again.

use std::collections::VecDeque;

use fastrand::Rng;
use glassmq_core::{
    AckMode, CallId, ConnectionId, ConsumerId, ConsumerOptions, Delivery, Draft, Engine, ErrorKind, ListenerOutcome,
    Opening, ProducerId, Reply, Result, SendOptions, SessionId, Wait,
};

use super::Verdict;
use super::ledger::{Ledger, Token, Transaction, body_of, token_of};
use super::settings::{Role, Traffic, chance, pick};

/// What a client acts on.
pub struct Context<'a> {
    pub engine: &'a mut Engine,
    pub ledger: &'a mut Ledger,
    pub rng: &'a mut Rng,
    /// `None` once the faults are over. Clients then only finish their work.
    pub traffic: Option<Traffic>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Op {
    Connect,
    Identify,
    OpenSession,
    OpenProducer,
    OpenConsumer,
    Start,
    Send,
    Receive,
    Commit,
    Rollback,
    Acknowledge,
    Recover,
    FinishListener(ListenerOutcome),
    Close,
}

pub struct Client {
    pub role: Role,
    pub connection: Option<ConnectionId>,
    pub session: Option<SessionId>,
    pub consumer: Option<ConsumerId>,
    producer: Option<ProducerId>,
    plan: VecDeque<Op>,
    /// The call that has blocked the thread.
    pub blocked: Option<(CallId, Op)>,
    /// Sends that have had no receipt, which in a transaction is all of them.
    sent: Vec<Token>,
    unsettled: Vec<Delivery>,
    /// It commits after each message from then on. The next broker may dispatch in another order, and in ActiveMQ a
    /// commit of two messages then loses one that lies between them.
    has_failed_over: bool,
}

impl Client {
    pub fn new(role: Role) -> Self {
        Self {
            role,
            connection: None,
            session: None,
            consumer: None,
            producer: None,
            plan: VecDeque::new(),
            blocked: None,
            sent: Vec::new(),
            unsettled: Vec::new(),
            has_failed_over: false,
        }
    }

    /// Makes one call, and tells which. Gives none if the client is blocked or has nothing to do.
    pub fn act(&mut self, context: &mut Context) -> Verdict<Option<Op>> {
        if self.blocked.is_some() {
            return Ok(None);
        }
        if self.plan.is_empty() {
            self.plan = self.make_plan(context).into();
        }
        let Some(op) = self.plan.pop_front() else { return Ok(None) };
        match self.call(&op, context) {
            Ok(Reply::Later(call)) => self.blocked = Some((call, op.clone())),
            Ok(Reply::Now(delivery)) => self.finish(&op, Ok(delivery), context)?,
            Err(error) => self.finish(&op, Err(error), context)?,
        }
        Ok(Some(op))
    }

    pub fn on_return(&mut self, result: Result<Option<Delivery>>, context: &mut Context) -> Verdict {
        let (_, op) = self.blocked.take().expect("only a blocked call returns");
        self.finish(&op, result, context)
    }

    /// The listener's work comes before whatever else was planned.
    pub fn on_message(&mut self, delivery: Delivery, context: &mut Context) {
        let mut work = self.handle(delivery, context);
        let outcome = match work.as_slice() {
            [Op::Recover] if context.rng.bool() => {
                work.clear();
                ListenerOutcome::Threw
            }
            _ => ListenerOutcome::Returned,
        };
        work.push(Op::FinishListener(outcome));
        self.plan = work.into_iter().chain(self.plan.drain(..)).collect();
    }

    /// The `ExceptionListener` has a thread of its own, from which it wakes a `receive`.
    pub fn on_exception(&mut self, engine: &mut Engine) {
        if let (Some((_, Op::Receive)), Some(consumer)) = (&self.blocked, self.consumer) {
            _ = engine.close_consumer(consumer);
        }
        self.give_up(engine);
    }

    fn give_up(&mut self, engine: &mut Engine) {
        // A listener that is called again and again would never leave a turn for the close.
        if let Some(connection) = self.connection.filter(|_| self.role.listens) {
            _ = engine.stop_connection(connection);
        }
        self.plan.retain(|op| matches!(op, Op::FinishListener(_)));
        self.plan.iter_mut().for_each(|op| *op = Op::FinishListener(ListenerOutcome::Threw));
        self.plan.push_back(Op::Close);
    }

    /// A `failover:` client sends again what has had no receipt.
    pub fn on_interruption(&mut self, ledger: &mut Ledger) {
        self.has_failed_over = true;
        if self.role.mode != AckMode::Transacted {
            self.sent.iter().for_each(|&token| ledger.may_resend(token));
        }
    }

    /// Forgets everything, as its connection is gone.
    pub fn reset(&mut self, ledger: &mut Ledger) {
        if self.role.mode == AckMode::Transacted && !matches!(self.blocked, Some((_, Op::Commit))) {
            ledger.abandoned(&self.transaction());
        }
        *self = Self::new(self.role.clone());
    }

    fn make_plan(&self, context: &mut Context) -> Vec<Op> {
        let Role { source, target, listens, mode, .. } = &self.role;
        let is_calm = context.traffic.is_none();
        let has_work_in_hand = !self.sent.is_empty() || !self.unsettled.is_empty();
        if self.connection.is_none() {
            let steps = [
                (Op::Connect, true),
                (Op::Identify, self.durable().is_some()),
                (Op::OpenSession, true),
                (Op::OpenProducer, target.is_some()),
                (Op::OpenConsumer, source.is_some()),
                (Op::Start, true),
            ];
            return steps.into_iter().filter_map(|(op, is_needed)| is_needed.then_some(op)).collect();
        }
        let must_settle =
            self.sent.len() > 2 || (self.has_failed_over && *mode == AckMode::Transacted && source.is_some());
        let may_settle = is_calm || (!listens && (must_settle || chance(context.rng, 40)));
        match () {
            () if has_work_in_hand && may_settle && !self.acknowledges_itself() => {
                let rolls_back = *mode == AckMode::Transacted && !is_calm && chance(context.rng, 15);
                vec![if rolls_back { Op::Rollback } else { self.acceptance() }]
            }
            () if !is_calm && chance(context.rng, 1) => vec![Op::Close],
            () if *listens || (is_calm && source.is_none()) => Vec::new(),
            () if source.is_some() => vec![Op::Receive],
            () => vec![Op::Send],
        }
    }

    fn durable(&self) -> Option<&str> {
        self.role.source.as_ref()?.durable.as_deref()
    }

    fn acknowledges_itself(&self) -> bool {
        matches!(self.role.mode, AckMode::Auto | AckMode::DupsOk)
    }

    fn acceptance(&self) -> Op {
        if self.role.mode == AckMode::Transacted { Op::Commit } else { Op::Acknowledge }
    }

    /// What to do about a message.
    fn handle(&mut self, delivery: Delivery, context: &mut Context) -> Vec<Op> {
        let token = token_of(&delivery.envelope.message);
        self.unsettled.push(delivery);
        let refuses = context
            .traffic
            .is_some_and(|traffic| token as u32 * 37 % 100 < traffic.poison || chance(context.rng, traffic.refused));
        let forward = self.role.target.is_some().then_some(Op::Send);
        match () {
            () if refuses && self.role.mode == AckMode::Transacted => {
                forward.into_iter().chain([Op::Rollback]).collect()
            }
            // ActiveMQ neither retries nor acknowledges a topic message that a dups-ok listener refuses.
            () if refuses && !(self.role.mode == AckMode::DupsOk && self.durable().is_some()) => vec![Op::Recover],
            () => forward.into_iter().chain(self.role.listens.then(|| self.acceptance())).collect(),
        }
    }

    fn call(&mut self, op: &Op, context: &mut Context) -> Result<Reply<Option<Delivery>>> {
        let engine = &mut *context.engine;
        let (connection, session) = (self.connection, self.session);
        let connection = || connection.expect("it has connected");
        let session = || session.expect("it has a session");
        let reply = match op {
            Op::Connect => {
                self.connection = Some(engine.create_connection(self.role.connection.clone())?);
                Reply::Now(())
            }
            Op::Identify => engine.set_client_id(connection(), self.durable().expect("it is durable"))?,
            Op::OpenSession => keep(engine.create_session(connection(), self.role.mode)?, &mut self.session),
            Op::OpenProducer => keep(engine.create_producer(session(), self.role.target.clone())?, &mut self.producer),
            Op::OpenConsumer => {
                let from = self.role.source.clone().expect("it consumes").destination;
                let options = ConsumerOptions { durable: self.durable().map(Into::into), ..ConsumerOptions::default() };
                keep(engine.create_consumer(session(), from, &options)?, &mut self.consumer)
            }
            Op::Start => {
                if let Some(consumer) = self.consumer.filter(|_| self.role.listens) {
                    engine.set_listener(consumer, true)?;
                }
                engine.start_connection(connection())?
            }
            Op::Send => self.send(context)?,
            Op::Receive => {
                // To wait for ever with messages in hand would be the application's own deadlock.
                let longest = if self.unsettled.is_empty() { Wait::Forever } else { Wait::No };
                let wait = context.traffic.map_or(longest, |_| pick(context.rng, &[Wait::No, Wait::For(30), longest]));
                return engine.receive(self.consumer.expect("it has a consumer"), wait);
            }
            Op::Commit => {
                context.ledger.begin_commit(&self.transaction());
                engine.commit(session())?
            }
            Op::Rollback => {
                context.ledger.abandoned(&self.transaction());
                engine.rollback(session())?
            }
            Op::Acknowledge => {
                self.consume_all(context.ledger).iter().try_for_each(|delivery| engine.acknowledge(delivery))?;
                Reply::Now(())
            }
            Op::Recover => Reply::Now(engine.recover(session())?),
            Op::FinishListener(outcome) => {
                // In client mode the next acknowledgement covers even a message whose listener threw.
                if self.role.mode != AckMode::Client && self.role.mode != AckMode::Transacted {
                    self.unsettled.clear();
                }
                engine.listener_finished(session(), *outcome);
                Reply::Now(())
            }
            Op::Close => {
                self.connection.map_or(Ok(Reply::Now(())), |connection| engine.close_connection(connection))?
            }
        };
        Ok(match reply {
            Reply::Now(()) => Reply::Now(None),
            Reply::Later(call) => Reply::Later(call),
        })
    }

    fn send(&mut self, context: &mut Context) -> Result<Reply> {
        let mut options = SendOptions { priority: pick(context.rng, &[4, 4, 1, 9]), ..SendOptions::default() };
        if let Some(traffic) = context.traffic {
            options.persistent = !chance(context.rng, traffic.non_persistent);
            options.time_to_live =
                if chance(context.rng, traffic.expiring) { pick(context.rng, &[10, 200]) } else { 0 };
        }
        let target = self.role.target.as_ref().expect("it produces");
        let token = context.ledger.begin_send(target, options.persistent, options.time_to_live);
        self.sent.push(token);
        context.engine.send(self.producer.expect("it has a producer"), Draft::new(body_of(token)), &options)
    }

    fn finish(&mut self, op: &Op, result: Result<Option<Delivery>>, context: &mut Context) -> Verdict {
        match (op, &result) {
            (Op::Close, _) => self.reset(context.ledger),
            (Op::OpenConsumer, Ok(_)) => context.ledger.subscribed(self.role.source.as_ref().expect("it consumes")),
            (Op::Send, Ok(_)) if self.role.mode != AckMode::Transacted => {
                self.sent.drain(..).try_for_each(|token| context.ledger.confirmed(token))?;
            }
            (Op::Commit, Ok(_)) => context.ledger.committed(&self.transaction())?,
            (Op::Receive, Ok(Some(delivery))) => {
                let work = self.handle(delivery.clone(), context);
                if self.acknowledges_itself() {
                    self.consume_all(context.ledger);
                } else {
                    self.plan = work.into_iter().chain(self.plan.drain(..)).collect();
                }
            }
            _ => {}
        }
        if matches!(op, Op::Commit | Op::Rollback | Op::Recover) {
            self.sent.clear();
            self.unsettled.clear();
        }
        // The session lives on after a failover has rolled its transaction back.
        if *op != Op::Close && result.is_err_and(|error| error.kind != ErrorKind::TransactionRolledBack) {
            self.give_up(context.engine);
        }
        Ok(())
    }

    fn consume_all(&mut self, ledger: &mut Ledger) -> Vec<Delivery> {
        self.transaction().received.iter().for_each(|(source, token)| ledger.consumed(source, *token));
        std::mem::take(&mut self.unsettled)
    }

    fn transaction(&self) -> Transaction {
        let tokens = self.unsettled.iter().map(|delivery| token_of(&delivery.envelope.message));
        let received = tokens.filter_map(|token| Some((self.role.source.clone()?, token))).collect();
        Transaction { sent: self.sent.clone(), received }
    }
}

fn keep<T>(opening: Opening<T>, place: &mut Option<T>) -> Reply {
    *place = Some(opening.id);
    opening.reply
}
