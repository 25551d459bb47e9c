//! What has happened: entries of the event log, lines of a console, and the tally.

use glassmq_core::view::BrokerStatus;
use glassmq_core::{Destination, DropReason, Envelope, Fate, JmsError, Millis, RollbackCause};

use crate::picture::ClientState;
use crate::{BrokerName, FailBy, Name, Verb};

/// One entry of the event log.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub at: Millis,
    /// Where it is in history. Entries of one hop share it.
    pub tick: u64,
    /// The client that it concerns. This is the name for whichever engine id `what` holds.
    pub client: Option<Name>,
    pub what: What,
}

impl Entry {
    /// The message that it is about.
    pub fn envelope(&self) -> Option<&Envelope> {
        match &self.what {
            What::Message(envelope, _) | What::Worked(envelope, _) | What::Lost(envelope, _) => Some(envelope),
            _ => None,
        }
    }

    pub fn fate(&self) -> Option<&Fate> {
        match &self.what {
            What::Message(_, fate) => Some(fate),
            _ => None,
        }
    }

    /// Whether the text is in its client's name, destination or body, ignoring ASCII case; or is its message's `#7`.
    pub fn mentions(&self, text: &str) -> bool {
        let has = |haystack: &str| {
            text.is_empty()
                || haystack.as_bytes().windows(text.len()).any(|it| it.eq_ignore_ascii_case(text.as_bytes()))
        };
        let in_message = |envelope: &Envelope| {
            let message = &envelope.message;
            text.strip_prefix('#').is_some_and(|number| number.parse() == Ok(message.id.0))
                || has(message.destination.name())
                || message.content.body.as_text().is_some_and(has)
        };
        let in_subject = match &self.what {
            What::DestinationCreated(it) | What::DestinationRemoved(it) | What::Subscribed(it) => has(it.name()),
            What::Did(_, target) => has(target),
            What::Exception(error) => has(&error.message) || has(error.kind.class_name()),
            _ => self.envelope().is_some_and(in_message),
        };
        in_subject || has(self.client.as_deref().unwrap_or_default())
    }

    /// Whether the timeline marks it: a crash, a cut connection or a broker going down.
    pub fn is_fault(&self) -> bool {
        match &self.what {
            What::Broker(_, status) => !status.is_running(),
            what => matches!(what, What::Client(ClientState::Crashed) | What::Did(Verb::Cut, _)),
        }
    }

    /// A button press shows together with its first effect.
    pub(crate) fn is_visible(&self) -> bool {
        !matches!(self.what, What::Did(..))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum What {
    /// A step in a message's journey, as the core recorded it.
    Message(Envelope, Fate),
    /// The application finished with a message.
    Worked(Envelope, Outcome),
    /// The message is gone in a way that only the application, or the store, can know of.
    Lost(Envelope, Loss),
    /// The client called commit, rollback, acknowledge or recover.
    Called(Verb),
    Committed,
    RolledBack(RollbackCause),
    /// A write to the store was confirmed.
    Stored {
        written: usize,
        deleted: usize,
    },
    Broker(BrokerName, BrokerStatus),
    Client(ClientState),
    DestinationCreated(Destination),
    DestinationRemoved(Destination),
    Subscribed(Destination),
    Unsubscribed,
    /// A receive gave nothing.
    NothingReceived,
    /// A call threw, or the connection failed. With no client, the broker refused an administrator.
    Exception(JmsError),
    /// The user or the script pressed a button on the named thing.
    Did(Verb, Name),
    Edited,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Done,
    /// The work had been done before, for the same queue or subscription.
    DoneAgain,
    /// An idempotent consumer knew it, and did nothing.
    Skipped,
    Failed(FailBy),
}

/// Why a message is gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loss {
    Dropped(DropReason),
    /// It was acknowledged, as `receive` does in auto mode, and the consumer crashed before the work was done.
    CrashedAfterAck,
    /// The work failed, but the message was acknowledged all the same: by `receive`, or along with a later one.
    AcknowledgedUndone,
}

/// One line of a client's console.
#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub at: Millis,
    pub said: Said,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Said {
    /// It connected, closed, crashed and so on. `Open` after `Reconnecting` is a failover.
    State(ClientState),
    Started,
    Stopped,
    Sent(Envelope),
    Received(Envelope),
    /// A reply to its request.
    Reply(Envelope),
    /// A receive gave null.
    Nothing,
    Browsed(Envelope),
    /// The end of a browse, and how many it saw.
    BrowseEnded(usize),
    /// An idempotent consumer had done this one before.
    Skipped(Envelope),
    Failed(Envelope, FailBy),
    /// It was to reply, but the message has no `JMSReplyTo`.
    NoReplyTo(Envelope),
    Acknowledged,
    Recovered,
    Committed,
    RolledBack,
    Unsubscribed,
    Exception(JmsError),
}

/// What became of the messages. Each queue's or subscription's copy counts by itself, except in `sent`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub sent: u64,
    /// The work was done at least once.
    pub done: u64,
    /// Each time that work was done again.
    pub done_twice: u64,
    pub dead_lettered: u64,
    /// The broker took it, and it is gone without the work being done, though nobody asked for that.
    pub lost: u64,
    /// Never committed or confirmed to its sender; or purged, deleted or unsubscribed.
    pub discarded: u64,
}

/// What happened in [`Sample::PERIOD`] of virtual time. A period in which nothing happened has no sample.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sample {
    /// When the period began.
    pub at: Millis,
    /// At its end, what each queue had pending and what each topic's subscriptions held.
    pub depths: Vec<(Destination, u64)>,
    pub sent: u64,
    /// Pieces of work finished, repeats included.
    pub done: u64,
    /// From send to done, summed over `done`.
    pub total_latency: Millis,
    pub max_latency: Millis,
}

impl Sample {
    pub const PERIOD: Millis = 250;
}

/// Part of a long list.
#[derive(Clone, Debug, PartialEq)]
pub struct Window<T> {
    /// How many can be asked for.
    pub len: usize,
    /// How many earlier ones are no longer kept.
    pub forgotten: u64,
    pub items: Vec<T>,
}
