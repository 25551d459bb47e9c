use std::path::{Path, PathBuf};
use std::process::Command;

const PASSING: &str =
    "# Passes.\nconnect c\nsession s c auto\nproducer p s queue:q\nsend p \"m1\"\nrows queue:q => \"m1\"\n";

/// A new folder with these files in it.
fn folder(name: &str, files: &[(&str, &[u8])]) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    _ = std::fs::remove_dir_all(&folder);
    std::fs::create_dir_all(folder.join("inner")).unwrap();
    files.iter().for_each(|(file, content)| std::fs::write(folder.join(file), content).unwrap());
    folder
}

/// The exit code, and all that was printed.
fn check(folder: &Path, arguments: &[&str]) -> (i32, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_glassmq")).current_dir(folder).arg("check").args(arguments).output();
    let output = output.unwrap();
    (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[test]
fn it_finds_the_cases_in_a_folder() {
    let case = PASSING.as_bytes();
    let folder = folder("passing", &[("a.case", case), ("inner/b.case", case), ("notes.txt", b"no case")]);
    assert_eq!(check(&folder, &["."]), (0, "2 passed, 0 failed\n".into()));
}

#[test]
fn a_failure_shows_its_place_and_both_results_and_the_rest_still_run() {
    let wrong = PASSING.replace("=> \"m1\"", "=> nothing");
    let files = [("wrong.case", wrong.as_bytes()), ("binary.case", b"\xff\xfe"), ("right.case", PASSING.as_bytes())];
    let report = "FAIL wrong.case:6: rows queue:q\n  expected: nothing\n  actual:   \"m1\"\n\
                  FAIL binary.case: stream did not contain valid UTF-8\n1 passed, 2 failed\n";
    assert_eq!(check(&folder("failing", &files), &files.map(|(name, _)| name)), (1, report.into()));
}

#[test]
fn a_path_without_cases_is_an_error() {
    let folder = folder("empty", &[]);
    assert_eq!(check(&folder, &["inner"]), (2, "glassmq: there is no .case file in inner\n".into()));
    let (code, message) = check(&folder, &["absent"]);
    assert!(code == 2 && message.contains("absent"), "{message}");
}

#[test]
fn events_follow_the_line_that_caused_them() {
    let (_, output) = check(&folder("events", &[("a.case", PASSING.as_bytes())]), &["--events", "a.case"]);
    assert!(output.contains("send p \"m1\"\n    #1 \"m1\" on queue://q, delivery 1: Sent("), "{output}");
}
