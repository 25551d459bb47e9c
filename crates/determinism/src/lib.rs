//! A build script always runs natively. This crate's runs the core's simulation and leaves digests of the traces,
//! which the test compares with its own, on whichever target it was built for.
#![cfg(test)]

mod digests;

#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

#[cfg(target_arch = "wasm32")]
wasm_bindgen_test::wasm_bindgen_test_configure!(run_in_browser);

#[test]
fn a_seed_gives_the_trace_that_it_gave_natively() {
    assert_eq!(digests::digests(), include_str!(concat!(env!("OUT_DIR"), "/native.txt")));
}
