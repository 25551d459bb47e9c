//! A client built from a form. It stands in for a small Java program with two threads: one opens and closes, and
//! the other works. So Close can end a blocked send or receive.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::rc::Rc;

use glassmq_core::{
    CallId, ConnectionId, ConsumerId, Delivery, Destination, Envelope, MessageId, Millis, ProducerId, SessionId,
};

use super::Lane;
use super::lifecycle::Setup;
use super::work::{Then, Work};
use crate::picture::{ClientState, Span};
use crate::plan::ClientPlan;
use crate::ring::Ring;
use crate::{Line, Outcome, Verb};

const CONSOLE_LINES: usize = 1000;
/// How many done, replied or browsed messages it keeps for the picture.
pub(super) const CHIPS_KEPT: usize = 256;

#[derive(Clone)]
pub(crate) struct Client {
    /// Stays the same through edits.
    pub key: u32,
    pub plan: Rc<ClientPlan>,
    pub state: ClientState,
    /// It has left the scene, and goes once it has closed.
    pub removed: bool,
    pub jms: Objects,
    /// The subscription that it last made. An edit may have changed its plan since.
    pub lane: Lane,
    pub setup: VecDeque<Setup>,
    pub setup_call: Option<CallId>,
    pub work: VecDeque<Work>,
    pub work_call: Option<(CallId, Then)>,
    /// A `receive` that waits. It does not hold up Commit or Acknowledge.
    pub receiving: Option<Receiving>,
    pub hand: Option<Hand>,
    /// When its work ends or its next steady send is due, and the turn at which that was set.
    pub timer: Option<(Millis, u64)>,
    /// The turn at which it last ran. Of those that are ready, the one that has waited longest goes next.
    pub turn: u64,
    pub counter: u64,
    /// The message of a send that has not returned.
    pub last_sent: Option<Envelope>,
    pub uncommitted: u32,
    pub paused: bool,
    /// When its steady rate began, and how many sends have fallen due since.
    pub pace: (Millis, u64),
    /// The instant at which it last forwarded or failed, and how often it did so then.
    pub spins: (Millis, u32),
    pub armed: Option<Verb>,
    /// How often it has failed on each message.
    pub failures: BTreeMap<MessageId, u32>,
    /// Messages that it failed on and has heard no more of, which a later acknowledgement would take along.
    pub undone: BTreeSet<MessageId>,
    pub console: Ring<Line>,
    /// Its finished work or, for a producer, its replies.
    pub done: Ring<(Envelope, Outcome)>,
    pub browsed: Ring<Envelope>,
}

#[derive(Clone, Default)]
pub(crate) struct Objects {
    pub connection: Option<ConnectionId>,
    /// The shared connection on which it is closing its own objects.
    pub leaving: Option<ConnectionId>,
    pub session: Option<SessionId>,
    pub side_session: Option<SessionId>,
    pub producer: Option<ProducerId>,
    /// For a producer, the one that listens for replies. For a browser, the one being read.
    pub consumer: Option<ConsumerId>,
    pub reply_queue: Option<Destination>,
}

#[derive(Clone, Copy)]
pub(crate) struct Receiving {
    pub call: CallId,
    pub since: Millis,
    pub until: Option<Millis>,
}

/// The message that it is working on.
#[derive(Clone)]
pub(crate) struct Hand {
    pub delivery: Delivery,
    pub span: Span,
    pub in_listener: bool,
    /// The broker has already let go of it.
    pub acknowledged: bool,

    pub outcome: Option<Outcome>,
}

impl Client {
    pub fn new(key: u32, plan: Rc<ClientPlan>) -> Self {
        Self {
            key,
            lane: Lane::of_client(key),
            paused: plan.producer().is_some_and(|producer| producer.starts_paused),
            plan,
            state: ClientState::Closed,
            removed: false,
            jms: Objects::default(),
            setup: VecDeque::new(),
            setup_call: None,
            work: VecDeque::new(),
            work_call: None,
            receiving: None,
            hand: None,
            timer: None,
            turn: 0,
            counter: 0,
            last_sent: None,
            uncommitted: 0,
            pace: (0, 0),
            spins: (0, 0),
            armed: None,
            failures: BTreeMap::new(),
            undone: BTreeSet::new(),
            console: Ring::new(CONSOLE_LINES),
            done: Ring::new(CHIPS_KEPT),
            browsed: Ring::new(CHIPS_KEPT),
        }
    }

    pub fn is_open(&self) -> bool {
        matches!(self.state, ClientState::Open(_) | ClientState::Reconnecting)
    }

    /// It is open, or will be without being asked again.
    pub fn is_alive(&self) -> bool {
        self.is_open() || matches!(self.setup.back(), Some(Setup::Opened))
    }

    pub fn can_work(&self) -> bool {
        let Some(next) = self.work.front() else { return false };
        let waits = match (&self.hand, next) {
            (Some(_), _) => self.timer.is_some(),
            (None, Work::Receive) if self.receiving.is_some() => true,
            (None, _) => !self.setup.is_empty(),
        };
        !waits && self.work_call.is_none()
    }

    /// How many messages it has yet to send.
    pub fn unsent(&self) -> u64 {
        self.work.iter().map(|work| if let Work::Send(count) = work { *count } else { 0 }).sum()
    }

    /// Whether the button makes sense now.
    pub fn offers(&self, verb: Verb, started: bool) -> bool {
        let open = self.is_open();
        self.plan.supports(verb)
            && match verb {
                Verb::StartRate => open && self.paused,
                Verb::StopRate => self.is_alive() && !self.paused,
                Verb::Receive | Verb::Browse => open && self.receiving.is_none() && self.work.is_empty(),
                Verb::Start => open && !started,
                Verb::Stop => open && started,
                Verb::Close => self.is_alive(),
                Verb::Reconnect => !self.is_alive() && self.state != ClientState::Closing,
                Verb::Unsubscribe => true,
                Verb::Crash => self.jms.connection.is_some(),
                Verb::CrashBeforeWork | Verb::CrashBeforeAck => open && self.armed.is_none(),
                Verb::CancelCrash => self.armed.is_some(),
                Verb::Cut => matches!(self.state, ClientState::Open(_)),
                _ => open,
            }
    }
}
