//! The map of a store's rows.

use std::collections::VecDeque;
use std::fmt;
use std::rc::Rc;

use crate::{Change, Row, RowId};

const CHUNK: usize = if cfg!(test) { 4 } else { 128 };

type Chunk = Rc<Vec<(RowId, Row)>>;

/// Everything in a store, by id. Ids grow with time, so messages are in the order they arrived.
///
/// A clone shares the rows in chunks, so it costs little, as does finding what has changed since.
#[derive(Clone, Default)]
pub struct Rows {
    /// In order, and none is empty.
    chunks: VecDeque<Chunk>,
    len: usize,
}

impl Rows {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub fn get(&self, id: &RowId) -> Option<&Row> {
        let (chunk, index) = self.locate(*id);
        Some(&self.chunks.get(chunk)?[index.ok()?].1)
    }

    pub fn contains_key(&self, id: &RowId) -> bool {
        self.get(id).is_some()
    }

    pub fn last_id(&self) -> Option<RowId> {
        Some(self.chunks.back()?.last()?.0)
    }

    /// Gives the row that it replaces.
    pub fn insert(&mut self, id: RowId, row: Row) -> Option<Row> {
        let (chunk, index) = self.locate(id);
        if self.chunks.is_empty() || (chunk + 1, index) == (self.chunks.len(), Err(CHUNK)) {
            self.chunks.push_back(Rc::new(vec![(id, row)]));
        } else {
            let rows = Rc::make_mut(&mut self.chunks[chunk]);
            match index {
                Ok(index) => return Some(std::mem::replace(&mut rows[index].1, row)),
                Err(index) => rows.insert(index, (id, row)),
            }
            if rows.len() > CHUNK {
                let upper = Rc::new(rows.split_off(CHUNK / 2));
                self.chunks.insert(chunk + 1, upper);
            }
        }
        self.len += 1;
        None
    }

    pub fn remove(&mut self, id: &RowId) -> Option<Row> {
        let (chunk, Ok(index)) = self.locate(*id) else { return None };
        let rows = Rc::make_mut(&mut self.chunks[chunk]);
        let (_, row) = rows.remove(index);
        if rows.is_empty() {
            self.chunks.remove(chunk);
        } else if rows.len() * 8 < rows.capacity() {
            rows.shrink_to_fit();
        }
        self.len -= 1;
        Some(row)
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (&RowId, &Row)> + Clone {
        self.chunks.iter().flat_map(|chunk| chunk.iter()).map(|(id, row)| (id, row))
    }

    pub fn values(&self) -> impl DoubleEndedIterator<Item = &Row> + Clone {
        self.iter().map(|(_, row)| row)
    }

    /// The changes that turn these rows into `other`.
    pub fn changes_to(&self, other: &Self) -> Vec<Change> {
        let mut changes = Vec::new();
        for (id, _) in self.not_shared_with(other).filter(|(id, _)| !other.contains_key(id)) {
            changes.push(Change::Delete(*id));
        }
        for (id, row) in other.not_shared_with(self).filter(|(id, row)| self.get(id) != Some(row)) {
            changes.push(Change::Put(*id, row.clone()));
        }
        changes
    }

    fn not_shared_with(&self, other: &Self) -> impl Iterator<Item = &(RowId, Row)> {
        let is_shared =
            |chunk: &Chunk| other.chunks.get(other.locate(chunk[0].0).0).is_some_and(|it| Rc::ptr_eq(it, chunk));
        self.chunks.iter().filter(move |chunk| !is_shared(chunk)).flat_map(|chunk| chunk.iter())
    }

    /// The chunk that has the id or would take it, and the place in that chunk.
    fn locate(&self, id: RowId) -> (usize, Result<usize, usize>) {
        let chunk = match self.chunks.back() {
            None => return (0, Err(0)),
            Some(last) if last[0].0 <= id => self.chunks.len() - 1,
            Some(_) => self.chunks.partition_point(|chunk| chunk[0].0 <= id).saturating_sub(1),
        };
        (chunk, self.chunks[chunk].binary_search_by_key(&id, |(id, _)| *id))
    }
}

impl PartialEq for Rows {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl fmt::Debug for Rows {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}

impl Extend<(RowId, Row)> for Rows {
    fn extend<I: IntoIterator<Item = (RowId, Row)>>(&mut self, rows: I) {
        rows.into_iter().for_each(|(id, row)| drop(self.insert(id, row)));
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    #[test]
    fn behaves_as_a_btree_map_and_knows_its_way_back_to_any_clone() {
        let mut random = fastrand::Rng::with_seed(1);
        let (mut ours, mut model, mut copies) = (Rows::new(), BTreeMap::new(), Vec::new());
        for step in 0..5000 {
            let id = RowId(step / 20 + random.u64(..40));
            let row = Row::Queue(format!("queue://{}", random.u8(..3)).parse().unwrap());
            match random.u8(..20) {
                0..9 => assert_eq!(ours.insert(id, row.clone()), model.insert(id, row)),
                9 => copies.push((ours.clone(), model.clone())),
                _ => assert_eq!(ours.remove(&id), model.remove(&id)),
            }
            assert_eq!((ours.len(), ours.get(&id)), (model.len(), model.get(&id)));
            assert_eq!(ours.last_id(), model.keys().next_back().copied());
        }
        for (copy, model) in copies {
            ours.changes_to(&copy).into_iter().for_each(|change| change.apply_to(&mut ours));
            assert!(ours.iter().eq(&model) && copy.iter().eq(&model) && ours.changes_to(&copy).is_empty());
        }
    }
}
