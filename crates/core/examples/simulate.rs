//! Runs the simulation of `tests/simulation` on many seeds, or shows the trace of one.

#[path = "../tests/simulation/world/mod.rs"]
mod world;

use std::process::ExitCode;

use clap::Parser;

use world::try_seed;

/// Run random clients and faults on the engine, and check that it keeps its promises.
#[derive(Parser)]
#[command(name = "cargo xtask simulate")]
struct Arguments {
    /// How many seeds
    #[arg(long, default_value_t = 10_000, value_name = "COUNT")]
    seeds: u64,
    /// The first seed
    #[arg(long, default_value_t = 0, value_name = "SEED")]
    from: u64,
    /// Run only this seed, and print its trace
    #[arg(long, conflicts_with_all = ["seeds", "from"])]
    seed: Option<u64>,
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let (from, count) = arguments.seed.map_or((arguments.from, arguments.seeds), |seed| (seed, 1));
    let (mut failed, mut confirmed, mut faults) = (0, 0, 0);
    for seed in (0..count).map(|offset| from.wrapping_add(offset)) {
        match try_seed(seed, &mut |line| arguments.seed.iter().for_each(|_| println!("{line}"))) {
            Ok(tally) => (confirmed, faults) = (confirmed + tally.confirmed, faults + tally.faults),
            Err(failure) => {
                failed += 1;
                println!("seed {seed}: {failure}");
            }
        }
    }
    println!(
        "{} seeds passed, with {confirmed} confirmed messages and {faults} faults; {failed} failed",
        count - failed
    );
    if failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
