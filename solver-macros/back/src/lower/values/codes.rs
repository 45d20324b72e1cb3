//! Terms to and from their codes, which is how unions and the members of bags are kept.

use solver_core::code::{decode, encode};
use solver_model::rules::{AtomType, Form, Type};

use super::fit::Blame;
use super::items::{Coded, Item, Shape, Variant};
use super::store::Cell;
use crate::lower::Lowerer;
use crate::lower::builder::bits::Bits;
use crate::lower::builder::linear::{Bounds, Linear};
use crate::lower::control::{End, Flow};
use crate::plan::Comparison::Lt;
use crate::plan::Operand::{self, Const};
use crate::plan::{Arithmetic, Opcode, TypeId};

/// A sequence of one length, up to this, is coded in line like a record.
const FEW_ELEMENTS: u32 = 16;
/// The values of a type are listed in a table if they are so few, and take so few bits in all.
const TABLE_ROWS: u64 = 1 << 16;
const TABLE_BITS: u64 = 1 << 23;

/// The code that follows, given one term.
pub type WithTerm<'t, 'a> = &'t mut dyn FnMut(&mut Lowerer<'a>, &Item) -> End;

/// The type whose values are the codes of `ty`, and lie in bits as those.
pub fn code_type(ty: &Type) -> Type {
    if ty.node().is_stored_as_code() { ty.clone() } else { AtomType::numbers(0, ty.count() as i64 - 1).into() }
}

/// The alternatives of a union, each after its first code. Atoms that stand together are one.
pub fn alternatives(union: &Type) -> Vec<(u64, Type)> {
    let are_alike = |a: &Type, b: &Type| a.atoms().is_some() && a.form() == b.form();
    let merge = |group: &[Type]| match group[0].atoms() {
        Some(first) if group.len() > 1 => {
            let ranges = group.iter().filter_map(Type::atoms).flat_map(|atoms| atoms.ranges.iter().copied());
            AtomType::in_order(first.kind, ranges.collect()).into()
        }
        _ => group[0].clone(),
    };
    let groups = union.members().chunk_by(are_alike).map(merge);
    groups.scan(0, |first, ty: Type| Some((std::mem::replace(first, *first + ty.count()), ty))).collect()
}

/// The type of each digit of a code, if the type has a fixed few.
pub fn digit_types(ty: &Type) -> Option<Vec<Type>> {
    match ty.form() {
        Form::Record(_) => Some(ty.members().to_vec()),
        Form::Sequence(min, max @ ..=FEW_ELEMENTS) if min == max => Some(vec![ty.members()[0].clone(); max as usize]),
        _ => None,
    }
}

impl<'a> Lowerer<'a> {
    /// The term of type `ty` that has `code`.
    pub(crate) fn term_of(&mut self, code: Linear, ty: &Type) -> Item {
        if let Some(atoms) = ty.atoms() {
            return self.decoded(code, atoms).into();
        }
        self.code.steps += 1;
        self.code.scope.narrow(&code, Bounds::new(0, ty.count() - 1));
        if let Form::Union(_) = ty.form() {
            let known = self.code.known(&code);
            let only = known.and_then(|code| alternatives(ty).into_iter().rfind(|it| i128::from(it.0) <= code));
            return match only {
                Some((first, alternative)) => self.term_of(code.plus(-i128::from(first)), &alternative),
                None => Shape::Union(Variant { ty: ty.clone(), code }).into(),
            };
        }
        let Some(types) = digit_types(ty) else {
            let packed = self.laid_out(&code, ty);
            return self.unpack(ty, packed, 0, true);
        };
        let mut stride = ty.count();
        let member = |member: &Type| {
            stride /= member.count();
            let digit = self.digit(&code, stride, member.count());
            self.term_of(digit, member)
        };
        Shape::Sequence(types.iter().map(member).collect()).into()
    }

    /// `number / stride % base`, of a natural number.
    pub(crate) fn digit(&mut self, number: &Linear, stride: u64, base: u64) -> Linear {
        let Bounds { low, high } = self.code.scope.bounds(number).meet(Bounds::new(0, i64::MAX));
        let (word, bounds) =
            (self.code.word_of(number), Bounds::new(low / i128::from(stride), high / i128::from(stride)));
        let quotient = match stride.is_power_of_two() {
            true => self.code.shr(word, Const(stride.ilog2().into())),
            false => self.code.arithmetic(Arithmetic::Div, word, Const(stride), bounds),
        };
        match self.code.within(quotient, bounds) {
            quotient if bounds.high < base.into() => quotient,
            quotient if base.is_power_of_two() => self.code.and(quotient, Const(base - 1)),
            quotient => self.code.arithmetic(Arithmetic::Rem, quotient, Const(base), Bounds::new(0, base - 1)),
        }
        .into()
    }

    /// The bits of the collection that has `code`.
    fn laid_out(&mut self, code: &Linear, ty: &Type) -> Operand {
        let (count, bits) = (ty.count(), ty.bits());
        let table = |codes: std::ops::Range<u64>| {
            let mut words = vec![0; ((codes.end - codes.start) * bits).div_ceil(64).max(1) as usize];
            codes.zip(0..).for_each(|(code, row)| decode(ty.layout(), code, &mut words, row * bits));
            words
        };
        let (source, at) = if let Some(code) = self.code.known(code) {
            (self.code.table(table(code as u64..code as u64 + 1)), Const(0))
        } else if count <= TABLE_ROWS && count * bits <= TABLE_BITS {
            let source = self.value_tables.get(ty).copied().unwrap_or_else(|| self.code.table(table(0..count)));
            self.value_tables.insert(ty.clone(), source);
            (source, self.code.bits_in(code, count - 1, bits))
        } else {
            let (opcode, code) = (Opcode::Decode(self.type_id(ty)), self.code.word_of(code));
            (self.code.array_op(opcode, bits.div_ceil(64) as usize, vec![code]), Const(0))
        };
        self.code.isolate(Bits::part(source, at, bits), bits)
    }

    fn type_id(&mut self, ty: &Type) -> TypeId {
        TypeId(self.types.place(&mut self.plan.types, ty.clone()))
    }

    /// The code of one term in `ty`, after a check that it is of that type.
    pub(crate) fn code_of(&mut self, term: &Item, ty: &Type, blame: Blame) -> Flow<Linear> {
        let blame = blame.on(term);
        if let Form::Union(_) = ty.form() {
            return self.code_in_union(term, ty, blame);
        }
        if let Some(types) = digit_types(ty) {
            let (mut code, mut stride) = (Linear::default(), ty.count());
            for (member, digit) in self.members_of(term, ty, &types, blame)?.iter().zip(&types) {
                stride /= digit.count();
                code = &code + &(&self.code_of(member, digit, blame)? * stride.into());
            }
            return Ok(code);
        }
        let term = self.fit(term, ty, blame)?;
        if let (Shape::Atom(atom), Some(atoms)) = (&term.shape, ty.atoms()) {
            return Ok(self.code(atom, atoms));
        }
        let packed = self.pack(&term, ty)?;
        Ok(match self.code.as_array(packed) {
            Operand::Table(table) => Linear::of(encode(ty.layout(), &self.code.tables[table], 0)),
            array => {
                let opcode = Opcode::Encode(self.type_id(ty));
                self.code.op(opcode, &[array], Bounds::new(0, ty.count() - 1)).into()
            }
        })
    }

    fn code_in_union(&mut self, term: &Item, union: &Type, blame: Blame) -> Flow<Linear> {
        if let Shape::Union(Variant { ty, code }) = &term.shape
            && ty == union
        {
            return Ok(code.clone());
        }
        let all = alternatives(union);
        let candidates =
            |this: &Self, term: &Item| -> Vec<_> { all.iter().filter(|it| this.may_be(term, &it.1)).collect() };
        if let [(first, only)] = candidates(self, term)[..] {
            if let (Shape::Atom(atom), Some(atoms)) = (&term.shape, only.atoms()) {
                self.require_of(atom, atoms, &mut |this| this.misfit(term, union, blame))?;
                return Ok(self.code(atom, atoms).plus(*first));
            }
            if !matches!(term.shape, Shape::Union(_)) {
                return Ok(self.code_of(term, only, blame)?.plus(*first));
            }
        }
        let codes = Cell::from(&Type::from(AtomType::numbers(0, union.count() as i64 - 1)));
        let code = self.gather(&[codes], &mut |this, give| {
            this.opened_term(term, &|_| true, &mut |this, term| {
                for (first, alternative) in candidates(this, term) {
                    this.attempt("alternative", &mut |this| {
                        let code = this.code_of(term, alternative, Blame::Fail)?.plus(*first);
                        give(this, vec![vec![Coded::number(code).into()]])
                    })?;
                }
                this.misfit(term, union, blame)
            })
        })?;
        self.number_in(code, self.place)
    }

    /// Whether a term's outermost level and its tag leave it possible that it is of `alternative`.
    fn may_be(&self, term: &Item, alternative: &Type) -> bool {
        match (&term.shape, alternative.form()) {
            (Shape::Atom(atom), Form::Atom(kind)) => {
                atom.kind == kind && self.known_atom(atom).zip(alternative.atoms()).is_none_or(|(it, ty)| ty.holds(it))
            }
            (Shape::Sequence(items), Form::Record(_)) => match items.first().zip(alternative.members().first()) {
                Some((tag @ Item { shape: Shape::Atom(_), .. }, ty)) if ty.atoms().is_some() => self.may_be(tag, ty),
                _ => true,
            },
            (Shape::Sequence(_), Form::Sequence(..)) | (Shape::Bag { .. }, Form::Bag(..) | Form::Set) => true,
            (shape, _) => matches!(shape, Shape::Union(_)),
        }
    }

    /// Goes on with `term` as an atom or a bracket. A union does so for each `wanted` alternative, or fails.
    pub(crate) fn opened_term(&mut self, term: &Item, wanted: &dyn Fn(&Type) -> bool, then: WithTerm<'_, 'a>) -> End {
        let Shape::Union(Variant { ty, code }) = &term.shape else { return then(self, term) };
        let all = alternatives(ty);
        for group in all.chunk_by(|a, b| !wanted(&a.1) && !wanted(&b.1)) {
            let (first, alternative) = &group[group.len() - 1];
            let mut take = |this: &mut Self| {
                if !wanted(alternative) {
                    return this.fail();
                }
                let opened = this.term_of(code.plus(-i128::from(*first)), alternative);
                then(this, &term.reshaped(opened.shape))
            };
            match first + alternative.count() {
                end if end == ty.count() => return take(self),
                end => self.case(code, Lt, &Linear::of(end), &mut take)?,
            }
        }
        unreachable!("the last alternative ends the union")
    }
}
