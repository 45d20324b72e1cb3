//! The tasks of an audit, as functions of a [`solver_core::picks::Oracle`].

use proc_macro2::{Ident, Literal, TokenStream};
use quote::quote;
use solver_back::plan::{Exit, Operand, Reg, RoutineId};
use solver_core::picks::MoveTask;

use super::Code;
use super::body::Body;

impl Code<'_> {
    /// `AUDIT`: the tasks, if there are any, and the function that runs each.
    pub(super) fn audit(&self) -> TokenStream {
        let Some(audit) = &self.plan.audit else { return quote! { pub(super) const AUDIT: Option<Audit> = None; } };
        let moves = audit.moves.iter().map(|MoveTask { first, count, task, is_cost, only_legal }| {
            quote! { MoveTask { first: #first, count: #count, task: #task, is_cost: #is_cost, only_legal: #only_legal } }
        });
        let task = |task: Option<usize>| task.map_or_else(|| quote!(None), |task| quote!(Some(#task)));
        let claims = audit.claims.iter().map(|tasks| tasks.map(task)).map(|tasks| quote! { [#(#tasks),*] });
        let (admiss, goal) = (task(audit.admiss), task(audit.goal));
        let patterns = audit.patterns.iter().map(|&site| &self.plan.sites[site].culprit);
        let arms = (0..self.names.len()).filter(|&id| self.plan.routines[id].is_task).map(|id| {
            let name = &self.names[id];
            quote! { #id => ops::ending(#name(oracle)) }
        });
        quote! {
            pub(super) const AUDIT: Option<Audit> = Some((Tasks {
                moves: &[#(#moves),*], admiss: #admiss, goal: #goal, claims: &[#(#claims),*], patterns: &[#(#patterns),*],
            }, run_task));

            fn run_task(task: usize, oracle: &mut dyn Oracle) -> TaskEnd {
                match task { #(#arms,)* _ => TaskEnd::Stopped }
            }
        }
    }
}

impl Body<'_, '_> {
    pub fn task(&mut self, name: &Ident) -> TokenStream {
        let routine = self.routine;
        let (arguments, statements) = (self.get(&routine.parameters, "given"), self.statements(&routine.body));
        let fuel = routine.metered.then(|| quote! { let fuel = &mut Fuel::full(); });
        let summary = format!(" {} For the audit.", routine.summary);
        quote! {
            #[doc = #summary]
            fn #name(oracle: &mut dyn Oracle) -> Result<(), Refusal> { #fuel #arguments #statements }
        }
    }

    /// What stands for a call of a task, which leaves by one of `exits` after `Imposs` or when it is told to stop.
    pub fn recall(
        &mut self,
        task: RoutineId,
        (arguments, results): (&[Operand], &[Reg]),
        exits: [&Exit; 2],
    ) -> TokenStream {
        let (RoutineId(number), is_recursive) = (task, self.code.plan.routines[task].cycle.is_some());
        let (arguments, [imposs, stop]) = (self.put(arguments), exits.map(|exit| self.exit(exit)));
        let results = self.get(results, "result");
        quote! {
            #arguments
            match oracle.recall(#number, #is_recursive) {
                TaskEnd::Gave => {}
                TaskEnd::Imposs => #imposs,
                TaskEnd::Stopped | TaskEnd::OutOfWork => #stop,
            }
            #results
        }
    }

    fn get(&mut self, registers: &[Reg], otherwise: &str) -> TokenStream {
        let get = |&reg: &Reg| match (self.name(reg, otherwise), self.routine.registers[reg].words) {
            (name, 0) => quote! { let [#name] = ops::get(oracle); },
            (name, words) => {
                let words = Literal::usize_unsuffixed(words);
                quote! { let #name = ops::get::<#words>(oracle); }
            }
        };
        registers.iter().map(get).collect()
    }

    pub fn put(&mut self, operands: &[Operand]) -> TokenStream {
        let put = |&operand: &Operand| match (self.value(operand), self.routine.is_array(operand)) {
            (words, true) => quote! { oracle.put(&#words); },
            (word, false) => quote! { oracle.put(&[#word]); },
        };
        operands.iter().map(put).collect()
    }
}
