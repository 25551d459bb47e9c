use super::line::Line;

/// A waiting line that is first in, first out, either as a whole or within each JMS priority.
#[derive(Clone)]
pub(crate) struct Lanes<T> {
    /// One lane, or one for each priority with the most urgent first.
    lanes: Vec<Line<T>>,
    len: usize,
}

impl<T: Clone> Default for Lanes<T> {
    fn default() -> Self {
        Self::new(false)
    }
}

impl<T: Clone> Lanes<T> {
    pub fn new(prioritized: bool) -> Self {
        Self { lanes: (0..if prioritized { 10 } else { 1 }).map(|_| Line::new()).collect(), len: 0 }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub fn push_back(&mut self, priority: u8, item: T) {
        self.grow(priority).push_back(item);
    }

    pub fn push_front(&mut self, priority: u8, item: T) {
        self.grow(priority).push_front(item);
    }

    /// Puts the item behind the leading items of its lane that are `ahead`.
    pub fn insert_after(&mut self, priority: u8, item: T, ahead: impl FnMut(&T) -> bool) {
        self.grow(priority).insert_after(item, ahead);
    }

    pub fn pop_front(&mut self) -> Option<T> {
        let item = self.lanes.iter_mut().find_map(|lane| lane.remove(0))?;
        self.len -= 1;
        Some(item)
    }

    #[inline]
    pub fn get(&self, index: usize) -> Option<&T> {
        if index >= self.len {
            return None;
        }
        let (lane, index) = self.locate(index)?;
        self.lanes[lane].get(index)
    }

    pub fn remove(&mut self, index: usize) -> Option<T> {
        let (lane, index) = self.locate(index)?;
        self.len -= 1;
        self.lanes[lane].remove(index)
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.lanes.iter().flat_map(Line::iter)
    }

    /// Removes and returns the matching items, in order.
    pub fn extract(&mut self, mut matches: impl FnMut(&T) -> bool) -> Vec<T> {
        let mut extracted = Vec::new();
        for lane in &mut self.lanes {
            let mut old = std::mem::replace(lane, Line::new());
            while let Some(item) = old.remove(0) {
                if matches(&item) { extracted.push(item) } else { lane.push_back(item) }
            }
        }
        self.len -= extracted.len();
        extracted
    }

    pub fn take_all(&mut self) -> Vec<T> {
        std::iter::from_fn(|| self.pop_front()).collect()
    }

    fn grow(&mut self, priority: u8) -> &mut Line<T> {
        self.len += 1;
        let last = self.lanes.len() - 1;
        &mut self.lanes[last.saturating_sub(priority.into())]
    }

    fn locate(&self, mut index: usize) -> Option<(usize, usize)> {
        for (number, lane) in self.lanes.iter().enumerate() {
            if index < lane.len() {
                return Some((number, index));
            }
            index -= lane.len();
        }
        None
    }
}
