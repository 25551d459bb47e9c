use std::collections::VecDeque;
use std::ops::Range;
use std::rc::Rc;

use crate::Window;

const CHUNK: usize = 64;

/// The latest items of an endless list. A clone shares them, so a checkpoint costs little.
#[derive(Clone)]
pub(crate) struct Ring<T> {
    /// All but the last are full.
    chunks: VecDeque<Rc<Vec<T>>>,
    keep: usize,
    total: u64,
}

impl<T: Clone> Ring<T> {
    /// It keeps at least this many, and less than a chunk more.
    pub fn new(keep: usize) -> Self {
        Self { chunks: VecDeque::new(), keep, total: 0 }
    }

    pub fn push(&mut self, item: T) {
        if self.total.is_multiple_of(CHUNK as u64) {
            self.chunks.push_back(Rc::new(Vec::with_capacity(CHUNK)));
        }
        if let Some(chunk) = self.chunks.back_mut() {
            Rc::make_mut(chunk).push(item);
        }
        self.total += 1;
        self.trim(self.keep);
    }

    /// Forgets all but about this many.
    pub fn trim(&mut self, keep: usize) {
        while self.len() >= keep + CHUNK {
            self.chunks.pop_front();
        }
    }

    /// How many were ever pushed.
    pub fn total(&self) -> u64 {
        self.total
    }

    pub fn len(&self) -> usize {
        self.chunks.back().map_or(0, |last| (self.chunks.len() - 1) * CHUNK + last.len())
    }

    pub fn forgotten(&self) -> u64 {
        self.total - self.len() as u64
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &T> + Clone {
        self.chunks.iter().flat_map(|chunk| chunk.iter())
    }

    /// What was pushed since [`Ring::total`] gave `total`.
    pub fn since(&self, total: u64) -> impl Iterator<Item = &T> {
        (total.saturating_sub(self.forgotten()) as usize..self.len()).map(|index| self.get(index))
    }

    pub fn window(&self, range: Range<usize>) -> Window<T> {
        let items = (range.start..range.end.min(self.len())).map(|index| self.get(index).clone()).collect();
        Window { len: self.len(), forgotten: self.forgotten(), items }
    }

    fn get(&self, index: usize) -> &T {
        &self.chunks[index / CHUNK][index % CHUNK]
    }
}
