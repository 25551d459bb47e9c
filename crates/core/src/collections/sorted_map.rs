use std::collections::VecDeque;
use std::ops::{Index, IndexMut};

/// A map for keys that mostly arrive in order and leave oldest first, or that are few.
/// It compiles to far less code than a `BTreeMap`, which matters with a dozen kinds of them.
#[derive(Clone)]
pub(crate) struct SortedMap<K, V>(VecDeque<(K, V)>);

impl<K, V> Default for SortedMap<K, V> {
    fn default() -> Self {
        Self(VecDeque::new())
    }
}

impl<K: Ord, V> SortedMap<K, V> {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn contains(&self, key: &K) -> bool {
        self.position(key).is_ok()
    }

    pub fn get(&self, key: &K) -> Option<&V> {
        self.position(key).ok().map(|index| &self.0[index].1)
    }

    pub fn get_mut(&mut self, key: &K) -> Option<&mut V> {
        self.position(key).ok().map(|index| &mut self.0[index].1)
    }

    pub fn insert(&mut self, key: K, value: V) {
        match self.position(&key) {
            Ok(index) => self.0[index].1 = value,
            Err(index) => self.0.insert(index, (key, value)),
        }
    }

    pub fn get_or_default(&mut self, key: K) -> &mut V
    where
        V: Default,
    {
        let index = self.position(&key).unwrap_or_else(|index| {
            self.0.insert(index, (key, V::default()));
            index
        });
        &mut self.0[index].1
    }

    pub fn remove(&mut self, key: &K) -> Option<V> {
        self.0.remove(self.position(key).ok()?).map(|(_, value)| value)
    }

    pub fn pop_first(&mut self) -> Option<(K, V)> {
        self.0.pop_front()
    }

    pub fn retain(&mut self, mut keep: impl FnMut(&K, &V) -> bool) {
        self.0.retain(|(key, value)| keep(key, value));
    }

    pub fn iter(&self) -> impl Iterator<Item = (&K, &V)> {
        self.0.iter().map(|(key, value)| (key, value))
    }

    pub fn iter_from(&self, first: &K) -> impl Iterator<Item = (&K, &V)> {
        let (Ok(index) | Err(index)) = self.position(first);
        self.0.range(index..).map(|(key, value)| (key, value))
    }

    pub fn values(&self) -> impl Iterator<Item = &V> {
        self.0.iter().map(|(_, value)| value)
    }

    /// Copies of the matching keys, for a caller that goes on to change the map.
    pub fn keys_where(&self, mut matches: impl FnMut(&K, &V) -> bool) -> Vec<K>
    where
        K: Clone,
    {
        self.iter().filter(|(key, value)| matches(key, value)).map(|(key, _)| key.clone()).collect()
    }

    fn position(&self, key: &K) -> Result<usize, usize> {
        match (self.0.front(), self.0.back()) {
            (Some((first, _)), _) if first == key => Ok(0),
            (_, Some((last, _))) if last < key => Err(self.0.len()),
            _ => self.0.binary_search_by(|(candidate, _)| candidate.cmp(key)),
        }
    }
}

impl<K: Ord, V> Index<&K> for SortedMap<K, V> {
    type Output = V;

    fn index(&self, key: &K) -> &V {
        self.get(key).expect("a live id")
    }
}

impl<K: Ord, V> IndexMut<&K> for SortedMap<K, V> {
    fn index_mut(&mut self, key: &K) -> &mut V {
        self.get_mut(key).expect("a live id")
    }
}
