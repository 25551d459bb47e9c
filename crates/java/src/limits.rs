//! Every limit on a program.

/// A pasted text, or all the sources of one program.
pub const SOURCE_BYTES: usize = 1 << 20;
/// Blocks, expressions, types and superclasses inside one another. The compiler recurses, on wasm's small stack.
pub const NESTING: usize = 100;
/// The programs, and the listings, of one paste.
pub const PROGRAMS: usize = 200;
/// The classes and lambdas of one program.
pub const CLASSES: usize = 2000;
/// The variables in scope at once, and the members of one class.
pub const MEMBERS: usize = 2000;
/// Calls in progress on one thread. One more throws `StackOverflowError`.
pub const CALL_DEPTH: usize = 10_000;
/// What a program's reachable objects may take. A field or an array element counts as 16 bytes, a character as 2.
pub const HEAP_BYTES: usize = 128 << 20;
pub const THREADS: usize = 1000;
/// A program's open connections, sessions, producers and consumers.
pub const RESOURCES: usize = 5000;
/// The instructions that a program may run without ever leaving the processor idle.
pub const STEPS: u64 = 500_000_000;
/// A console keeps at least this many of its latest lines.
pub const CONSOLE_LINES: usize = 10_000;
/// A console line is cut off after this many bytes.
pub const LINE_BYTES: usize = 8192;
/// String constants are joined at compile time up to this length, and at run time beyond it.
pub(crate) const FOLDED_CHARACTERS: usize = 256;
