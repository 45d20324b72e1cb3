//! Unions: of atoms of one kind, or of symbols and tagged records.

use std::collections::{BTreeMap, HashMap};

use solver_model::diagnostic::Diagnostic;
use solver_model::rules::{AtomType, Form, Kind, Type};
use solver_model::span::Span;
use solver_model::suggest::nearest;

use crate::resolve::resolver::{Progress, ResolvedType, Resolver, TERM_WORK, cut};
use crate::syntax::{self, TypeKind};

const TAG_HELP: &str = "put a new name first, as in `(Ready, 0..=9)`";

impl<'a> Resolver<'a> {
    pub fn union(&mut self, written: &'a [syntax::Type], span: Span) -> Option<ResolvedType> {
        let parts: Vec<_> = written.iter().map(|alternative| self.alternative(alternative)).collect();
        let parts = parts.into_iter().collect::<Option<Vec<_>>>()?;
        let (unbounded, depth) = (parts.iter().any(|part| part.unbounded), parts.iter().map(|part| part.depth).max()?);
        let Some(all) = parts.iter().map(|part| part.ty.atoms()).collect::<Option<Vec<_>>>() else {
            return Some(ResolvedType { ty: self.tagged_union(written, &parts, span)?, unbounded, depth });
        };
        let kind = all[0].kind;
        if let Some(other) = all.iter().position(|atoms| atoms.kind != kind) {
            return self.two_kinds((&written[0], kind), (&written[other], all[other].kind));
        }
        let ranges = all.iter().flat_map(|atoms| atoms.ranges.iter().copied()).collect();
        Some(ResolvedType { ty: atoms(kind, ranges), unbounded, depth })
    }

    fn alternative(&mut self, written: &'a syntax::Type) -> Option<ResolvedType> {
        let part = match &written.kind {
            TypeKind::Record(members) => {
                let tag = self.tag(&members[0]);
                self.record(tag, &members[1..])?
            }
            _ if written.name() == Some("bool") && self.is_declared_symbol("bool") => self.tag(written)?,
            _ => self.inner_type(written)?,
        };
        self.spend(TERM_WORK * part.ty.node().ranges as usize, written.span)?;
        Some(part)
    }

    pub fn is_declared_symbol(&self, name: &str) -> bool {
        self.symbols.get(name).is_some_and(|symbol| !symbol.lost)
    }

    fn tag(&mut self, written: &syntax::Type) -> Option<ResolvedType> {
        if let Some(name) = written.name().filter(|name| self.is_declared_symbol(name)) {
            return Some(ResolvedType {
                ty: AtomType::only(self.symbols[name].atom).into(),
                unbounded: false,
                depth: 0,
            });
        }
        self.refuse_reserved(written.name().unwrap_or_default(), written.span)?;
        let error = Diagnostic::error(written.span, format!("`{}` cannot be a tag", self.text(written.span)));
        self.fail(
            error.note("in a union, a record begins with a symbol, by which it is told from the others").help(TAG_HELP),
        )
    }

    fn tagged_union(&mut self, written: &[syntax::Type], parts: &[ResolvedType], span: Span) -> Option<Type> {
        let (mut alternatives, mut tags) = (Vec::<Type>::new(), HashMap::new());
        for (written, ResolvedType { ty, .. }) in written.iter().zip(parts) {
            let is_symbol = |ty: &Type| ty.form() == Form::Atom(Kind::Symbol);
            let own = match ty.form() {
                Form::Union(_) => ty.members().to_vec(),
                Form::Record(_) if is_symbol(&ty.members()[0]) && ty.members()[0].count() == 1 => vec![ty.clone()],
                _ if is_symbol(ty) => ty.atoms()?.atoms().map(|atom| AtomType::only(atom).into()).collect(),
                _ => {
                    let text = self.text(written.span);
                    let error = Diagnostic::error(written.span, format!("`{text}` needs a tag to stand in this union"));
                    let note = "a union holds atoms of one kind, or else symbols and tagged records";
                    return self
                        .fail(error.note(note).help(format!("write `(Name, {text})`, with a symbol of your choice")));
                }
            };
            self.spend(TERM_WORK * own.len(), written.span)?;
            for alternative in own {
                let place = *tags.entry(alternative.tag()).or_insert(alternatives.len());
                let Some(earlier) = alternatives.get(place) else {
                    alternatives.push(alternative);
                    continue;
                };
                if *earlier != alternative {
                    let [first, second] = [earlier, &alternative].map(|ty| cut(self.rules.show_type(ty)));
                    let message = format!("two alternatives have the tag `{}`", self.rules.show_atom(earlier.tag()));
                    let error =
                        Diagnostic::error(written.span, message).note(format!("they are `{first}` and `{second}`"));
                    return self.fail(error.help("give each a tag of its own"));
                }
            }
        }
        alternatives.iter().try_for_each(|alternative| self.require_codes(alternative, span, "a union"))?;
        let union = Type::union(alternatives);
        self.require_codes(&union, span, "a union").map(|()| union)
    }

    /// Refuses `ty` unless each of its values has a number, as it must in `whole`.
    pub fn require_codes(&mut self, ty: &Type, span: Span, whole: &str) -> Option<()> {
        if ty.node().has_codes() {
            return Some(());
        }
        let error = Diagnostic::error(span, format!("this type has too many values for {whole}"));
        let note = "a union, and a member of a bag or set, may have 2^62 values, and take 512 bits laid out";
        self.fail(
            error.note(note).help("narrow its numbers or shorten its sequences, or keep it in a sequence or a field"),
        )
    }

    fn two_kinds<T>(&mut self, first: (&syntax::Type, Kind), second: (&syntax::Type, Kind)) -> Option<T> {
        let mut help = "make two types, or write all the atoms in one way".to_owned();
        for ((member, kind), (other, other_kind)) in [(first, second), (second, first)] {
            let (symbols, others) = (self.text(member.span), self.text(other.span));
            if kind == Kind::Symbol && (other.name().is_some() || others.contains("..=")) {
                help = format!("add a tag, as in `{symbols} | (Some, {others})`, or write all the atoms in one way");
            }
            let Some((name, span)) =
                member.name().map(|name| (name, member.span)).filter(|(name, _)| self.items.types.get(name).is_none())
            else {
                continue;
            };
            if let Some(constant) = self.items.consts.get(name).filter(|_| other_kind == Kind::Symbol) {
                self.memos.consts.insert(constant.name.span, Progress::Done(None));
                let error = Diagnostic::error(span, format!("`{name}` is both a const and a symbol"));
                let places = format!(
                    "it is declared by `const {name} = …;`, and is listed here with `{}`",
                    self.text(other.span)
                );
                return self.fail(error.note(places).help("rename one of them"));
            }
            let declared = self.items.types.names().into_iter().chain(self.items.consts.names());
            if let Some(meant) = nearest(name, declared).filter(|_| kind == Kind::Symbol) {
                help = format!("did you mean `{meant}` for `{name}`?");
            }
        }
        let describe =
            |(member, kind): (&syntax::Type, Kind)| format!("`{}` is of {}", self.text(member.span), plural(kind));
        let message = format!("one type cannot hold both {} and {}", plural(first.1), plural(second.1));
        let error =
            Diagnostic::error(second.0.span, message).note(format!("{}, but {}", describe(first), describe(second)));
        self.fail(error.help(help))
    }
}

fn plural(kind: Kind) -> &'static str {
    match kind {
        Kind::Bool => "truth values",
        Kind::Symbol => "symbols",
        Kind::Character => "characters",
        Kind::Number => "numbers",
    }
}

/// The type of the atoms in `ranges`. Numbers ascend; any other atom stands where it is first listed.
pub(crate) fn atoms(kind: Kind, ranges: Vec<(i64, i64)>) -> Type {
    match kind {
        Kind::Number | Kind::Bool => AtomType::ascending(kind, ranges),
        Kind::Symbol | Kind::Character => AtomType::in_order(kind, without_repeats(&ranges)),
    }
    .into()
}

fn without_repeats(ranges: &[(i64, i64)]) -> Vec<(i64, i64)> {
    let mut fresh = Vec::new();
    let mut seen: BTreeMap<i64, i64> = BTreeMap::new();
    for &(low, high) in ranges {
        let overlaps: Vec<_> =
            seen.range(..=high).rev().map(|(&a, &b)| (a, b)).take_while(|&(_, b)| b >= low).collect();
        let (mut least, mut next) = (low, low);
        for &(first, last) in overlaps.iter().rev() {
            fresh.extend((next < first).then_some((next, first - 1)));
            (least, next) = (least.min(first), last + 1);
            seen.remove(&first);
        }
        fresh.extend((next <= high).then_some((next, high)));
        seen.insert(least, high.max(next - 1));
    }
    fresh
}
