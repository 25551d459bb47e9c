use std::collections::VecDeque;
use std::rc::Rc;

use super::remove_at;

const CHUNK: usize = if cfg!(test) { 4 } else { 1024 };

/// A double-ended queue whose long tail is shared among its clones, so that a copy of a backlog costs little.
#[derive(Clone)]
pub(super) struct Line<T> {
    head: VecDeque<T>,
    /// All but the last are full.
    tail: VecDeque<Rc<Vec<T>>>,
}

impl<T: Clone> Line<T> {
    pub fn new() -> Self {
        Self { head: VecDeque::new(), tail: VecDeque::new() }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.head.len() + self.tail.back().map_or(0, |last| (self.tail.len() - 1) * CHUNK + last.len())
    }

    #[inline]
    pub fn push_back(&mut self, item: T) {
        if self.tail.is_empty() && self.head.len() < CHUNK {
            self.head.push_back(item)
        } else {
            self.push_to_tail(item)
        }
    }

    pub fn push_front(&mut self, item: T) {
        self.head.push_front(item);
    }

    /// Puts the item behind the leading items that are `ahead`.
    pub fn insert_after(&mut self, item: T, mut ahead: impl FnMut(&T) -> bool) {
        while self.tail.front().is_some_and(|chunk| ahead(&chunk[0])) {
            self.extend_head();
        }
        self.head.insert(self.head.partition_point(ahead), item);
    }

    #[inline]
    pub fn get(&self, index: usize) -> Option<&T> {
        let Some(rest) = index.checked_sub(self.head.len()) else { return self.head.get(index) };
        self.tail.get(rest / CHUNK)?.get(rest % CHUNK)
    }

    #[inline]
    pub fn remove(&mut self, index: usize) -> Option<T> {
        while index >= self.head.len() && !self.tail.is_empty() {
            self.extend_head();
        }
        remove_at(&mut self.head, index)
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        (0..).map_while(|index| self.get(index))
    }

    #[inline(never)]
    fn push_to_tail(&mut self, item: T) {
        if self.tail.back().is_none_or(|last| last.len() == CHUNK) {
            self.tail.push_back(Rc::default());
        }
        if let Some(last) = self.tail.back_mut() {
            Rc::make_mut(last).push(item);
        }
    }

    #[cold]
    fn extend_head(&mut self) {
        for item in self.tail.pop_front().map(Rc::unwrap_or_clone).unwrap_or_default() {
            self.head.push_back(item);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn behaves_as_a_deque_and_leaves_its_clones_alone() {
        let mut random = fastrand::Rng::with_seed(1);
        let (mut ours, mut model, mut copies) = (Line::new(), VecDeque::new(), Vec::new());
        for step in 0..5000i32 {
            let index = if random.bool() { 0 } else { random.usize(..model.len() + 2) };
            match random.u8(..20) {
                0..8 => _ = (ours.push_back(step), model.push_back(step)),
                8 => _ = (ours.push_front(-step), model.push_front(-step)),
                9 => {
                    let item = step - random.i32(0..60);
                    ours.insert_after(item, |it| *it < item);
                    model.insert(model.partition_point(|it| *it < item), item);
                }
                10 => copies.push((ours.clone(), model.clone())),
                _ => assert_eq!(ours.remove(index), model.remove(index)),
            }
            assert_eq!((ours.len(), ours.get(index)), (model.len(), model.get(index)));
        }
        assert!(copies.iter().all(|(ours, model)| ours.iter().eq(model)));
    }
}
