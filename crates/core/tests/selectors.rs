//! What the conformance cases cannot see of selectors: error positions, faults, explanations and limits.

use std::rc::Rc;

use fastrand::Rng;
use glassmq_core::selector::{Expected, Fault, MAX_DEPTH, MAX_LENGTH, Outcome, Problem, Selector};
use glassmq_core::{Destination, Draft, Envelope, Message, MessageId, Value};

fn message_with_text(text: &str) -> Envelope {
    let mut content = Draft::default();
    let others = [("n", Value::Int(1)), ("b", Value::Byte(1)), ("f", Value::Float(1.0)), ("yes", Value::Boolean(true))];
    for (name, value) in others.into_iter().chain([("s", Value::String(text.into()))]) {
        content.set_property(name, value).unwrap();
    }
    Envelope::new(Rc::new(Message {
        id: MessageId(7),
        content,
        destination: Destination::queue("q").unwrap(),
        original_destination: None,
        persistent: true,
        priority: 4,
        timestamp: 0,
        expiration: None,
        origin: None,
    }))
}

fn evaluate(source: &str) -> Result<bool, Fault> {
    Selector::parse(source).unwrap().evaluate(&message_with_text("x"))
}

fn random_text(rng: &mut Rng, pieces: &[&str], most: usize) -> String {
    (0..rng.usize(..=most)).map(|_| pieces[rng.usize(..pieces.len())]).collect()
}

#[test]
fn errors_name_the_character_and_the_cause() {
    let misspelt = |found: &str, meant: &str| Problem::Misspelt { found: found.into(), meant: meant.into() };
    for (source, position, problem) in [
        ("n == 1", 2, misspelt("==", "=")),
        ("n != 1", 2, misspelt("!=", "<>")),
        ("s = \"x\"", 4, misspelt("\"", "'")),
        ("s = ‘红’", 4, misspelt("‘", "'")),
        ("s = '红’", 6, misspelt("’", "'")),
        ("s = '红' OR （n = 1）", 11, misspelt("（", "(")),
        ("\u{feff}n = 1", 0, Problem::InvisibleCharacter('\u{feff}')),
        ("n\u{3000}= 1", 1, Problem::InvisibleCharacter('\u{3000}')),
        ("颜色 = 'x'", 0, Problem::NonAsciiName),
        ("a.b = 1", 1, Problem::UnexpectedCharacter('.')),
        ("s = 'x", 4, Problem::UnclosedString),
        ("n = 0x8000000000000000", 4, Problem::NumberTooLarge),
        ("n =", 3, Problem::Expected(Expected::Operand)),
        ("convert_string_expressions:n 1", 29, Problem::Expected(Expected::OperatorOrEnd)),
        ("(n = 1", 6, Problem::Expected(Expected::ClosingBracket)),
        ("n IN (1, 2)", 6, Problem::Expected(Expected::String)),
        ("yes AND n + 1", 8, Problem::NotACondition),
        ("s > 'a'", 4, Problem::NotOrderable),
        ("s = NULL", 4, Problem::EqualsNull),
        ("TRUE = 1", 7, Problem::BooleanEqualsOtherLiteral),
        ("'a' IN ('a')", 0, Problem::InNeedsProperty),
        ("s LIKE 'a' ESCAPE ''", 18, Problem::EscapeNotOneCharacter),
        ("UPPER(s) = 'X'", 0, Problem::UnknownFunction("UPPER".into())),
        ("INLIST(MAKELIST(1))", 0, Problem::InListArguments),
        ("yes OR xpath '/a'", 7, Problem::Unsupported("XPATH")),
        ("INLIST(SPLIT(s, ','), 'x')", 7, Problem::Unsupported("SPLIT")),
    ] {
        let error = Selector::parse(source).unwrap_err();
        assert_eq!((error.position, error.problem), (position, problem), "{source}");
    }
    assert_eq!(Selector::parse("n == 1").unwrap_err().to_string(), "at character 3: write = instead of ==");
    assert_eq!(Selector::parse_optional(" \r\n"), Ok(None));
}

#[test]
fn fails_where_activemq_throws_unless_that_part_is_skipped() {
    for (source, result) in [
        ("s * 2 = 2", Err(Fault::ArithmeticOnNonNumber)),
        ("1 + s = 2", Err(Fault::ArithmeticOnNonNumber)),
        ("-b = -1", Err(Fault::NegatedByteOrShort)),
        ("1.0 = f", Err(Fault::DoubleComparedWithFloat)),
        ("convert_string_expressions:yes = 'true'", Err(Fault::BooleanComparedWithString)),
        ("INLIST(MAKELIST(absent, 1), n)", Err(Fault::NullInList)),
        ("INLIST(MAKELIST(1, absent), n)", Ok(true)),
        ("yes OR -b = -1", Ok(true)),
        ("absent > -b", Ok(false)),
        ("absent = -b", Err(Fault::NegatedByteOrShort)),
        ("absent AND -b = -1", Ok(false)),
        ("NOT (absent AND -b = -1)", Err(Fault::NegatedByteOrShort)),
    ] {
        assert_eq!(evaluate(source), result, "{source}");
    }
}

#[test]
fn explains_each_sub_expression() {
    let source = "s = '红' OR (n + 1 > 1) OR absent";
    let steps = Selector::parse(source).unwrap().explain(&message_with_text("x"));
    let lines = steps.into_iter().map(|step| {
        let text: String = source.chars().take(step.span.end).skip(step.span.start).collect();
        match step.outcome {
            Outcome::Value(value) => format!("{} {text}: {value}", step.depth),
            other => format!("{} {text}: {other:?}", step.depth),
        }
    });
    let expected = [
        "0 s = '红' OR (n + 1 > 1) OR absent: true",
        "1 s = '红': false",
        "2 s: x",
        "2 '红': 红",
        "1 (n + 1 > 1): true",
        "2 n + 1: 2",
        "3 n: 1",
        "3 1: 1",
        "2 1: 1",
        "1 absent: Skipped",
    ];
    assert_eq!(lines.collect::<Vec<_>>(), expected);
}

#[test]
fn the_deepest_and_longest_selectors_fit_half_of_wasms_stack() {
    let check = || {
        let shapes = [("(", ")"), ("NOT ", ""), ("+", ""), ("", " = yes"), ("INLIST(MAKELIST(", "), yes)")];
        for (before, after) in shapes {
            let nest = |levels: usize| format!("{}yes{}", before.repeat(levels), after.repeat(levels));
            assert_eq!(evaluate(&nest(MAX_DEPTH - 1)), Ok(before != "NOT "));
            assert_eq!(Selector::parse(&nest(MAX_DEPTH)).unwrap_err().problem, Problem::TooDeep);
        }
        let sum = format!("{}1 > 0", "1 + ".repeat(10_000));
        assert_eq!(Selector::parse(&sum).unwrap_err().problem, Problem::TooDeep);
        let every_binding = "yes OR yes AND n = n > n + n * (".repeat(1000);
        assert_eq!(Selector::parse(&every_binding).unwrap_err().problem, Problem::TooDeep);
        assert_eq!(evaluate(&format!("{}n = 1", "n = 2 OR ".repeat(7000))), Ok(true));
        assert_eq!(evaluate(&format!("yes{}", " ".repeat(MAX_LENGTH - 3))), Ok(true));
        assert_eq!(Selector::parse(&"a".repeat(MAX_LENGTH + 1)).unwrap_err().problem, Problem::TooLong);
    };
    std::thread::Builder::new().stack_size(512 * 1024).spawn(check).unwrap().join().unwrap();
}

#[test]
fn any_text_is_refused_at_a_place_in_it_or_explained_as_it_is_evaluated() {
    let pieces = " n | s | b | f | yes | absent |1|0|9223372036854775808|.|e|x|'|'红'|(|)|,|=|<|>|+|-|*|/|%|\n|（| NOT \
        | AND | OR | IS | NULL | LIKE | ESCAPE | IN | BETWEEN |INLIST(MAKELIST(| n = | n > ";
    let pieces: Vec<_> = pieces.split('|').collect();
    let (mut rng, message, mut valid) = (Rng::with_seed(1), message_with_text("x"), 0);
    for _ in 0..50_000 {
        let source = random_text(&mut rng, &pieces, 7);
        let length = source.chars().count();
        match Selector::parse(&source) {
            Err(error) => assert!(error.position <= length, "{source}"),
            Ok(selector) => {
                let steps = selector.explain(&message);
                let explained = steps[0].outcome == Outcome::Value(Value::Boolean(true));
                assert_eq!(explained, selector.matches(&message), "{source}");
                assert!(steps.iter().all(|step| !step.span.is_empty() && step.span.end <= length), "{source}");
                valid += 1;
            }
        }
    }
    assert!(valid > 1000);
}

fn is_like(pattern: &[char], text: &[char]) -> bool {
    match pattern {
        [] => text.is_empty(),
        ['!', c @ ('!' | '%' | '_'), rest @ ..] => text.first() == Some(c) && is_like(rest, &text[1..]),
        ['%', rest @ ..] => (0..=text.len()).any(|skipped| is_like(rest, &text[skipped..])),
        [c, rest @ ..] => text.first().is_some_and(|first| *c == '_' || c == first) && is_like(rest, &text[1..]),
    }
}

#[test]
fn like_agrees_with_a_naive_matcher() {
    let mut rng = Rng::with_seed(2);
    let chars = |text: &str| text.chars().collect::<Vec<_>>();
    for _ in 0..20_000 {
        let [pattern, text] = [(); 2].map(|()| random_text(&mut rng, &["a", "a", "😀", "%", "%", "_", "!"], 6));
        let selector = Selector::parse(&format!("s LIKE '{pattern}' ESCAPE '!'")).unwrap();
        assert_eq!(
            selector.matches(&message_with_text(&text)),
            is_like(&chars(&pattern), &chars(&text)),
            "{pattern} {text}"
        );
    }
}

#[test]
fn like_finishes_where_backtracking_would_not() {
    let selector = Selector::parse(&format!("s LIKE '{}b'", "%a".repeat(50))).unwrap();
    assert!(!selector.matches(&message_with_text(&"a".repeat(10_000))));
}
