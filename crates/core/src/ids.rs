//! Names for the things an engine owns. They count up from 1 and are never used twice.

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident($number:ty);)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub $number);
    )*};
}

ids! {
    ConnectionId(u32);
    SessionId(u32);
    ProducerId(u32);
    /// A consumer or a queue browser.
    ConsumerId(u32);
    /// A call that has not returned yet.
    CallId(u64);
    /// The number of a message. Its copies on other destinations, and its dead letter, keep it.
    MessageId(u64);
    /// Loosely aligned, which saves each held message 8 bytes.
    #[repr(Rust, packed(4))]
    RowId(u64);
}

/// A broker's place in the group that shares the store, from 0.
pub type BrokerIndex = usize;
