use std::hash::{DefaultHasher, Hasher};

#[path = "../../core/tests/simulation/world/mod.rs"]
mod world;

/// A line for each seed, with a digest of all its calls, faults and events.
pub fn digests() -> String {
    let digest = |seed| {
        let mut hasher = DefaultHasher::new();
        // Whether the run keeps its promises is for the core's own tests to say.
        _ = world::try_seed(seed, &mut |line| hasher.write(line.to_string().as_bytes()));
        format!("seed {seed}: {:016x}\n", hasher.finish())
    };
    (0..40).map(digest).collect()
}
