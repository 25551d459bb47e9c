use std::path::Path;
use std::process::Command;

const MANUAL: &str = include_str!("../../../docs/scenes.md");
const ENDLESS: &[u8] =
    br#"{"producers": [{"name": "P", "destination": "topic://t", "rate": 1000, "body": "\u001b[2J"}]}"#;

/// The exit code and all that was printed, for a scene in a file of this name.
fn run(file: &str, scene: &[u8], options: &[&str]) -> (i32, String) {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    std::fs::write(folder.join(file), scene).unwrap();
    let output = Command::new(env!("CARGO_BIN_EXE_glassmq"))
        .current_dir(folder)
        .args(["run", file])
        .args(options)
        .output()
        .unwrap();
    (output.status.code().unwrap(), String::from_utf8([output.stderr, output.stdout].concat()).unwrap())
}

fn block_after(opening: &str) -> &'static str {
    MANUAL.split(opening).nth(1).unwrap().split("```").next().unwrap()
}

#[test]
fn it_prints_what_the_manual_shows() {
    let expected = block_after("$ glassmq run orders.json").trim_start().replace('\r', "");
    assert_eq!(run("orders.json", block_after("```json").as_bytes(), &[]), (0, expected));
}

#[test]
fn it_prints_every_line_up_to_the_stated_time_with_bodies_as_text() {
    let (code, printed) = run("until.json", ENDLESS, &["--until", "3s"]);
    assert_eq!((code, printed.matches(r#""\u{1b}[2J""#).count()), (0, 3001));
    assert!(printed.contains("== Counters at 3.000s (still running)"));
}

#[test]
fn an_endless_scene_ends_by_itself() {
    let (code, printed) = run("endless.json", ENDLESS, &["--quiet"]);
    assert!(code == 0 && printed.starts_with("== Counters at 60.000s (still running)"), "{printed}");
}

#[test]
fn a_bad_file_is_refused_with_the_place_and_the_cause() {
    let expected = "glassmq: typo.json:2:2: there is no field \"queue\"; the nearest is \"queues\"\n";
    assert_eq!(run("typo.json", b"{\n \"queue\": []}", &[]), (2, expected.into()));
    let (code, printed) = run("utf16.json", b"\xff\xfe{\0}\0", &[]);
    assert!(code == 2 && printed.contains("save it as UTF-8"), "{printed}");
}

#[test]
fn an_idle_setting_and_a_refused_action_are_reported() {
    let scene = br#"{"consumers": [{"name": "C", "destination": "queue://q", "timeout": 5}], "script": [{"do": "delete", "on": "queue://q"}]}"#;
    let (_, printed) = run("idle.json", scene, &[]);
    assert!(printed.starts_with("glassmq: idle.json: warning: consumers/0/timeout has no effect"), "{printed}");
    assert!(printed.contains("at 0.000s the broker refused: JMSException"), "{printed}");
}

#[test]
fn it_runs_the_article_in_the_java_manual() {
    let manual = include_str!("../../../docs/java.md").replace('\r', "");
    let shown = manual.split("$ glassmq run article.md\n").nth(1).unwrap().split("```").next().unwrap();
    assert_eq!(run("article.md", manual.as_bytes(), &[]), (0, shown.into()));
    let (_, twice) = run("article.md", manual.as_bytes(), &["--order", "2,Sender,1", "--quiet"]);
    assert!(twice.ends_with("4         4  queue://greetings\n"), "{twice}");
}

#[test]
fn the_exit_code_tells_broken_java_from_java_that_fails() {
    let class = |body: &str| format!("class A {{ public static void main(String[] args) {{ {body} }} }}");
    let broken = run("Broken.java", class("int a = b;").as_bytes(), &[]);
    assert_eq!(broken, (2, "glassmq: Broken.java:1:60: there is no variable or class called b\n".into()));
    let (code, printed) = run("Fails.java", class("throw new Error(args[0]);").as_bytes(), &["--", "why"]);
    assert!(code == 1 && printed.contains("java.lang.Error: why\n   0.000s  \tat A.main(A.java:1)"), "{printed}");
}
