//! Every recorded case, natively and in the browser.

use include_dir::{Dir, File, include_dir};
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

#[cfg(target_arch = "wasm32")]
wasm_bindgen_test::wasm_bindgen_test_configure!(run_in_browser);

static CASES: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../tests/conformance/cases");
static DEPARTURES: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../tests/conformance/departures");

fn files_in(folder: &'static Dir) -> Vec<&'static File<'static>> {
    folder.files().chain(folder.dirs().flat_map(files_in)).collect()
}

#[test]
fn every_case_gives_what_activemq_gave() {
    let files = files_in(&CASES);
    assert!(!files.is_empty());
    let failures: Vec<_> = files
        .iter()
        .filter_map(|file| {
            let failure = glassmq_conformance::check(file.contents_utf8().expect("cases are UTF-8")).err()?;
            Some(format!("{}:{failure}", file.path().display()))
        })
        .collect();
    assert!(failures.is_empty(), "{} of {} cases fail:\n{}", failures.len(), files.len(), failures.join("\n"));
}

#[test]
fn every_departure_is_real_and_is_listed() {
    let manual = include_str!("../../../docs/fidelity.md");
    for file in files_in(&DEPARTURES) {
        let name = file.path().file_stem().and_then(|stem| stem.to_str()).expect("a name");
        let failure = glassmq_conformance::check(file.contents_utf8().expect("cases are UTF-8")).expect_err(name);
        assert!(matches!(failure.problem, glassmq_conformance::Problem::Differs { .. }), "{name}:{failure}");
        assert!(manual.contains(&format!("`{name}`")), "{name} is not in docs/fidelity.md");
    }
}
