//! Random variants, and the same rules written out as a module of their own.

use solver_compiler::rules::{AtomType, Form, Kind, Type};

use super::types::atom_type;
use super::{CLAUSE, Generator};

/// A variant is one line, so that it is dropped as a whole. A tab parts its items.
const OPENING: &str = "variant other {\t";

/// `table` with each item that its variant replaces replaced in the text; or none, if it has no variant.
pub fn flattened(table: &str) -> Option<String> {
    let items = table.lines().find_map(|line| line.trim().strip_prefix(OPENING)?.strip_suffix("\t}"))?;
    let name =
        |item: &str| item.split_whitespace().take(if item.starts_with("start") { 1 } else { 2 }).collect::<String>();
    let replaced = |line| items.split('\t').find(|item| name(item) == name(str::trim(line))).unwrap_or(line);
    Some(table.lines().filter(|line| !line.contains(OPENING)).map(replaced).collect::<Vec<_>>().join("\n"))
}

impl Generator {
    /// Replaces some consts, a type and the start.
    pub(super) fn variant(&mut self) {
        let (len, two) = (self.len + self.rng.u32(0..=2) - 1, self.rng.u8(1..=3));
        let old = self.types[self.rng.usize(..self.types.len())].clone();
        let mut members = old.members().to_vec();
        self.rng.shuffle(&mut members);
        let new = match (old.atoms(), old.form()) {
            _ if old == self.types[0] => AtomType::numbers(0, self.rng.i64(1..=7)).into(),
            (Some(atoms), _) if old.count() > 1 << 20 || self.chance(70) => {
                let kept = self.rng.usize(1..=atoms.ranges.len());
                let mut ranges = atoms.ranges[..kept].to_vec();
                if atoms.kind != Kind::Number {
                    ranges.reverse();
                }
                AtomType::in_order(atoms.kind, ranges).into()
            }
            (Some(atoms), _) => self.retrying(|this| atom_type(atoms.kind, &mut this.rng), |ty| ty.count() <= 12),
            (_, Form::Union(_)) => Type::union(members.split_off(usize::from(members.len() > 2 && self.chance(40)))),
            _ => old.clone(),
        };
        let fields: Vec<_> = self.state.iter().map(|ty| self.replaced(ty, (&old, &new), len)).collect();
        let items = [
            format!("const LEN = {len};"),
            format!("const TWO = {two};"),
            format!("type {} = {};", self.spell_type(&old), self.define_type(&new)),
            self.start(&fields),
        ];
        self.lines.push(format!("{CLAUSE}{OPENING}{}\t}}", items.join("\t")));
    }

    /// What `ty` becomes when the type named as `old` is `new`, and `LEN` is `len`.
    fn replaced(&self, ty: &Type, (old, new): (&Type, &Type), len: u32) -> Type {
        let ty = if ty.name == old.name { new } else { ty };
        let mut members: Vec<_> = ty.members().iter().map(|member| self.replaced(member, (old, new), len)).collect();
        let bound = |bound| if bound == self.len { len } else { bound };
        match ty.form() {
            Form::Atom(_) => ty.clone(),
            Form::Record(_) => Type::record(members),
            Form::Union(_) => Type::union(members),
            Form::Sequence(min, max) => Type::collection(Form::Sequence(bound(min), bound(max)), members.remove(0)),
            Form::Bag(min, max) => Type::collection(Form::Bag(bound(min), bound(max)), members.remove(0)),
            Form::Set => Type::collection(Form::Set, members.remove(0)),
        }
    }
}
