use std::cell::Cell;
use std::ops::{Index, IndexMut};

/// A map for keys that mostly arrive in order and leave oldest first, or that are few.
/// It compiles to far less code than a `BTreeMap`, which matters with a dozen kinds of them.
#[derive(Clone)]
pub(crate) struct SortedMap<K, V> {
    /// The first `gap` are empty, so that the oldest entry can leave without the rest moving.
    slots: Vec<Option<(K, V)>>,
    gap: usize,
    /// Where the last search ended. The next is mostly for the same key, or for the one after it.
    hint: Cell<usize>,
}

impl<K, V> Default for SortedMap<K, V> {
    fn default() -> Self {
        Self { slots: Vec::new(), gap: 0, hint: Cell::new(0) }
    }
}

impl<K: Ord, V> SortedMap<K, V> {
    pub fn len(&self) -> usize {
        self.slots.len() - self.gap
    }

    #[inline]
    pub fn contains(&self, key: &K) -> bool {
        self.get(key).is_some()
    }

    #[inline]
    pub fn get(&self, key: &K) -> Option<&V> {
        let hinted = self.value_at(self.hint.get(), key);
        hinted.or_else(|| self.value_at(self.search(key).ok()?, key))
    }

    #[inline]
    pub fn get_mut(&mut self, key: &K) -> Option<&mut V> {
        let hint = self.hint.get();
        if self.value_at(hint, key).is_some() { self.value_mut(hint) } else { self.search_mut(key) }
    }

    pub fn insert(&mut self, key: K, value: V) {
        match self.search(&key) {
            Ok(index) => self.slots[index] = Some((key, value)),
            Err(index) => self.slots.insert(index, Some((key, value))),
        }
    }

    pub fn get_or_default(&mut self, key: K) -> &mut V
    where
        V: Default,
    {
        let index = self.position(&key).unwrap_or_else(|index| {
            self.slots.insert(index, Some((key, V::default())));
            index
        });
        self.value_mut(index).expect("a slot past the gap")
    }

    pub fn remove(&mut self, key: &K) -> Option<V> {
        self.remove_at(self.position(key).ok()?).map(|(_, value)| value)
    }

    pub fn pop_first(&mut self) -> Option<(K, V)> {
        self.remove_at(self.gap)
    }

    pub fn retain(&mut self, mut keep: impl FnMut(&K, &V) -> bool) {
        self.slots.retain(|slot| slot.as_ref().is_some_and(|(key, value)| keep(key, value)));
        self.gap = 0;
    }

    pub fn iter(&self) -> impl Iterator<Item = (&K, &V)> {
        self.iter_at(self.gap)
    }

    pub fn iter_from(&self, first: &K) -> impl Iterator<Item = (&K, &V)> {
        let (Ok(index) | Err(index)) = self.search(first);
        self.iter_at(index)
    }

    pub fn values(&self) -> impl Iterator<Item = &V> {
        self.iter().map(|(_, value)| value)
    }

    /// Copies of the matching keys, for a caller that goes on to change the map.
    pub fn keys_where(&self, mut matches: impl FnMut(&K, &V) -> bool) -> Vec<K>
    where
        K: Clone,
    {
        let mut keys = Vec::new();
        self.iter().filter(|(key, value)| matches(key, value)).for_each(|(key, _)| keys.push(key.clone()));
        keys
    }

    fn iter_at(&self, index: usize) -> impl Iterator<Item = (&K, &V)> {
        self.slots[index..].iter().filter_map(|slot| slot.as_ref().map(|(key, value)| (key, value)))
    }

    #[inline]
    fn remove_at(&mut self, index: usize) -> Option<(K, V)> {
        let entry = self.slots.get_mut(index)?.take();
        if index == self.gap {
            self.gap += 1;
        } else {
            self.slots.remove(index);
        }
        if self.gap == self.slots.len() {
            self.slots.clear();
            self.gap = 0;
        } else if 2 * self.gap > self.slots.len() {
            self.close_gap();
        }
        entry
    }

    #[cold]
    fn close_gap(&mut self) {
        self.retain(|_, _| true);
    }

    #[inline]
    fn value_at(&self, index: usize, key: &K) -> Option<&V> {
        self.slots.get(index)?.as_ref().filter(|(candidate, _)| candidate == key).map(|(_, value)| value)
    }

    #[inline]
    fn value_mut(&mut self, index: usize) -> Option<&mut V> {
        self.slots.get_mut(index)?.as_mut().map(|(_, value)| value)
    }

    #[inline]
    fn position(&self, key: &K) -> Result<usize, usize> {
        let hint = self.hint.get();
        self.value_at(hint, key).map_or_else(|| self.search(key), |_| Ok(hint))
    }

    #[inline(never)]
    fn search_mut(&mut self, key: &K) -> Option<&mut V> {
        self.value_mut(self.search(key).ok()?)
    }

    #[inline(never)]
    fn search(&self, key: &K) -> Result<usize, usize> {
        let compare = |slot: &Option<(K, V)>| slot.as_ref().map(|(candidate, _)| candidate).cmp(&Some(key));
        let next = self.hint.get() + 1;
        let found = match () {
            () if self.value_at(next, key).is_some() => Ok(next),
            () if self.value_at(self.gap, key).is_some() => Ok(self.gap),
            () if self.slots.last().is_none_or(|last| compare(last).is_lt()) => Err(self.slots.len()),
            () => self.slots.binary_search_by(compare),
        };
        let (Ok(index) | Err(index)) = found;
        self.hint.set(index);
        found
    }
}

impl<K: Ord, V> Index<&K> for SortedMap<K, V> {
    type Output = V;

    #[inline]
    fn index(&self, key: &K) -> &V {
        self.get(key).unwrap_or_else(|| dead_id())
    }
}

impl<K: Ord, V> IndexMut<&K> for SortedMap<K, V> {
    #[inline]
    fn index_mut(&mut self, key: &K) -> &mut V {
        self.get_mut(key).unwrap_or_else(|| dead_id())
    }
}

#[cold]
#[inline(never)]
fn dead_id() -> ! {
    panic!("expected a live id")
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    #[test]
    fn behaves_as_a_btree_map() {
        let mut random = fastrand::Rng::with_seed(1);
        let (mut ours, mut model) = (SortedMap::default(), BTreeMap::new());
        for step in 0..20_000u32 {
            let key = step / 50 + random.u32(..20);
            match random.u8(..20) {
                0..7 => _ = (ours.insert(key, step), model.insert(key, step)),
                7..9 => assert_eq!(ours.get_or_default(key), model.entry(key).or_default()),
                9..12 => assert_eq!(ours.remove(&key), model.remove(&key)),
                12..15 => assert_eq!(ours.pop_first(), model.pop_first()),
                15 => _ = (ours.retain(|it, _| it % 7 != 0), model.retain(|it, _| it % 7 != 0)),
                _ => assert_eq!(ours.get_mut(&key), model.get_mut(&key)),
            }
            assert_eq!((ours.len(), ours.get(&key)), (model.len(), model.get(&key)));
            assert!(ours.iter().eq(&model) && ours.iter_from(&key).eq(model.range(key..)));
        }
    }
}
