#[path = "src/digests.rs"]
mod digests;

fn main() -> std::io::Result<()> {
    // Cargo runs this again whenever it has been rebuilt, so after any change to the core or the simulation.
    println!("cargo::rerun-if-changed=build.rs");
    let folder = std::path::PathBuf::from(std::env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    std::fs::write(folder.join("native.txt"), digests::digests())
}
