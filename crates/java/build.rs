//! Strips comments and spaces from the Java library, which ships in the wasm. Lines keep their numbers.

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=library");
    let target = env::var_os("OUT_DIR").expect("cargo sets it");
    for entry in fs::read_dir("library")? {
        let entry = entry?;
        let lines: Vec<_> = fs::read_to_string(entry.path())?.lines().map(strip).collect();
        fs::write(Path::new(&target).join(entry.file_name()), lines.join("\n"))?;
    }
    Ok(())
}

fn strip(line: &str) -> String {
    let is_word = |character: char| character.is_alphanumeric() || "_$".contains(character);
    let (mut kept, mut quote, mut rest) = (String::new(), None, line.trim().chars().peekable());
    while let Some(character) = rest.next() {
        let (before, after) = (kept.chars().next_back().unwrap_or(' '), rest.peek().copied().unwrap_or(' '));
        match character {
            '/' if quote.is_none() && after == '/' => break,
            ' ' if quote.is_none() && !(is_word(before) && is_word(after) || before == after) => continue,
            '"' | '\'' if quote.is_none_or(|open| open == character) => quote = quote.xor(Some(character)),
            _ => {}
        }
        kept.push(character);
        kept.extend(rest.next_if(|_| character == '\\'));
    }
    kept
}
