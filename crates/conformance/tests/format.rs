//! How a case is read, and what is said about a bad one.

use glassmq_conformance::{Failure, Problem, check};

const CASE: &str = "# A comment.
connect c
start c
session s c auto

producer p s queue:\"my 订单\"
consumer a s queue:\"my 订单\"
send p \"a => \\\"b\\\" c=d\\n\" @n=long:7
receive a show=@n,destination => \"a => \\\"b\\\" c=d\\n\" @n=long:7 destination=queue:\"my 订单\"
";

fn failure_of(last_line: &str) -> Failure {
    let failure = check(&format!("{CASE}{last_line}")).unwrap_err();
    assert_eq!(failure.line, 10);
    failure
}

#[test]
fn a_byte_order_mark_crlf_and_spare_spaces_change_nothing() {
    assert_eq!(check(CASE), Ok(()));
    assert_eq!(check(&format!("\u{feff}{}", CASE.replace('\n', " \r\n  "))), Ok(()));
}

#[test]
fn a_result_that_is_wrong_missing_or_spare_fails() {
    for (line, expected, actual) in [
        ("receive a => \"m2\"", Some("\"m2\""), Some("nothing")),
        ("commit s", None, Some("error IllegalStateException")),
        ("close a => nothing", Some("nothing"), None),
    ] {
        let problem = Problem::Differs { expected: expected.map(Into::into), actual: actual.map(Into::into) };
        assert_eq!(failure_of(line).problem, problem);
    }
}

#[test]
fn a_malformed_line_is_named_with_its_cause() {
    for (line, cause) in [
        ("recieve a", "there is no op recieve"),
        ("receive", "receive needs more arguments"),
        ("receive p", "no consumer is called p"),
        ("send p \"m1", "a string is not closed"),
        ("send p m1", "m1 is not a body; text goes in double quotes"),
        ("send p \"m1\" durable=true", "send has no option durable"),
        ("send p \"m1\" ttl=soon", "ttl must be a whole number within its range, not soon"),
        ("send p \"m1\" persistent=yes", "persistent must be one of true, false, not yes"),
        ("send p \"m1\" @n=byte:300", "byte:300 is not a value"),
        ("stats orders", "orders is not a destination such as queue:orders or topic:news"),
        ("connect c", "the name c is already in use"),
        ("broker scheduler=true", "broker lines must come first"),
    ] {
        assert_eq!(failure_of(line).problem, Problem::CannotRun(cause.into()));
    }
}

#[test]
fn a_case_without_calls_does_not_pass() {
    assert!(check("# Only a comment.\n").is_err());
}

#[test]
fn endless_redelivery_is_a_failure_and_not_a_hang() {
    let case = "connect c max-redeliveries=-1 initial-delay=0 delay=0\nstart c\nsession s c auto\n\
                consumer a s queue:q\nlisten a fail-on=\"m1\"\nproducer p s queue:q\nsend p \"m1\"";
    let failure = check(case).unwrap_err();
    assert_eq!((failure.line, failure.problem), (7, Problem::CannotRun("the engine does not settle".into())));
}
