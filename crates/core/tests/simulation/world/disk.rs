//! A pretend disk. It stores whole batches or nothing, in order, after any delay, and its reply may be lost.

use std::collections::VecDeque;

use glassmq_core::{Batch, Engine, Row, Rows};

use super::Verdict;
use super::ledger::Ledger;

/// A way in which the disk breaks its promises, to show that the checks would notice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlantedBug {
    ConfirmsBeforeItStores,
    TearsABatchAtAReload,
    LosesARowAtAReload,
    BringsBackARowAtAReload,
    NeverConfirms,
}

#[derive(Default)]
pub struct Disk {
    pub rows: Rows,
    unwritten: VecDeque<Batch>,
    /// The latest batch that is stored, if the engine has not been told.
    unconfirmed: Option<u64>,
    /// The rows as they were one write ago, for a disk that brings them back.
    backup: Rows,
    bug: Option<PlantedBug>,
}

impl Disk {
    pub fn new(bug: Option<PlantedBug>) -> Self {
        Self { bug, ..Self::default() }
    }

    /// This and the next two give false if there was nothing to do.
    pub fn take(&mut self, engine: &mut Engine) -> bool {
        let Some(batch) = engine.take_batch() else { return false };
        if self.bug == Some(PlantedBug::ConfirmsBeforeItStores) {
            engine.confirm_batch(batch.number);
        }
        self.unwritten.push_back(batch);
        true
    }

    pub fn write(&mut self, ledger: &mut Ledger) -> Verdict<bool> {
        let Some(batch) = self.unwritten.pop_front() else { return Ok(false) };
        if self.bug == Some(PlantedBug::BringsBackARowAtAReload) {
            self.backup = self.rows.clone();
        }
        ledger.store(&batch, &self.rows)?;
        batch.apply_to(&mut self.rows);
        if ![Some(PlantedBug::ConfirmsBeforeItStores), Some(PlantedBug::NeverConfirms)].contains(&self.bug) {
            self.unconfirmed = Some(batch.number);
        }
        Ok(true)
    }

    pub fn confirm(&mut self, engine: &mut Engine) -> bool {
        self.unconfirmed.take().inspect(|&number| engine.confirm_batch(number)).is_some()
    }

    /// Fails the next write, if there is one, and all after it.
    pub fn fail(&mut self, engine: &mut Engine) {
        if !self.unwritten.is_empty() {
            self.confirm(engine);
            self.unwritten.clear();
            engine.fail_batches();
        }
    }

    /// The page goes away while `landing` more batches reach the disk. Gives the rows that the next page finds.
    pub fn reload(&mut self, landing: u32, ledger: &mut Ledger) -> Verdict<Rows> {
        if let (Some(PlantedBug::TearsABatchAtAReload), Some(batch)) = (self.bug, self.unwritten.front_mut()) {
            batch.changes.truncate(batch.changes.len() / 2);
            self.unwritten.truncate(1);
        }
        for _ in 0..landing {
            self.write(ledger)?;
        }
        self.unwritten.clear();
        self.unconfirmed = None;
        match self.bug {
            Some(PlantedBug::LosesARowAtAReload) => {
                let newest = self.rows.iter().rfind(|(_, row)| matches!(row, Row::Message(_))).map(|(&id, _)| id);
                newest.and_then(|id| self.rows.remove(&id));
            }
            Some(PlantedBug::BringsBackARowAtAReload) => {
                self.backup.extend(self.rows.iter().map(|(id, row)| (*id, row.clone())));
                self.rows = std::mem::take(&mut self.backup);
            }
            _ => {}
        }
        Ok(self.rows.clone())
    }
}
