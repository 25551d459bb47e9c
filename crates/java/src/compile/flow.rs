//! Follows the paths through compiled code, for Java's rules on `return` and on unassigned variables.

use crate::image::Op;

pub fn can_reach_the_end(code: &[Op]) -> bool {
    reached(code, None)[code.len()]
}

pub fn reads_before_writing(code: &[Op], slot: usize) -> bool {
    code.iter().zip(reached(code, Some(Op::Store(slot)))).any(|(op, is_reached)| is_reached && *op == Op::Load(slot))
}

/// The positions that control can come to from the first, without passing `barrier`.
fn reached(code: &[Op], barrier: Option<Op>) -> Vec<bool> {
    let mut reached = vec![false; code.len() + 1];
    let mut next = vec![0];
    // The `finally` blocks that can run to their end, and where to go on from those not known to, by first position.
    let (mut completed, mut waiting) = (Vec::new(), Vec::new());
    while let Some(position) = next.pop() {
        if position > code.len() || std::mem::replace(&mut reached[position], true) {
            continue;
        }
        let target = |offset| position.wrapping_add_signed(offset);
        match code.get(position).copied().filter(|&op| Some(op) != barrier) {
            None | Some(Op::Return | Op::Throw) => {}
            Some(Op::Jump(offset)) => next.push(target(offset)),
            Some(Op::JumpIf(_, offset) | Op::Try(offset)) => next.extend([target(offset), position + 1]),
            Some(Op::EnterFinally(offset)) if !completed.contains(&Some(target(offset))) => {
                waiting.push((Some(target(offset)), position + 1));
                next.push(target(offset));
            }
            Some(Op::LeaveFinally(slot)) => {
                let first = code[..position].iter().rposition(|op| *op == Op::Store(slot));
                next.extend(waiting.iter().filter(|it| it.0 == first).map(|it| it.1));
                completed.push(first);
            }
            Some(_) => next.push(position + 1),
        }
    }
    reached
}
