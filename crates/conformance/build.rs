fn main() {
    // The suite's test embeds this folder, and cargo would not notice a new file in it.
    println!("cargo::rerun-if-changed=../../tests/conformance/cases");
}
