//! Small containers with a fixed order, so that no result depends on a hash.

mod audit;
mod lanes;
mod sorted_map;

pub(crate) use audit::Audit;
pub(crate) use lanes::Lanes;
pub(crate) use sorted_map::SortedMap;
