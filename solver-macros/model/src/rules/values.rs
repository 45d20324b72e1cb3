//! Values, and their way to packed words and back.

use std::cmp::Ordering;

use solver_core::bits::{get, put};
use solver_core::code::{decode, encode};
use solver_core::codec::{Reader, Writer};

use super::{Form, Kind, Rules, Type};
use crate::sorting::sort;

/// A symbol, a character, a number or a truth value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Atom {
    /// Which of those.
    pub kind: Kind,
    /// A place in [`Rules::symbols`], a code point, the number, or 1 for `true`.
    pub value: i64,
}

impl Atom {
    /// The number `value`.
    pub const fn number(value: i64) -> Self {
        Self { kind: Kind::Number, value }
    }

    /// `true` or `false`.
    pub const fn bool(truth: bool) -> Self {
        Self { kind: Kind::Bool, value: truth as i64 }
    }
}

/// One term of a value. A state or a move is a list of them.
///
/// Its own order is that of a bag with no type: atoms, then sequences, then bags, and of those the shorter first.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    /// An atom.
    Atom(Atom),
    /// `( … )`: a sequence or a record.
    Sequence(Vec<Value>),
    /// `{ … }`, sorted by [`Value::bag`] so that equal bags are equal lists.
    Bag(Vec<Value>),
}

impl Value {
    /// The bag of `members`.
    pub fn bag(mut members: Vec<Self>) -> Self {
        sort(&mut members);
        Self::Bag(members)
    }

    /// The atom that it is.
    pub fn atom(&self) -> Option<Atom> {
        if let Self::Atom(atom) = self { Some(*atom) } else { None }
    }

    /// What is inside its bracket.
    pub fn contents(&self) -> Option<&[Self]> {
        if let Self::Sequence(terms) | Self::Bag(terms) = self { Some(terms) } else { None }
    }

    /// The atom that it is, or the atoms inside it, unless it holds a bracket.
    pub fn atoms(&self) -> Option<Vec<Atom>> {
        self.contents().unwrap_or(std::slice::from_ref(self)).iter().map(Self::atom).collect()
    }

    /// The symbol that it is or begins with, by which a union knows its alternative.
    pub fn tag(&self) -> Option<Atom> {
        if let Self::Sequence(terms) = self { terms.first()?.atom() } else { self.atom() }
    }
}

impl Ord for Value {
    fn cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Atom(a), Self::Atom(b)) => a.cmp(b),
            (Self::Sequence(a), Self::Sequence(b)) | (Self::Bag(a), Self::Bag(b)) => (a.len(), a).cmp(&(b.len(), b)),
            (Self::Atom(_), _) | (_, Self::Bag(_)) => Ordering::Less,
            _ => Ordering::Greater,
        }
    }
}

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Type {
    /// Whether `value` is of this type.
    pub fn holds(&self, value: &Value) -> bool {
        match (self.form(), value) {
            (Form::Atom(_), Value::Atom(atom)) => self.atoms().is_some_and(|atoms| atoms.holds(*atom)),
            (Form::Union(_), _) => self.members().iter().any(|alternative| alternative.holds(value)),
            (Form::Record(_), Value::Sequence(terms)) => {
                terms.len() == self.members().len() && self.members().iter().zip(terms).all(|(ty, it)| ty.holds(it))
            }
            (Form::Set, Value::Bag(terms)) if terms.windows(2).any(|pair| pair[0] == pair[1]) => false,
            (Form::Sequence(..), Value::Sequence(terms)) | (Form::Bag(..) | Form::Set, Value::Bag(terms)) => {
                self.packing().is_some_and(|it| (it.min..=it.max).contains(&(terms.len() as u64)))
                    && terms.iter().all(|term| self.members()[0].holds(term))
            }
            _ => false,
        }
    }

    /// The place of `value` in the type's order, if it is of the type. The type must have few enough values.
    pub fn code(&self, value: &Value) -> Option<u64> {
        match (self.atoms(), self.form()) {
            (Some(atoms), _) => atoms.layout().code(value.atom().filter(|atom| atom.kind == atoms.kind)?.value),
            (_, Form::Union(_)) => {
                let place = self.members().iter().position(|alternative| alternative.holds(value))?;
                Some(self.members()[..place].iter().map(Self::count).sum::<u64>() + self.members()[place].code(value)?)
            }
            _ => self.holds(value).then(|| encode(self.layout(), &self.packed(value), 0)),
        }
    }

    /// The value that has `code`.
    pub fn value_at(&self, mut code: u64) -> Value {
        if let Some(atoms) = self.atoms() {
            return Value::Atom(Atom { kind: atoms.kind, value: atoms.layout().value(code) });
        }
        for alternative in self.members().iter().filter(|_| matches!(self.form(), Form::Union(_))) {
            match code.checked_sub(alternative.count()) {
                Some(later) => code = later,
                None => return alternative.value_at(code),
            }
        }
        let mut words = self.zeros();
        decode(self.layout(), code, &mut words, 0);
        self.unpack(&words, 0)
    }

    /// Every value, in order.
    pub fn values(&self) -> impl Iterator<Item = Value> + '_ {
        (0..self.count()).map(|code| self.value_at(code))
    }

    fn zeros(&self) -> Vec<u64> {
        vec![0; self.bits().div_ceil(64).max(1) as usize]
    }

    /// `value`, which must be of this type, in words of its own.
    pub fn packed(&self, value: &Value) -> Vec<u64> {
        let mut words = self.zeros();
        self.pack(value, &mut words, 0);
        words
    }

    /// Writes `value`, which must be of this type, over the zeros at bit `at`.
    pub fn pack(&self, value: &Value, words: &mut [u64], mut at: u64) {
        const FITS: &str = "the value is of the type";
        if self.node().is_stored_as_code() {
            return put(words, at, self.bits(), self.code(value).expect(FITS));
        }
        let terms = value.contents().expect(FITS);
        let Some((collection, element)) = self.packing().zip(self.element()) else {
            for (member, term) in self.members().iter().zip(terms) {
                member.pack(term, words, at);
                at += member.bits();
            }
            return;
        };
        let mut writer = Writer::new(collection, at);
        for term in terms {
            match self.is_bag() {
                true => writer.insert(words, element.code(term).expect(FITS)).expect(FITS),
                false => element.pack(term, words, writer.lane().expect(FITS)),
            }
        }
        writer.finish(words).expect(FITS);
    }

    /// Reads the value at bit `at`.
    pub fn unpack(&self, words: &[u64], mut at: u64) -> Value {
        match self.packing().zip(self.element()) {
            _ if self.node().is_stored_as_code() => self.value_at(get(words, at, self.bits())),
            Some((collection, element)) if self.is_bag() => {
                Value::bag(Reader::new(collection, words, at).map(|code| element.value_at(code)).collect())
            }
            Some((collection, element)) => {
                Value::Sequence(Reader::new(collection, words, at).map(|at| element.unpack(words, at)).collect())
            }
            None => {
                let member = |member: &Self| {
                    at += member.bits();
                    member.unpack(words, at - member.bits())
                };
                Value::Sequence(self.members().iter().map(member).collect())
            }
        }
    }
}

impl Rules {
    /// The bits in a state.
    pub fn state_bits(&self) -> u64 {
        self.state.entries.iter().fold(0, |bits, field| bits.saturating_add(field.ty.bits()))
    }

    /// The words in a state: at least one.
    pub fn state_words(&self) -> usize {
        self.state_bits().div_ceil(64).max(1) as usize
    }

    /// Each field's type, and the bit at which it begins.
    pub fn field_places(&self) -> impl Iterator<Item = (&Type, u64)> {
        self.state.entries.iter().scan(0, |at, field| Some((&field.ty, std::mem::replace(at, *at + field.ty.bits()))))
    }

    /// Packs a well-typed state.
    pub fn pack(&self, state: &[Value]) -> Vec<u64> {
        let mut words = vec![0; self.state_words()];
        for ((ty, at), value) in self.field_places().zip(state) {
            ty.pack(value, &mut words, at);
        }
        words
    }

    /// The fields of a packed state.
    pub fn unpack(&self, words: &[u64]) -> Vec<Value> {
        self.field_places().map(|(ty, at)| ty.unpack(words, at)).collect()
    }
}
