//! Articles, as people copy them from web pages.

mod support;

use glassmq_java::paste::{Paste, split};
use glassmq_java::{Problem, Source};
use support::*;

const GREETER: &str = r#"import java.util.*;

// Says hello
public class Greeter {
    // Where the broker is, see http://example.org/a;b
    static final String URL = "tcp://host:1"; // not a comment: "//"

    public static void main(String[] args) {
        //创建列表 list
        List<String> words = new ArrayList<>(); // start a new count
        int count = 0;
        // reset the counter
        count = 1;
        // words.add("never");
        // words.forEach(word -> {
        //     if (count > 0) {
        //         words.clear();
        //     }
        // });
        // All is set.
        words.clear();
        // note: twice, if needed
        for (int i = 0; i < 2; i++) {
            //添加
            words.add(URL + " " + i);
            // done
        }
        System.out.println(String.join(",", // the separator
            words) + " " + count);
    }
}
"#;
const GREETING: &str = "tcp://host:1 0,tcp://host:1 1 1";

fn paste(text: &str) -> Paste {
    split(&[Source::new("article", text)]).unwrap()
}

fn numbered(format: fn(usize, &str) -> String) -> String {
    GREETER.lines().enumerate().map(|(index, line)| format(index + 1, line) + "\n").collect()
}

#[test]
fn what_pages_and_editors_do_to_code_does_no_harm() {
    for text in [
        GREETER.to_string(),
        format!("\u{feff}{}", GREETER.replace('\n', "\r\n")),
        GREETER.replace('\n', "\r"),
        GREETER.replace(' ', "\u{a0}"),
        GREETER.replace("    ", "\u{3000}\u{200b}"),
        format!("# A public class that greets\n\nIt's short:\n\n```java\n{GREETER}```\n\nThat \"class Foo is all."),
        format!("代码如下：{}运行结果：", GREETER.trim()),
        numbered(|number, line| format!("{number:>3} {line}")),
        numbered(|number, line| format!("{number}{line}")),
        numbered(|number, line| format!("{number:02}.\t{line}\n")),
        numbered(|number, line| format!("{number} | {line}")),
        numbered(|number, line| format!("{number}\n{line}")),
        numbered(|number, _| number.to_string()) + GREETER,
    ] {
        assert_eq!(printed(&run_text(&text)), [GREETING], "{text}");
        assert_eq!(paste(&text).listings[0].repair, None);
    }
}

#[test]
fn a_collapsed_program_gets_its_lines_back() {
    let source = GREETER.replace(", see http://example.org/a;b", "");
    for collapsed in [source.split_whitespace().collect::<Vec<_>>().join(" "), source.replace('\n', "")] {
        let article = format!("Before.\n{collapsed}After it, call x.close();\nThe end.");
        assert_eq!(printed(&run_text(&article)), [GREETING]);
        let listing = &paste(&article).listings[0];
        let comments = &listing.repair.as_ref().unwrap().comments;
        assert_eq!(
            comments[3..7],
            ["//创建列表 list", "// start a new count", "// reset the counter", "// words.add(\"never\");"]
        );
        assert!(listing.source.text.contains("\n        count = 1;\n"), "{}", listing.source.text);
        assert!(listing.source.text.starts_with("import java.util.*;\n// Says hello"));
        assert_eq!(listing.lines, 2..3);
    }
}

#[test]
fn programs_may_share_a_name_and_each_gets_its_own_helpers() {
    let part = |package: &str| {
        format!(
            "The program:\npackage {package};\nclass App {{ public static void main(String[] a) {{ Helper.tell(); }} }}
            A fragment: try {{ session.commit(); }} catch (Exception e) {{ }}
            package {package};\nclass Helper {{ static void tell() {{ System.out.println(\"{package}\"); }} }}\n"
        )
    };
    let article = part("first")
        + &part("second")
        + "And: class Unused { this is broken }\n// class Old { void main() {} }\n/*\nclass Older { void main() {} }\n*/";
    assert_eq!(printed(&run_text(&article)), ["first", "second"]);
    assert!(paste(&article).programs.iter().all(|offer| offer.name == "App" && offer.sources.len() == 2));
}

#[test]
fn an_error_has_its_place_in_the_article_and_spares_the_other_programs() {
    let article = format!("One:\n\n例：class Broken {{ public static void main(String[] a) {{ int = 1; }}\n{GREETER}");
    let paste = paste(&article);
    assert_eq!(
        paste.programs[0].compile().err().unwrap()[0].to_string(),
        "article:3:56: expected a value, but found `int`"
    );
    assert_eq!(printed(&run(&[paste.programs[1].compile().ok().unwrap()])), [GREETING]);
}

#[test]
fn text_without_a_program_is_told_so() {
    let problem = |name, text| split(&[Source::new(name, text)]).unwrap_err().problem;
    assert_eq!(problem("article", "Only prose, and session.commit();"), Problem::NoMain);
    assert_eq!(problem("article", "class A { void f( }"), Problem::ExpectedType { found: "}".into() });
    assert_eq!(
        problem("A.java", "class A { } void f() {} }"),
        Problem::Expected { token: "class", found: "void".into() }
    );
}

#[test]
fn numbered_lines_in_a_text_block_stay() {
    let source = main_with("System.out.print(\"\"\"\n1 a\n2 b\n3 c\n\"\"\");");
    assert_eq!(printed(&run_text(&source.text)), ["1 a|2 b|3 c"]);
}
