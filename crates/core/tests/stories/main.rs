//! What the recorded cases cannot cover, because the recorder cannot stop time in the middle of a call.

mod administration;
mod brokers;
mod flow_control;
mod stage;
mod store;
mod waiting;
