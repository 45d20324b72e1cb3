//! One function of the plan, and its statements.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote};
use solver_back::plan::{Budget, Exit, Label, Op, Opcode, Operand, Reg, Routine, RoutineId, Stack, Stmt};
use syn::Lifetime;

use super::expression::{Expression, zeros};
use super::{Code, value_type};

/// Expressions nest no deeper than this before they get a name.
const DEEPEST: usize = 4;

pub struct Body<'c, 'p> {
    pub code: &'c mut Code<'p>,
    pub routine: &'p Routine,
    /// What stands for each register: its name, or the expression that gives it.
    pub values: Vec<Option<Expression>>,
    /// How often each `Let` that is still to come is read, the next one last.
    reads: Vec<usize>,
    named: usize,
}

impl Code<'_> {
    pub(super) fn routine(&mut self, id: RoutineId) -> TokenStream {
        let (routine, name) = (&self.plan.routines[id], self.names[id].clone());
        let mut reads = Vec::new();
        count_reads(routine, &routine.body, &mut vec![0; routine.registers.len()], &mut reads);
        let mut body = Body { code: self, routine, values: vec![None; routine.registers.len()], reads, named: 0 };
        if routine.is_task {
            return body.task(&name);
        }
        let parameters: Vec<_> = routine.parameters.iter().map(|&reg| body.parameter(reg)).collect();
        let arguments: Vec<_> = routine.parameters.iter().map(|&reg| body.value(reg.into())).collect();
        let results = tuple(routine.results.iter().map(|&words| body.type_of(words)).collect());
        let (fuel, refuel) = match (routine.inner, routine.metered) {
            (true, _) => (quote! { fuel: &mut Fuel }, quote! {}),
            (false, true) => (quote! {}, quote! { let fuel = &mut Fuel::full(); }),
            (false, false) => (quote! {}, quote! {}),
        };
        let (summary, statements) = (format!(" {}", routine.summary), body.statements(&routine.body));
        // Moves share work only once they lie side by side in `successors`. A debug build would just gain a huge frame.
        let inline = if self.is_roomier[id] {
            quote! { inline(never) }
        } else if routine.inner || !self.inlines_moves || self.is_rare[id] {
            quote! { inline }
        } else {
            quote! { cfg_attr(not(debug_assertions), inline(always)) }
        };
        let signature = quote! { (#(#parameters,)* #fuel) -> Result<#results, Refusal> };
        let mut body = quote! { #refuel #statements };
        if let Some(roomier) = routine.roomier.map(|roomier| &self.names[roomier]) {
            body = quote! {
                #[#inline]
                const fn first_try #signature { #body }
                match first_try(#(#arguments),*) {
                    Err(refusal) if ops::is_outgrown(refusal) => #roomier(#(#arguments),*),
                    result => result,
                }
            };
        }
        quote! {
            #[doc = #summary]
            #[#inline]
            const fn #name #signature { #body }
        }
    }
}

/// Counts, from the end, the reads of each `Let`. The values that faults show are not read at run time.
fn count_reads(routine: &Routine, body: &[Stmt], counts: &mut [usize], reads: &mut Vec<usize>) {
    for stmt in body.iter().rev() {
        count_reads(routine, stmt.inside(), counts, reads);
        let times = match stmt {
            Stmt::Let(reg, op) => {
                let count = std::mem::take(&mut counts[reg.0]) + usize::from(routine.registers[*reg].mutable);
                reads.push(count);
                // A word of an array is spelt out at each read, so the array needs a name.
                count.min(1) * if op.code == Opcode::Word { 2 } else { 1 }
            }
            Stmt::Exit(Exit::Fault(..)) => 0,
            _ => 1,
        };
        for operand in stmt.operands() {
            if let Operand::Reg(reg) = operand {
                counts[reg.0] += times;
            }
        }
    }
}

fn tuple(parts: Vec<impl ToTokens>) -> TokenStream {
    if let [only] = &parts[..] {
        only.to_token_stream()
    } else {
        quote! { (#(#parts),*) }
    }
}

impl Body<'_, '_> {
    fn type_of(&self, words: usize) -> TokenStream {
        if words == self.code.plan.state_words && !self.routine.inner { quote!(Packed) } else { value_type(words) }
    }

    fn bind(&mut self, reg: Reg, name: Ident) -> Ident {
        self.values[reg] = Some(Expression::plain(name.to_token_stream()));
        name
    }

    /// A new name for a register. The number keeps it from being a keyword, or any other name.
    pub fn name(&mut self, reg: Reg, otherwise: &str) -> Ident {
        self.named += 1;
        self.bind(
            reg,
            format_ident!("{}_{}", self.routine.registers[reg].name.as_deref().unwrap_or(otherwise), self.named),
        )
    }

    fn parameter(&mut self, reg: Reg) -> TokenStream {
        let register = &self.routine.registers[reg];
        let name = match &register.name {
            Some(name) => self.bind(reg, format_ident!("{name}")),
            None => self.name(reg, "given"),
        };
        let ty = self.type_of(register.words);
        quote! { #name: #ty }
    }

    fn label(&self, label: Label) -> Lifetime {
        Lifetime::new(&format!("'{}_{}", self.routine.labels[label], label.0), Span::call_site())
    }

    pub fn statements(&mut self, body: &[Stmt]) -> TokenStream {
        body.iter().map(|stmt| self.statement(stmt)).collect()
    }

    fn statement(&mut self, stmt: &Stmt) -> TokenStream {
        match stmt {
            Stmt::Let(reg, op) => self.definition(*reg, op),
            Stmt::Update(_, Op { code, operands }) => {
                let values: Vec<_> = operands.iter().map(|&operand| self.value(operand)).collect();
                let (array, at, third, rest) = (&values[0], &values[1], &values[2], &values[3..]);
                match code {
                    Opcode::Put => quote! { bits::put(&mut #array, #at, #third, #(#rest),*); },
                    _ => quote! { bits::copy(&mut #array, #at, &#third, #(#rest),*); },
                }
            }
            Stmt::Declare(reg) => {
                let (name, ty) = (self.name(*reg, "result"), self.type_of(self.routine.registers[*reg].words));
                quote! { let #name: #ty; }
            }
            Stmt::Set(reg, value) => {
                let (name, value) = (self.value(Operand::Reg(*reg)), self.value(*value));
                quote! { #name = #value; }
            }
            Stmt::If(test, body) => {
                let sets = matches!(body.last(), Some(Stmt::Set(reg, _)) if self.routine.registers[*reg].mutable);
                let (test, body) = (self.test(*test), self.statements(body));
                // In a block, clippy does not ask for it to be joined to the `let` before it.
                if sets { quote!({ if #test { #body } }) } else { quote!(if #test { #body }) }
            }
            Stmt::Block(label, body) => {
                let (label, body) = (self.label(*label), self.statements(body));
                quote! { #label: { #body } }
            }
            Stmt::Loop(label, body) => {
                let (label, body) = (self.label(*label), self.statements(body));
                quote! { #label: loop { #body } }
            }
            Stmt::Call { routine, arguments, results, imposs, too_deep }
                if self.code.plan.routines[*routine].is_task =>
            {
                self.recall(*routine, (arguments, results), [imposs, &Exit::Fault(*too_deep, None)])
            }
            &Stmt::OpenPick(pattern, [pick, start]) => {
                let (pick, start) = (self.name(pick, "pick"), self.name(start, "start"));
                quote! { let (#pick, #start) = oracle.open(#pattern); }
            }
            &Stmt::ClosePick(operands) => {
                let [pick, next] = operands.map(|operand| self.value(operand));
                quote! { oracle.close(#pick, #next); }
            }
            Stmt::Abandon => quote! { oracle.abandon(); },
            Stmt::Call { routine, arguments, results, imposs, .. } => {
                let arguments: Vec<_> = arguments.iter().map(|&argument| self.value(argument)).collect();
                let results = tuple(results.iter().map(|&reg| self.name(reg, "result")).collect());
                let (imposs, routine) = (self.exit(imposs), &self.code.names[*routine]);
                quote! {
                    let #results = match #routine(#(#arguments,)* fuel) {
                        Ok(results) => results,
                        Err(Refusal::Impossible) => #imposs,
                        Err(fault) => return Err(fault),
                    };
                }
            }
            Stmt::Push(stack, value) => {
                let (is_array, [words, top, value]) = (self.routine.is_array(*value), self.on(*stack, *value));
                if is_array {
                    quote! { call_stack::push_array(&mut #words, &mut #top, &#value); }
                } else {
                    quote! { call_stack::push(&mut #words, &mut #top, #value); }
                }
            }
            Stmt::Pop(stack, reg) => {
                self.name(*reg, "kept");
                let (register, [words, top, name]) = (&self.routine.registers[*reg], self.on(*stack, (*reg).into()));
                let (zeros, mutable) = (zeros(register.words), register.mutable.then(|| quote!(mut)));
                match register.words {
                    0 => quote! { let #mutable #name = call_stack::pop(&#words, &mut #top); },
                    _ => quote! { let mut #name = #zeros; call_stack::pop_array(&#words, &mut #top, &mut #name); },
                }
            }
            Stmt::Spend(budget, site) => {
                let (budget, fault) =
                    (if *budget == Budget::Calls { quote!(calls) } else { quote!(tries) }, self.code.fault(*site));
                quote! { if ops::is_spent(&mut fuel.#budget) { return Err(#fault); } }
            }
            Stmt::Mark(_) => TokenStream::new(),
            Stmt::Exit(exit) => {
                let exit = self.exit(exit);
                quote! { #exit; }
            }
        }
    }

    fn on(&mut self, stack: Stack, value: Operand) -> [Expression; 3] {
        [stack.words.into(), stack.top.into(), value].map(|operand| self.value(operand))
    }

    fn definition(&mut self, reg: Reg, op: &Op) -> TokenStream {
        let (reads, register) = (self.reads.pop().expect("each `Let` was counted"), &self.routine.registers[reg]);
        if reads == 0 {
            return TokenStream::new();
        }
        let value = if op.code == Opcode::Scratch { zeros(register.words) } else { self.operation(op) };
        let changes = |operand: &Operand| matches!(operand, Operand::Reg(reg) if self.routine.registers[*reg].mutable);
        let stays = op.code != Opcode::Copy && !op.operands.iter().any(changes);
        let in_line = reads == 1 && stays && value.depth < DEEPEST || op.code == Opcode::Word;
        if in_line && register.name.is_none() {
            self.values[reg] = Some(value);
            return TokenStream::new();
        }
        let (name, ty) = (self.name(reg, "x"), self.type_of(register.words));
        if register.mutable {
            quote! { let mut #name: #ty = #value; }
        } else {
            quote! { let #name: #ty = #value; }
        }
    }

    pub fn exit(&mut self, exit: &Exit) -> TokenStream {
        match exit {
            Exit::Break(label) => {
                let label = self.label(*label);
                quote! { break #label }
            }
            Exit::Continue(label) => {
                let label = self.label(*label);
                quote! { continue #label }
            }
            Exit::Return(results) if self.routine.is_task => {
                let results = self.put(results);
                quote! { #results return Ok(()) }
            }
            Exit::Return(results) => {
                let results = tuple(results.iter().map(|&result| self.value(result)).collect());
                quote! { return Ok(#results) }
            }
            Exit::Imposs => quote! { return Err(Refusal::Impossible) },
            Exit::Fault(site, _) => {
                let fault = self.code.fault(*site);
                quote! { return Err(#fault) }
            }
        }
    }
}
