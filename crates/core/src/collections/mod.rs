//! Small containers with a fixed order, so that no result depends on a hash.

mod audit;
mod lanes;
mod line;
mod sorted_map;

pub(crate) use audit::Audit;
pub(crate) use lanes::Lanes;
pub(crate) use sorted_map::SortedMap;

/// `VecDeque::remove`, without its cost for the first item, which is the usual one.
#[inline]
pub(crate) fn remove_at<T>(line: &mut std::collections::VecDeque<T>, index: usize) -> Option<T> {
    if index == 0 { line.pop_front() } else { line.remove(index) }
}
