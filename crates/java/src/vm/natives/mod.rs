//! The library's `native` methods. Each is named `Class.method`, and reads its arguments by position.

mod jms;
mod letters;
mod objects;
mod system;
mod text;

use std::rc::Rc;

pub use jms::exception_for;

use super::interpret::{Interpreter, Outcome};
use crate::arithmetic::Value;

type Native = fn(&mut Interpreter) -> Outcome;
type Table = &'static [(&'static str, Native)];

const TABLES: [Table; 5] = [system::TABLE, objects::TABLE, text::TABLE, jms::TABLE, letters::TABLE];

pub fn find_native(name: &str) -> Option<usize> {
    let find =
        |(number, table): (usize, &Table)| Some(table.iter().position(|it| it.0 == name)? * TABLES.len() + number);
    TABLES.iter().enumerate().find_map(find)
}

impl Interpreter<'_> {
    /// A native that calls a Java method has that method's result for its own.
    pub fn call_native(&mut self, index: usize) -> Outcome<()> {
        let depth = self.thread.frames.len();
        let result = TABLES[index % TABLES.len()][index / TABLES.len()].1(self)?;
        if self.thread.frames.len() == depth {
            self.thread.stack.push(result);
        }
        Ok(())
    }

    /// The receiver, if there is one, is the first.
    fn argument(&self, index: usize) -> Value {
        self.thread.stack[self.thread.frames.last().map_or(0, |frame| frame.base) + index]
    }

    fn int(&self, index: usize) -> i32 {
        self.argument(index).int()
    }

    fn long(&self, index: usize) -> i64 {
        self.argument(index).long()
    }

    fn flag(&self, index: usize) -> bool {
        self.argument(index).is_true()
    }

    fn units(&self, index: usize) -> Outcome<Rc<[u16]>> {
        self.process.heap.text(self.argument(index)).cloned()
    }

    /// For a native that goes over all of them.
    fn all_units(&mut self, index: usize) -> Outcome<Rc<[u16]>> {
        self.units(index).inspect(|units| self.process.heap.handled_bytes += 2 * units.len())
    }

    fn string(&self, index: usize) -> Outcome<String> {
        self.process.heap.string(self.argument(index))
    }

    fn optional(&self, index: usize) -> Option<Rc<str>> {
        self.string(index).ok().map(Rc::from)
    }

    fn give(&mut self, text: &str) -> Outcome {
        Ok(self.process.new_string(text))
    }

    fn give_optional(&mut self, text: Option<&str>) -> Outcome {
        text.map_or(Ok(Value::Null), |text| self.give(text))
    }
}

/// The body of a native that returns nothing.
macro_rules! void {
    ($effect:expr) => {{
        _ = $effect;
        Ok(Value::Null)
    }};
}
use void;
