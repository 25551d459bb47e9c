//! Unary, binary and assignment operators. Constants are folded, as Java's typing depends on it.

use super::body::Body;
use super::types::{BOOLEAN, INT, Type};
use crate::arithmetic::{Operator, Primitive, Value};
use crate::diagnostic::Result;
use crate::image::Op;
use crate::syntax::tree::{Expr, ExprKind};
use crate::{Problem, Span, limits};

impl Body<'_> {
    /// Gives the jumps that are taken when the condition is `wanted`.
    pub fn jump_if(&mut self, condition: &Expr, wanted: bool) -> Result<Vec<usize>> {
        match &condition.kind {
            ExprKind::Unary("!", operand) => self.jump_if(operand, !wanted),
            ExprKind::Logical { deciding, operands } => self.jump_on_logical(*deciding, operands, wanted),
            _ => {
                let start = self.code.len();
                self.expect(condition, &BOOLEAN)?;
                let Some(Op::Push(known)) = self.constant_since(start) else {
                    return Ok(vec![self.jump(Op::JumpIf(wanted, 0))]);
                };
                self.code.pop();
                Ok(Vec::from_iter((known.is_true() == wanted).then(|| self.jump(Op::Jump(0)))))
            }
        }
    }

    fn jump_on_logical(&mut self, deciding: bool, operands: &[Expr], wanted: bool) -> Result<Vec<usize>> {
        let mut decided = Vec::new();
        for (index, operand) in operands.iter().enumerate() {
            if index + 1 == operands.len() && wanted != deciding {
                let jumps = self.jump_if(operand, wanted)?;
                self.land(&decided);
                return Ok(jumps);
            }
            decided.extend(self.jump_if(operand, deciding)?);
        }
        Ok(decided)
    }

    pub fn truth(&mut self, condition: &Expr) -> Result<Type> {
        let jumps = self.jump_if(condition, false)?;
        self.code.extend([Op::Push(true.into()), Op::Jump(2)]);
        self.land(&jumps);
        self.emit(Op::Push(false.into()));
        Ok(BOOLEAN)
    }

    pub fn unary(&mut self, symbol: &'static str, operand: &Expr) -> Result<Type> {
        let start = self.code.len();
        let of = self.value(operand, &Type::Any)?;
        let (operator, factor) = match symbol {
            "~" => (Operator::Xor, -1),
            "-" => (Operator::Multiply, -1),
            _ => (Operator::Multiply, 1),
        };
        let refusal = Problem::BadOperands { operator: symbol, types: self.compiler.show(&of) };
        self.with_int(start, &of, operator, factor, operand.span).map_err(|_| refusal.at(operand.span))
    }

    fn with_int(&mut self, start: usize, left: &Type, operator: Operator, right: i32, span: Span) -> Result<Type> {
        self.operate(start, left, operator, (vec![Op::Push(Value::Int(right))], INT), span)
    }

    /// The left operand has been evaluated by the code from `start` on.
    pub fn binary(&mut self, start: usize, left: &Type, operator: Operator, right: &Expr) -> Result<Type> {
        let operand = self.detached(right)?;
        self.operate(start, left, operator, operand, right.span)
    }

    /// Compiles an expression, but keeps its code apart.
    pub fn detached(&mut self, expression: &Expr) -> Result<(Vec<Op>, Type)> {
        let start = self.code.len();
        let of = self.value(expression, &Type::Any)?;
        Ok((self.code.split_off(start), of))
    }

    fn operate(
        &mut self,
        start: usize,
        left: &Type,
        operator: Operator,
        (code, right): (Vec<Op>, Type),
        span: Span,
    ) -> Result<Type> {
        let string = Type::raw(self.compiler.string);
        let concatenates = operator == Operator::Add && [left, &right].iter().any(|it| it.class() == string.class());
        let Some([left_as, right_as]) =
            (if concatenates { Some([string.clone(), string]) } else { self.operand_types(left, operator, &right) })
        else {
            let types = self.compiler.show_all(&[left.clone(), right]);
            return Err(Problem::BadOperands { operator: operator.symbol(), types }.at(span));
        };
        self.prepare_operand(start, left, &left_as, span)?;
        let middle = self.code.len();
        self.code.extend(code);
        self.prepare_operand(middle, &right, &right_as, span)?;
        let folded = match self.code[start..] {
            [Op::Push(left), Op::Push(right)] if !concatenates => operator.apply(left, right).map(Op::Push),
            [Op::Text(left), Op::Text(right)] if concatenates => self.join_constants(left, right),
            _ => None,
        };
        if folded.is_some() {
            self.code.truncate(start);
        }
        self.emit(folded.unwrap_or(if concatenates { Op::Concatenate } else { Op::Binary(operator) }));
        Ok(if operator.compares() { BOOLEAN } else { left_as })
    }

    fn join_constants(&mut self, left: usize, right: usize) -> Option<Op> {
        let parts = [left, right].map(|index| &*self.compiler.text_list[index]);
        let joined = (parts[0].len() + parts[1].len() <= limits::FOLDED_CHARACTERS).then(|| parts.concat())?;
        Some(Op::Text(self.compiler.intern(&joined)))
    }

    fn prepare_operand(&mut self, start: usize, from: &Type, to: &Type, span: Span) -> Result<()> {
        match (to, from, self.constant_since(start)) {
            (Type::Class(..), Type::Primitive(of), Some(Op::Push(value))) => {
                self.code[start] = Op::Text(self.compiler.intern(&value.to_text(*of)));
            }
            (Type::Class(..), ..) => self.convert_to_string(from),
            (Type::Primitive(_), ..) => self.convert(from, to, span)?,
            _ => {}
        }
        self.fold_conversion(start);
        Ok(())
    }

    /// What the operands are converted to. References that are compared stay as they are.
    fn operand_types(&mut self, left: &Type, operator: Operator, right: &Type) -> Option<[Type; 2]> {
        use Operator::*;
        let is_equality = matches!(operator, Equal | NotEqual);
        if is_equality && left.is_reference() && right.is_reference() {
            return self.could_be(left, right).then_some([Type::Any, Type::Any]);
        }
        let unboxed = |of: &Type, other: &Type| self.compiler.unboxed(if *of == Type::Any { other } else { of });
        let (left, right) = (unboxed(left, right)?, unboxed(right, left)?);
        let promoted = |of: Primitive| Type::Primitive(of.max(Primitive::Int));
        let (is_bitwise, are_integral) =
            (matches!(operator, And | Or | Xor), left.is_integral() && right.is_integral());
        match operator {
            _ if left.min(right) == Primitive::Boolean => {
                (left == right && (is_equality || is_bitwise)).then_some([BOOLEAN, BOOLEAN])
            }
            ShiftLeft | ShiftRight | ShiftUnsigned => are_integral.then(|| [promoted(left), promoted(right)]),
            _ => (are_integral || !is_bitwise).then(|| [promoted(left.max(right)), promoted(left.max(right))]),
        }
    }

    pub fn assign(&mut self, target: &Expr, operator: Option<Operator>, value: &Expr) -> Result<Type> {
        let place = self.writable_place(target)?;
        if let Some(operator) = operator {
            let start = self.load_keeping_operands(&place);
            let result = self.binary(start, &place.of, operator, value)?;
            self.narrow_back(&result, &place.of, value.span)?;
        } else {
            self.expect(value, &place.of)?;
        }
        self.emit(Op::Tuck(place.operands()));
        self.store(&place);
        Ok(place.of)
    }

    pub fn increment(&mut self, target: &Expr, operator: Operator, gives_old: bool) -> Result<Type> {
        let place = self.writable_place(target)?;
        let (start, keep) = (self.load_keeping_operands(&place), Op::Tuck(place.operands()));
        if self.compiler.unboxed(&place.of).is_none() {
            let operator = if operator == Operator::Add { "++" } else { "--" };
            return Err(Problem::BadOperands { operator, types: self.compiler.show(&place.of) }.at(target.span));
        }
        self.code.extend(gives_old.then_some(keep));
        let result = self.with_int(start, &place.of, operator, 1, target.span)?;
        self.narrow_back(&result, &place.of, target.span)?;
        self.code.extend((!gives_old).then_some(keep));
        self.store(&place);
        Ok(place.of)
    }

    fn narrow_back(&mut self, result: &Type, to: &Type, span: Span) -> Result<()> {
        let plain = self.compiler.unboxed(to).map_or(to.clone(), Type::Primitive);
        if plain != *result {
            self.cast(result, &plain, span)?;
        }
        self.convert(&plain, to, span)
    }
}
