//! Random ways into variables, consts and fields, and states by the names of their parts.

use solver_compiler::rules::{Form, Type};

use super::types::is_tag;
use super::values::lengths;
use super::{Generator, Holds};

/// One step into a bracket.
#[derive(Clone)]
enum Step {
    Member(usize),
    /// Into a sequence that has from so many to so many elements.
    Element(usize, usize),
}

/// A term that a name and some indexes reach.
#[derive(Clone)]
struct Path {
    root: String,
    steps: Vec<Step>,
    ty: Type,
}

impl Generator {
    /// Adds `path` to `all`, and each path that goes on from it.
    fn paths(&mut self, path: Path, all: &mut Vec<Path>) {
        let inner = match path.ty.form() {
            Form::Union(_) if self.chance(15) => self.pick(path.ty.members()).expect("a union has alternatives"),
            _ => path.ty.clone(),
        };
        for (place, member) in inner.members().iter().enumerate().filter(|(_, member)| !is_tag(member)) {
            let step = match (inner.form(), lengths(&inner)) {
                (Form::Record(_), _) => Step::Member(place),
                (Form::Sequence(..), (min, max)) => Step::Element(min, max),
                _ => continue,
            };
            let steps = [&path.steps[..], &[step]].concat();
            self.paths(Path { root: path.root.clone(), steps, ty: member.clone() }, all);
        }
        all.push(path);
    }

    fn field_paths(&mut self, prefix: &str, all: &mut Vec<Path>) {
        for (place, ty) in self.state.clone().into_iter().enumerate() {
            self.paths(Path { root: format!("{prefix}f{place}"), steps: Vec::new(), ty }, all);
        }
    }

    fn spell_path(&mut self, path: &Path) -> String {
        let index = |step: &Step| match *step {
            Step::Member(place) if self.chance(97 - self.daring) => format!("[{place}]"),
            Step::Member(place) => format!("[{}]", self.index(place + 1, place + 1)),
            Step::Element(min, max) => format!("[{}]", self.index(min, max)),
        };
        path.root.clone() + &path.steps.iter().map(index).collect::<String>()
    }

    /// An index that mostly lies within a sequence of these lengths.
    fn index(&mut self, min: usize, max: usize) -> String {
        let len = if self.chance(75) { min.max(1) } else { max };
        match (self.rng.u8(..10), self.number_variable().filter(|_| !self.scope.is_plain)) {
            (0..=2, Some(variable)) => variable,
            (3..=6, Some(variable)) if len > 1 => format!("<Abs {variable}> % {len}"),
            (7, _) if !self.scope.is_plain && self.chance(50) => format!("({}) % {max}", self.number(0)),
            _ => self.rng.usize(..len).to_string(),
        }
    }

    /// A variable, const or field, or a part of one, whose type is `wanted`; as a formula spells it.
    pub(super) fn part(&mut self, wanted: impl Fn(&Type) -> bool) -> Option<(String, Type)> {
        let mut all = Vec::new();
        let consts = if self.chance(40) { self.consts.clone() } else { Vec::new() };
        for (root, holds) in self.scope.variables.clone().into_iter().chain(consts) {
            let (steps, ty) = match holds {
                Holds::Terms(types) if types.len() == 1 && !root.starts_with("e.") => (vec![], types[0].clone()),
                Holds::Terms(types) if !types.is_empty() => {
                    let place = self.rng.usize(..types.len());
                    (vec![Step::Member(place)], types[place].clone())
                }
                Holds::Run(ty) if self.chance(30) => (vec![Step::Element(1, 3)], ty),
                _ => continue,
            };
            self.paths(Path { root, steps, ty }, &mut all);
        }
        all.retain(|path| wanted(&path.ty));
        if all.is_empty() || self.chance(35) {
            self.field_paths("state.", &mut all);
        }
        if self.scope.has_next {
            self.field_paths("next.", &mut all);
        }
        all.retain(|path| wanted(&path.ty));
        let path = self.pick(&all)?;
        Some((self.spell_path(&path), path.ty))
    }

    /// The same, as an expression spells it.
    pub(super) fn part_term(&mut self, wanted: impl Fn(&Type) -> bool) -> Option<(String, Type)> {
        let (text, ty) = self.part(wanted)?;
        let is_term = !text.ends_with(']') || text.starts_with("state.") || text.starts_with("next.");
        Some((if is_term { text } else { format!("[{text}]") }, ty))
    }

    /// `{ name: …, … }`, where `value` makes the pattern or the expression for each part.
    pub(super) fn state_by_name(&mut self, value: &dyn Fn(&mut Self, &Type) -> String) -> String {
        let (mut all, mut parts) = (Vec::new(), Vec::new());
        self.field_paths("", &mut all);
        for _ in 0..[0, 1, 1, 1, 2, 2, 2, 3, 4][self.rng.usize(..9)] {
            let Some(path) = self.pick(&all) else { break };
            let name = self.spell_path(&path);
            // Parts of one field are left in where they may lie apart.
            let is_known = |steps: &[Step]| steps.iter().all(|step| matches!(step, Step::Member(_)));
            all.retain(|other| other.root != path.root || !is_known(&path.steps) && !is_known(&other.steps));
            if !parts.iter().any(|part: &String| part.starts_with(&name)) {
                parts.push(format!("{name}: {}", value(self, &path.ty)));
            }
        }
        if parts.is_empty() || self.chance(10) {
            parts.push("..".into());
        }
        format!("{{ {} }}", parts.join(", "))
    }
}
