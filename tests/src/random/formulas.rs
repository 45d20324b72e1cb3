//! Random formulas over the variables that are bound.

use solver_compiler::rules::{Kind, Type};

use super::types::{boolean, int, kind};
use super::{Generator, Holds, side_by_side};

fn is_number(ty: &Type) -> bool {
    kind(ty) == Some(Kind::Number)
}

impl Generator {
    pub(super) fn number_variable(&mut self) -> Option<String> {
        self.variable(|_, holds| matches!(holds, Holds::Terms(types) if types.len() == 1 && is_number(&types[0])))
    }

    /// The `n` of `^n`.
    pub(super) fn count(&mut self, depth: u8) -> String {
        match (self.rng.u8(..12), self.number_variable()) {
            (0, _) => "TWO".into(),
            (1..=4, Some(variable)) => variable,
            (5 | 6, _) => self.builtin(depth),
            (7, _) => format!("[{}]", self.number(depth)),
            (8, _) => format!("[({}) % 3]", self.number(depth)),
            _ => self.rng.u8(..4).to_string(),
        }
    }

    pub(super) fn number(&mut self, depth: u8) -> String {
        if self.chance(self.daring) {
            return self.variable(|_, holds| holds.is_ordered()).unwrap_or("TWO".into());
        }
        let inner = depth.saturating_sub(1);
        let choice = match self.rng.u8(..23) {
            0..=7 if depth > 0 => {
                let operator = ["+", "+", "-", "-", "*", "/", "%"][self.rng.usize(..7)];
                let text = format!("{} {operator} {}", self.number(inner), self.number(inner));
                Some(if self.chance(60) { format!("({text})") } else { text })
            }
            8 if depth > 0 => Some(format!("-({})", self.number(inner))),
            9..=11 if depth > 0 => self.call_giving(&int(), false, inner),
            12 if depth > 0 && self.chance(40) => self.role_call(true, 0),
            13..=15 => Some(self.builtin(depth)),
            16 => Some(self.rng.i8(-2..=4).to_string()),
            17 => Some(self.bound_type()).filter(is_number).map(|ty| self.literal_term(&ty)),
            18 => self.variable(|_, holds| *holds == Holds::Anything).map(|run| format!("<Len {run}>")),
            22 if self.chance(30) => Some(format!("({} * {})", self.number(0), 1i64 << 62)),
            19..=21 => self.part(is_number).map(|(text, _)| text),
            _ => None,
        };
        let length =
            |this: &mut Self| this.variable(|_, holds| !matches!(holds, Holds::Terms(types) if types.len() == 1));
        (choice.or_else(|| self.number_variable()).or_else(|| length(self).map(|run| format!("<Len {run}>"))))
            .unwrap_or_else(|| self.rng.u8(1..4).to_string())
    }

    fn builtin(&mut self, depth: u8) -> String {
        let (first, second) = (self.bound_type(), self.bound_type());
        let element = if is_number(&first) { first } else { second };
        let run = self.variable(|_, holds| matches!(holds, Holds::Run(ty) | Holds::RestOfBag(ty) if *ty == element));
        let run = match run {
            _ if self.chance(3 + self.daring) => self.anything(),
            Some(run) if self.chance(70) => run,
            _ if depth > 0 && self.chance(50) => self.run(&element, false, 1),
            _ if depth > 0 => self.runs(&element, false, depth - 1),
            _ => self.variable(|_, holds| *holds == Holds::one(&element)).unwrap_or_default(),
        };
        if let Some(last) = self.number_variable().filter(|_| self.chance(12)) {
            return format!("<{} [1..={last} % 4]>", if self.chance(50) { "Min" } else { "Max" });
        }
        match self.rng.u8(..if is_number(&element) { 13 } else { 4 }) {
            0 | 1 => format!("<Len {run}>"),
            2 | 3 => {
                let term = self.variable(|_, holds| *holds == Holds::one(&element)).filter(|_| self.chance(60));
                format!("<Count {}>", side_by_side([term.unwrap_or_else(|| self.literal_term(&element)), run]))
            }
            4 | 5 => format!("<Sum {run}>"),
            6 => format!("<Min {run}>"),
            7 => format!("<Max {run}>"),
            8 | 9 => format!("<Min {run} TWO>"),
            10 | 11 => format!("<Max 1 {run}>"),
            _ => format!("<Abs {}>", self.number_variable().unwrap_or("[-1]".into())),
        }
    }

    /// One term of any type. Parentheses would only group here, so a sequence goes through a call.
    fn operand(&mut self, ty: &Type, depth: u8) -> String {
        if let Some((part, _)) = self.part(|other| other == ty).filter(|_| self.chance(60)) {
            return part;
        }
        let term = self.term(ty, depth.saturating_sub(1));
        if term.starts_with('(') { format!("<Reverse {term}>") } else { term }
    }

    pub(super) fn truth(&mut self, depth: u8) -> String {
        let (inner, ty) = (depth.saturating_sub(1), self.bound_type());
        let choice = match self.rng.u8(..28) {
            0..=4 if depth > 0 => {
                let operator = ["&&", "&&", "||", "||", "||", "==", "!="][self.rng.usize(..7)];
                Some(format!("({}) {operator} ({})", self.truth(inner), self.truth(inner)))
            }
            5 if depth > 0 => Some(format!("!({})", self.truth(inner))),
            6..=9 => {
                let operator = if self.chance(40) { "==" } else { "!=" };
                Some(format!("{} {operator} {}", self.operand(&ty, depth), self.operand(&ty, depth)))
            }
            10..=14 => {
                let (domain, element) = self.domain(&ty, u64::MAX, inner);
                Some(format!("{} in {domain}", self.operand(&element, depth)))
            }
            15..=19 if self.may_loop(depth) => {
                let (name, has_test) = if self.chance(50) { ("all", true) } else { ("any", self.chance(75)) };
                let body =
                    |this: &mut Self| if has_test { format!(" => {}", this.truth(inner)) } else { String::new() };
                Some(format!("{name}({})", self.looping(&ty, depth, body)))
            }
            20 | 21 if depth > 0 => self.call_giving(&boolean(), false, inner),
            22 | 23 => self.part(|ty| *ty == boolean()).map(|(text, _)| text),
            _ => None,
        };
        choice.unwrap_or_else(|| {
            let operator = ["==", "!=", "<", "<=", ">", ">="][self.rng.usize(..6)];
            format!("{} {operator} {}", self.number(depth), self.number(inner))
        })
    }
}
