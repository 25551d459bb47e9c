//! The books. They are kept from what applications are told and what the disk stores, not from the engine's own view.

use std::collections::BTreeSet;

use glassmq_core::{Batch, Body, Change, Destination, Message, Millis, Row, Rows};

use super::settings::{Source, dead_letter_queue};
use super::{Promise, Verdict};

/// Every send has a token of its own, which is its body.
pub type Token = usize;

pub fn token_of(message: &Message) -> Token {
    message.content.body.as_text().and_then(|text| text.parse().ok()).expect("every body is a token")
}

pub fn body_of(token: Token) -> Body {
    Body::text(token.to_string())
}

struct Entry {
    destination: Destination,
    expiration: Option<Millis>,
    /// Who must get it once it is confirmed. Nobody, if it is not persistent.
    owed_to: Vec<Source>,
    is_confirmed: bool,
    was_stored: bool,
    was_dead_lettered: bool,
    was_rolled_back: bool,
    /// Its client failed over before the receipt came, so it may rightly arrive twice.
    may_be_resent: bool,
}

/// What a session sent and received before it called `commit`.
#[derive(Clone, Debug, Default)]
pub struct Transaction {
    pub sent: Vec<Token>,
    pub received: Vec<(Source, Token)>,
}

#[derive(Default)]
pub struct Ledger {
    pub now: Millis,
    entries: Vec<Entry>,
    subscriptions: BTreeSet<Source>,
    /// Those that an application has done with. The broker may not have heard of it.
    consumed: BTreeSet<(Source, Token)>,
    /// Those whose acknowledgement is known to be on the disk.
    finished: BTreeSet<(Source, Token)>,
    /// Commits of which no send has been stored yet, and perhaps none ever will be.
    undecided: Vec<Transaction>,
    pub stored_commits: usize,
}

/// What applications do and are told.
impl Ledger {
    pub fn subscribed(&mut self, source: &Source) {
        self.subscriptions.insert(source.clone());
    }

    pub fn begin_send(&mut self, destination: &Destination, persistent: bool, time_to_live: Millis) -> Token {
        let owed_to = match () {
            () if !persistent => Vec::new(),
            () if destination.is_queue() => vec![queue(destination)],
            () => self.subscriptions.iter().filter(|source| source.destination == *destination).cloned().collect(),
        };
        self.entries.push(Entry {
            destination: destination.clone(),
            expiration: (time_to_live > 0).then_some(self.now + time_to_live),
            owed_to,
            is_confirmed: false,
            was_stored: false,
            was_dead_lettered: false,
            was_rolled_back: false,
            may_be_resent: false,
        });
        self.entries.len() - 1
    }

    pub fn may_resend(&mut self, token: Token) {
        self.entries[token].may_be_resent = true;
    }

    pub fn confirmed(&mut self, token: Token) -> Verdict {
        self.entries[token].is_confirmed = true;
        let is_safe = self.entries[token].was_stored || !self.needs_row(token);
        Promise::StoredBeforeConfirmed.require(is_safe, || format!("message {token} is confirmed but not on the disk"))
    }

    pub fn consumed(&mut self, source: &Source, token: Token) {
        self.consumed.insert((source.clone(), token));
    }

    pub fn begin_commit(&mut self, transaction: &Transaction) {
        // If there is a send to store, what was received counts as consumed only once that is stored.
        if transaction.sent.iter().any(|&token| self.needs_row(token) && self.entries[token].expiration.is_none()) {
            self.undecided.push(transaction.clone());
        } else {
            self.consumed.extend(transaction.received.iter().cloned());
        }
    }

    pub fn committed(&mut self, transaction: &Transaction) -> Verdict {
        let persistent =
            transaction.received.iter().filter(|(source, token)| self.entries[*token].owed_to.contains(source));
        self.finished.extend(persistent.cloned());
        transaction.sent.iter().try_for_each(|&token| self.confirmed(token))
    }

    /// The transaction ended without a call to `commit`.
    pub fn abandoned(&mut self, transaction: &Transaction) {
        transaction.sent.iter().for_each(|&token| self.entries[token].was_rolled_back = true);
    }

    pub fn dispatched(&self, source: &Source, token: Token) -> Verdict {
        self.must_not_return(source, token)?;
        self.must_not_be_rolled_back(token)
    }

    /// Whether the broker has no excuse for not storing it.
    fn needs_row(&self, token: Token) -> bool {
        !self.entries[token].owed_to.is_empty() && !self.has_expired(token)
    }

    fn has_expired(&self, token: Token) -> bool {
        self.entries[token].expiration.is_some_and(|expiration| self.now > expiration)
    }

    fn must_not_return(&self, source: &Source, token: Token) -> Verdict {
        let returns = self.finished.contains(&(source.clone(), token)) && !self.entries[token].may_be_resent;
        Promise::StoredAcksAreFinal.require(!returns, || format!("message {token} is back on {source:?}"))
    }

    fn must_not_be_rolled_back(&self, token: Token) -> Verdict {
        // ActiveMQ dead-letters a message that arrives expired, without waiting for its commit.
        let appears = self.entries[token].was_rolled_back && !self.has_expired(token);
        Promise::TransactionsAreWhole.require(!appears, || format!("message {token} appears, but was never committed"))
    }
}

/// What the disk stores.
impl Ledger {
    /// `rows` are those from before the batch.
    pub fn store(&mut self, batch: &Batch, rows: &Rows) -> Verdict {
        let mut rows = rows.clone();
        for change in &batch.changes {
            match change {
                Change::Put(id, row) => {
                    if let (None, Row::Message(envelope)) = (rows.insert(*id, row.clone()), row) {
                        self.row_added(&envelope.message)?;
                    }
                }
                Change::Delete(id) => {
                    if let Some(Row::Message(envelope)) = rows.remove(id) {
                        self.row_deleted(&envelope.message);
                    }
                }
            }
        }
        self.decide_commits()
    }

    fn row_added(&mut self, message: &Message) -> Verdict {
        let token = token_of(message);
        if message.destination == dead_letter_queue() {
            self.entries[token].was_dead_lettered = true;
        } else {
            self.entries[token].was_stored = true;
        }
        self.dispatched(&queue(&message.destination), token)
    }

    /// Two subscriptions may each give up on one message, so a dead letter may come twice.
    fn row_deleted(&mut self, message: &Message) {
        if message.destination.is_queue() && message.destination != dead_letter_queue() {
            self.finished.insert((queue(&message.destination), token_of(message)));
        }
    }

    fn decide_commits(&mut self) -> Verdict {
        for transaction in std::mem::take(&mut self.undecided) {
            if !transaction.sent.iter().any(|&token| self.entries[token].was_stored) {
                self.undecided.push(transaction);
                continue;
            }
            let has_sends =
                transaction.sent.iter().all(|&token| self.entries[token].was_stored || !self.needs_row(token));
            let has_acks = transaction.received.iter().all(|received @ (source, token)| {
                let has_row = source.durable.is_none() && self.entries[*token].was_stored;
                !has_row || self.finished.contains(received)
            });
            Promise::TransactionsAreWhole
                .require(has_sends && has_acks, || format!("half of {transaction:?} is stored"))?;
            self.stored_commits += 1;
            for received in transaction.received {
                if self.entries[received.1].owed_to.contains(&received.0) {
                    self.finished.insert(received.clone());
                }
                self.consumed.insert(received);
            }
        }
        Ok(())
    }
}

/// The audit.
impl Ledger {
    /// With the faults over and all consumers idle, nothing is pending, so every message must have met its end.
    pub fn audit(&self, rows: &Rows) -> Verdict {
        for row in rows.values() {
            if let Row::Message(envelope) = row {
                let (place, token) = (&envelope.message.destination, token_of(&envelope.message));
                Promise::DeliverableIsDelivered
                    .require(!place.is_queue(), || format!("message {token} stays on {place}"))?;
            }
        }
        for (token, entry) in self.entries.iter().enumerate().filter(|(_, entry)| entry.is_confirmed) {
            let was_consumed = |source: &Source| self.consumed.contains(&(source.clone(), token));
            let has_met_its_end =
                entry.owed_to.iter().all(was_consumed) || entry.was_dead_lettered || self.has_expired(token);
            Promise::NothingIsLost
                .require(has_met_its_end, || format!("message {token} to {} is lost", entry.destination))?;
        }
        Ok(())
    }

    pub fn confirmed_count(&self) -> usize {
        self.entries.iter().filter(|entry| entry.is_confirmed).count()
    }

    pub fn dead_letter_count(&self) -> usize {
        self.entries.iter().filter(|entry| entry.was_dead_lettered).count()
    }
}

fn queue(destination: &Destination) -> Source {
    Source { destination: destination.clone(), durable: None }
}
