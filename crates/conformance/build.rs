fn main() {
    // The suite's test embeds these folders, and cargo would not notice a new file in them.
    println!("cargo::rerun-if-changed=../../tests/conformance/cases");
    println!("cargo::rerun-if-changed=../../tests/conformance/departures");
}
