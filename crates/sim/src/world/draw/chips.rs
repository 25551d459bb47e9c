//! Gives each chip of a picture its key.

use std::collections::BTreeSet;

use glassmq_core::view::Pile;
use glassmq_core::{Envelope, MessageId};

use crate::picture::{Chip, ChipKey, ChipNote, Chips, DeadLetterCause};
use crate::world::Lane;

/// The echo of a message that is out with a consumer, as its queue or subscription shows it.
const DISPATCHED: u32 = 1;
const TRACE: u32 = 2;

/// A message, the subscription whose copy it is, and its note.
type Subject<'a> = (&'a Envelope, Option<Lane>, ChipNote);

pub(super) struct Easel {
    pub limit: usize,
    taken: BTreeSet<ChipKey>,
}

impl Easel {
    pub fn new(limit: usize) -> Self {
        Self { limit, taken: BTreeSet::new() }
    }

    pub fn chip(&mut self, envelope: &Envelope, lane: Option<Lane>) -> Chip {
        self.draw((envelope, lane, ChipNote::None), 0)
    }

    pub fn pile(&mut self, pile: &Pile, lane: Option<Lane>) -> Chips {
        self.noted(pile.len, pile.first.iter().map(|envelope| (envelope, lane, ChipNote::None)))
    }

    pub fn dispatched(&mut self, pile: &Pile, lane: Option<Lane>) -> Chips {
        self.chips(pile.len, &mut pile.first.iter().map(|envelope| (envelope, lane, ChipNote::None)), DISPATCHED)
    }

    /// Adds a pile to a place, but for one message that is drawn elsewhere.
    pub fn append(&mut self, chips: &mut Chips, pile: &Pile, lane: Option<Lane>, except: Option<MessageId>) {
        let unlisted = pile.len > pile.first.len();
        let holds_it = except.is_some_and(|id| unlisted || pile.first.iter().any(|envelope| envelope.id() == id));
        let others = pile.first.iter().filter(|envelope| Some(envelope.id()) != except);
        let room = self.limit - chips.first.len();
        chips.len += pile.len - usize::from(holds_it);
        chips.first.extend(others.take(room).map(|envelope| self.chip(envelope, lane)));
    }

    pub fn noted<'a>(&mut self, len: usize, mut subjects: impl Iterator<Item = Subject<'a>>) -> Chips {
        self.chips(len, &mut subjects, 0)
    }

    /// Chips for messages that are really elsewhere.
    pub fn traces<'a>(&mut self, len: usize, mut subjects: impl Iterator<Item = Subject<'a>>) -> Chips {
        self.chips(len, &mut subjects, TRACE)
    }

    fn chips(&mut self, len: usize, subjects: &mut dyn Iterator<Item = Subject>, echo: u32) -> Chips {
        Chips { len, first: subjects.take(self.limit).map(|subject| self.draw(subject, echo)).collect() }
    }

    fn draw(&mut self, (envelope, lane, note): Subject, echo: u32) -> Chip {
        let mut key = ChipKey { message: envelope.id().0, copy: copy_of(envelope, lane), echo };
        while !self.taken.insert(key) {
            key.echo = TRACE.max(key.echo + 1);
        }
        let note = dead_letter_cause(envelope).filter(|_| note == ChipNote::None).map_or(note, ChipNote::DeadLetter);
        Chip { key, envelope: envelope.clone(), note }
    }
}

/// [`ChipKey::copy`]. A dead letter has 0, so that a queue's message keeps its key on the way there.
pub(crate) fn copy_of(envelope: &Envelope, subscription: Option<Lane>) -> u32 {
    let message = &envelope.message;
    let lane = if !message.destination.is_queue() {
        subscription
    } else if message.original_destination.is_some() && dead_letter_cause(envelope).is_none() {
        Some(Lane::of(envelope, None))
    } else {
        None
    };
    lane.map_or(0, |Lane(hash)| (hash as u32).max(1))
}

/// The cause that the broker wrote into a dead letter, which unlike its events survives a reload.
pub(crate) fn dead_letter_cause(envelope: &Envelope) -> Option<DeadLetterCause> {
    envelope.message.original_destination.as_ref()?;
    let cause = envelope.message.content.properties.get(crate::DEAD_LETTER_CAUSE)?.as_str()?;
    Some(if cause.contains("Expired") {
        DeadLetterCause::Expired
    } else if cause.contains("duplicate") {
        DeadLetterCause::Duplicate
    } else {
        DeadLetterCause::Poison
    })
}
