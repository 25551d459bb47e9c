//! The most that a scene may ask for. docs/scenes.md lists them.

pub const CLIENTS: usize = 100;
/// Of queues, of topics, and of policies.
pub const DESTINATIONS: usize = 200;
/// Of one message's properties, and of its map entries.
pub const PROPERTIES: usize = 100;
pub const SCRIPT_STEPS: usize = 10_000;
/// Characters in a name or a destination.
pub const NAME: usize = 500;
/// Characters in a template, and in all the values of a list of properties.
pub const TEXT: usize = 100_000;
/// Messages for one Send, and repeats of one scheduled message.
pub const COUNT: u32 = 1_000_000;
/// How often one step of a script is done.
pub const TIMES: u32 = 1000;
/// Messages a second from one producer.
pub const RATE: f64 = 10_000.0;
pub const SLOWEST_RATE: f64 = 0.001;
/// Any time or delay: 365 days.
pub const MILLIS: u64 = 365 * 24 * 3_600_000;
/// The broker's memory limit, in bytes.
pub const MEMORY: usize = 512 << 20;
/// Prefetch and page size.
pub const WINDOW: u32 = 1_000_000;
/// Bytes in a scene file.
pub const FILE: usize = 4 << 20;
/// The multiplier of exponential back-off.
pub const BACKOFF: f64 = 1000.0;
/// Bytes that a forward's template may take from the body received.
pub const FORWARDED_BODY: usize = 100_000;
