//! What broken and unsupported code is told.

mod support;

use glassmq_java::{Limit, Problem, Source, compile, limits};
use support::*;

fn complaints(source: Source) -> Vec<String> {
    compile(&[source], None)
        .err()
        .unwrap_or_default()
        .iter()
        .map(|it| it.to_string().replace("Main.java:", ""))
        .collect()
}

#[test]
fn a_mistake_in_a_method_is_placed_and_named() {
    for (body, expected) in [
        ("int 数 = 1\nint b;", "2:10: expected `;`, but found `int`"),
        ("f(1，2);", "2:4: `，` (U+FF0C) is not Java outside strings and comments"),
        ("String s = \"open;", "2:12: the closing quote is missing"),
        ("/* open", "2:1: this comment has no `*/`"),
        ("int a = 2147483648;", "2:9: 2147483648 is malformed, or too large for its type"),
        ("if (true) {", "3:4: expected `}`, but the source ends"),
        ("1 + 2;", "2:1: this is a value, not a statement"),
        ("int a = 1L;", "2:9: long cannot be converted to int"),
        ("TextMessage m = new ActiveMQMessage();", "2:17: Message cannot be converted to TextMessage"),
        ("boolean b = 1 && true;", "2:13: int cannot be converted to boolean"),
        ("int a = \"x\" * 2;", "2:15: `*` cannot be applied to String, int"),
        ("sesion.close();", "2:1: there is no variable or class called sesion"),
        ("Ordr order;", "2:1: Ordr is misspelt, not supported, or a class of yours that was not pasted"),
        ("\"s\".lenght();", "2:5: String.lenght is misspelt or not supported"),
        ("\"s\".charAt(\"0\");", "2:5: charAt cannot be called with (String)"),
        ("main2();", "2:1: Main has no method main2"),
        ("int a; int a;", "2:12: a is already defined"),
        ("int a; if (args.length > 0) a = 1; a++;", "2:5: a might be read before it has a value"),
        ("final int a = 1; a = 2;", "2:18: a is final, so it cannot be assigned to"),
        ("int a = 0; Runnable r = () -> a++;", "2:31: a lambda or inner class uses a, so it must not change"),
        ("int a = 0; a++; new Object() { int b = a; };", "2:40: a lambda or inner class uses a, so it must not change"),
        ("break;", "2:1: `break` cannot be used like this here"),
        ("toString();", "2:1: toString belongs to an object, but this code is static"),
        ("new Runnable();", "2:1: Runnable is abstract"),
        ("new MessageListener() {};", "2:5: Main.1 must implement onMessage(Message)"),
        ("class A { int f() { if (true) return 1; } }", "2:41: a value must be returned here"),
        ("class A extends A {}", "2:17: A cannot be extended or implemented here"),
        ("Object o = () -> {};", "2:12: this does not fit where Object is expected"),
        ("new java.net.Socket(\"h\", 1);", "2:5: java.net.Socket is not supported"),
        ("JmsTemplate template;", "2:1: Spring's JmsTemplate is not supported"),
        ("Vm.halt(1);", "2:1: Vm is misspelt, not supported, or a class of yours that was not pasted"),
    ] {
        assert_eq!(complaints(main_with(body)), [expected], "{body}");
    }
}

#[test]
fn another_library_is_never_taken_for_jms() {
    for (import, expected) in [
        ("java.sql.Connection", "java.sql.Connection is not supported"),
        ("com.rabbitmq.client.Connection", "RabbitMQ's Connection is not supported"),
        ("com.rabbitmq.client.*", "RabbitMQ's Connection is not supported"),
        ("com.acme.Connection", "com.acme.Connection is not supported; if it is yours, paste it too"),
    ] {
        let text = format!("import {import};{}", main_with("Connection connection = null;").text);
        assert_eq!(complaints(Source::new("Main.java", &text)), [format!("2:1: {expected}")]);
    }
}

#[test]
fn code_that_cannot_run_may_be_unsupported_but_not_wrong() {
    let unused = |body: &str| complaints(main_with(&format!("class Unused {{ void f() {{ {body} }} }}")));
    assert_eq!(unused("new java.io.File(\"x\");"), [""; 0]);
    assert_eq!(unused("int a = \"x\";"), ["2:35: String cannot be converted to int"]);
}

/// Optimised, it runs on half of wasm's stack. A debug build's frames are several times larger.
#[test]
fn nesting_is_refused_before_the_stack_is_full() {
    let shapes = [
        ("int a = ", "(", "1", ")", ";"),
        ("int a = ", "Math.abs(", "1", ")", ";"),
        ("int a = ", "- ", "1", "", ";"),
        ("int a = ", "true ? 1 : ", "1", "", ";"),
        ("\"s\"", "", "", ".trim()", ";"),
        ("", "{", "", "}", ""),
        ("", "try {", "", "} finally {}", ""),
        ("", "new Thread(() -> {", "", "});", ""),
        ("", "new Object() { void f() {", "", "} };", ""),
        ("", "List<", "String", ">", " a;"),
    ];
    let check = move || {
        for (before, open, middle, close, after) in shapes {
            let nest =
                |depth| main_with(&format!("{before}{}{middle}{}{after}", open.repeat(depth), close.repeat(depth)));
            let deepest = (1..=limits::NESTING).rev().find(|&depth| compile(&[nest(depth)], None).is_ok());
            assert!(deepest >= Some(20), "{open}{close}");
            let errors = compile(&[nest(20_000)], None).err().unwrap();
            assert_eq!(errors[0].problem, Problem::TooLarge(Limit::Nesting), "{open}{close}");
        }
    };
    std::thread::Builder::new()
        .stack_size(if cfg!(debug_assertions) { 4 << 20 } else { 512 << 10 })
        .spawn(check)
        .unwrap()
        .join()
        .unwrap();
}

#[test]
fn long_code_is_not_deep() {
    let sum = format!("int a = args.length{};", " + 1".repeat(3000));
    let ladder = format!("if (a == 0) {{}}{} else System.out.println(a);", " else if (a == 1) {}".repeat(1000));
    assert_eq!(printed(&run(&[program(&(sum + &ladder))])), ["3000"]);
    let errors = compile(&[main_with(&" ".repeat(limits::SOURCE_BYTES))], None).err().unwrap();
    assert_eq!(errors[0].problem, Problem::TooLarge(Limit::SourceBytes));
}
