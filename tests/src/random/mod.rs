//! Seeded random rule tables, as source text, and random values for them.
//!
//! Patterns and expressions are made for the type that is wanted, so that most of them apply and fit, with a few
//! made for another type on purpose. Each sentence has its own line, so that [`drop_lines`] can drop one that is refused.

mod calls;
mod conditions;
mod expressions;
mod formulas;
pub mod grids;
mod parts;
mod patterns;
mod types;
mod values;
mod variants;

use fastrand::Rng;
use solver_compiler::rules::{AtomType, Slots, Type};
use types::{SYMBOLS, int, slots};
pub use values::{argument, spell, state};
pub use variants::flattened;

/// What marks a sentence or goal, and a catch-all that is left out unless the checker asks for it.
const CLAUSE: &str = "        ";
const SPARE: &str = "        // ";

/// The text of a module named `table_{seed}`.
pub fn table(seed: u64) -> String {
    let mut rng = Rng::with_seed(seed);
    let (daring, len) = ([0, 1, 2, 6][rng.usize(..4)], rng.u32(2..=4));
    let mut generator = Generator { rng, daring, len, ..Generator::default() };
    generator.declare();
    generator.define();
    if generator.chance(25) {
        generator.variant();
    }
    format!("pub mod table_{seed} {{\n{}\n}}", generator.lines.join("\n"))
}

/// Drops the sentences, goals and variants on `lines`, counted from 1, and gives a catch-all to each function that is
/// named there.
pub fn drop_lines(table: &str, lines: &[usize]) -> String {
    let (mut kept, mut wants_spare) = (Vec::new(), false);
    for (number, line) in (1..).zip(table.lines()) {
        if !line.starts_with(CLAUSE) {
            wants_spare = lines.contains(&number);
        } else if lines.contains(&number) {
            continue;
        }
        kept.push(if wants_spare { line.replace(SPARE, CLAUSE) } else { line.to_owned() });
    }
    kept.join("\n")
}

/// What the generator knows of a variable's value.
#[derive(Clone, PartialEq)]
enum Holds {
    /// One term of each of these types.
    Terms(Vec<Type>),
    /// Any number of terms of this type.
    Run(Type),
    /// The same, in no order.
    RestOfBag(Type),
    /// Terms of no one type.
    Anything,
}

impl Holds {
    fn one(ty: &Type) -> Self {
        Self::Terms(vec![ty.clone()])
    }

    fn is_ordered(&self) -> bool {
        !matches!(self, Self::RestOfBag(_))
    }
}

/// A part of a pattern that an expression can repeat.
#[derive(Clone)]
struct Piece {
    text: String,
    is_single: bool,
}

/// What the sentence in hand has bound.
#[derive(Clone, Default)]
struct Scope {
    variables: Vec<(String, Holds)>,
    /// How many variables it has named, in loops too.
    names: usize,
    /// The insides of collections that it matched.
    brackets: Vec<(Type, Vec<Piece>)>,
    /// Whether it keeps to what the proof of coverage understands.
    is_plain: bool,
    /// Whether it has named the parts of a state, and so has no variable for the others.
    is_by_name: bool,
    /// Whether it is a claim about steps.
    has_next: bool,
    /// How many loops lie around the place in hand.
    loops: u8,
    /// An argument for the function's last slot that is smaller than the one that it got.
    smaller: Option<String>,
}

#[derive(Default)]
struct Generator {
    rng: Rng,
    /// How often, in a hundred, a term is made with no regard for its type.
    daring: u8,
    /// The value of the const `LEN`.
    len: u32,
    /// The named types. The first is a few numbers from 0.
    types: Vec<Type>,
    consts: Vec<(String, Holds)>,
    state: Vec<Type>,
    moves: Vec<Vec<Type>>,
    helpers: Vec<(Slots, Slots)>,
    /// Which of `Try`, `Admiss`, `Cost` and `Estimate` there are, in the order in which they may call each other.
    roles: Vec<&'static str>,
    /// The first helper, and the first role, that the function in hand can call with no risk of a circle.
    first_helper: usize,
    first_role: usize,
    scope: Scope,
    lines: Vec<String>,
}

/// Terms side by side. An empty string keeps a `[…]` from being the index of a field before it.
fn side_by_side(terms: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut all = String::new();
    for term in terms.into_iter().filter(|term| !term.as_ref().is_empty()) {
        let has_field = all.contains("state.") || all.contains("next.");
        let takes_index = has_field && !all.ends_with([')', '}', '>']) && term.as_ref().starts_with('[');
        all += if all.is_empty() {
            ""
        } else if takes_index {
            " \"\" "
        } else {
            " "
        };
        all += term.as_ref();
    }
    all
}

impl Generator {
    fn chance(&mut self, percent: u8) -> bool {
        self.rng.u8(..100) < percent
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> Option<T> {
        self.rng.choice(choices).cloned()
    }

    /// Forgets the variables that were bound since the scope was `outer`.
    fn leave(&mut self, outer: Scope) {
        self.scope = Scope { names: self.scope.names, ..outer };
    }

    fn item(&mut self, text: String) {
        self.lines.push(format!("    {text}"));
    }

    fn declare(&mut self) {
        self.declare_types();
        let mut types = self.types.clone();
        self.rng.shuffle(&mut types);
        for ty in types {
            self.item(format!("type {} = {};", self.spell_type(&ty), self.define_type(&ty)));
        }
        self.item("const TWO = 2;".into());
        self.item(format!("const LEN = {};", self.len));
        for _ in 0..self.rng.usize(1..=4) {
            let twin = self.state.last().cloned().filter(|_| self.chance(30));
            let ty = twin.unwrap_or_else(|| self.field_type());
            self.state.push(ty);
        }
        // A field that takes most numbers shows more of what formulas give.
        if self.chance(30) {
            self.state.push(AtomType::numbers(-1 << 20, 1 << 20).into());
        }
        let fields = self.state.iter().enumerate().map(|(place, ty)| format!("f{place}: {}", self.spell_type(ty)));
        self.item(format!("state {{ {} }}", fields.collect::<Vec<_>>().join(", ")));
        self.declare_moves();
        let start = self.start(&self.state.clone());
        self.item(start);
        for place in 0..self.rng.usize(..3) {
            let (ty, count) = (self.part_type(), if self.chance(70) { 1 } else { 3 });
            let terms = side_by_side((0..count).map(|_| self.literal_term(&ty)));
            self.item(format!("const K{place} = {terms};"));
            self.consts.push((format!("K{place}"), if count == 1 { Holds::one(&ty) } else { Holds::Run(ty) }));
        }
        self.helpers = (0..self.rng.usize(..4)).map(|_| self.signature()).collect();
        let roles = [("Estimate", 20), ("Cost", 40), ("Try", 100), ("Admiss", 35)].into_iter();
        self.roles = roles.filter(|&(_, percent)| self.chance(percent)).map(|(role, _)| role).collect();
    }

    fn declare_moves(&mut self) {
        let mut names = Vec::new();
        for place in 0..self.rng.usize(1..=4) {
            let count = self.rng.usize(..5) / 2;
            let fixed: Vec<Type> = (0..count).map(|_| self.move_type(if count == 1 { 24 } else { 8 })).collect();
            let arguments = self.spell_slots(&slots(&fixed), false);
            names.push(if fixed.is_empty() { format!("M{place}") } else { format!("M{place}({arguments})") });
            self.moves.push(fixed);
        }
        self.item(format!("moves {{ {} }}", names.join(", ")));
    }

    fn start(&mut self, fields: &[Type]) -> String {
        let terms: Vec<String> = fields.iter().map(|ty| self.literal_term(ty)).collect();
        let named: Vec<_> = terms.iter().enumerate().rev().map(|(place, term)| format!("f{place}: {term}")).collect();
        if self.chance(70) {
            format!("start {};", terms.join(" "))
        } else {
            format!("start {{ {} }};", named.join(", "))
        }
    }

    fn signature(&mut self) -> (Slots, Slots) {
        let mut arguments = self.any_slots();
        if self.chance(15) {
            let at = self.rng.usize(..=arguments.fixed.len().min(1));
            arguments.fixed.splice(at..at, self.state.clone());
        }
        let results = match self.rng.u8(..20) {
            0..=8 => slots(&[self.any_type()]),
            9..=11 => slots(&self.state),
            _ => self.any_slots(),
        };
        (arguments, results)
    }

    fn define(&mut self) {
        let state = slots(&self.state);
        for opening in ["goal", "goal", "assert reachable", "assert reachable step"] {
            if self.chance(45) {
                self.scope = Scope { has_next: opening.ends_with("step"), ..Scope::default() };
                let mv = self.rng.usize(..self.moves.len());
                let clause = match opening.ends_with("step") {
                    true => side_by_side([self.move_pattern(mv), self.pattern(&state)]) + &self.conditions(),
                    false if self.chance(30) => format!("if {}", self.truth(2)),
                    false => self.pattern(&state) + &self.conditions(),
                };
                self.lines.push(format!("{CLAUSE}{opening} {clause};"));
            }
        }
        for (place, role) in self.roles.clone().into_iter().enumerate() {
            self.first_role = place + 1;
            let sentences = if role == "Try" { self.moves.len() + self.rng.usize(..4) } else { self.rng.usize(1..=3) };
            self.function(role.into(), sentences, &|this, place| this.role_sentence(role, place, &state));
        }
        for (place, (arguments, results)) in self.helpers.clone().into_iter().enumerate() {
            self.first_helper = place + 1;
            let has_state = self.chance(80);
            let [from, to] = [&arguments, &results].map(|slots| self.spell_slots(slots, has_state));
            let sentences = self.rng.usize(1..=4);
            self.function(format!("H{place}({from}) -> {to}"), sentences, &|this, place| {
                this.helper_sentence(&arguments, &results, place)
            });
        }
    }

    /// `sentence` is given its place, or `None` for the catch-all.
    fn function(&mut self, header: String, sentences: usize, sentence: &dyn Fn(&mut Self, Option<usize>) -> String) {
        self.item(header + " {");
        let is_plain = self.chance(15);
        for place in (0..sentences + 2 * usize::from(is_plain)).map(Some).chain([None]) {
            self.scope = Scope { is_plain, ..Scope::default() };
            let sentence = sentence(self, place);
            self.lines.push(format!("{}{sentence};", if place.is_some() { CLAUSE } else { SPARE }));
        }
        self.lines.push(format!("{SPARE}e._ = Imposs;"));
        self.item("}".into());
    }

    fn role_sentence(&mut self, role: &str, place: Option<usize>, state: &Slots) -> String {
        let Some(place) = place else {
            return match role {
                "Admiss" => "e.state = e.state",
                "Cost" | "Estimate" => "e._ = 3",
                _ => "e._ = Imposs",
            }
            .into();
        };
        let mv =
            if let "Admiss" | "Estimate" = role { String::new() } else { self.move_pattern(place % self.moves.len()) };
        let pattern = side_by_side([mv, self.pattern(state)]);
        let conditions = self.conditions();
        let result = match role {
            _ if self.chance(if role == "Try" { 4 } else { 25 }) => "Imposs".into(),
            "Cost" | "Estimate" if self.chance(70) => format!("<Abs [{}]>", self.number(2)),
            "Cost" | "Estimate" => self.term(&int(), 2),
            "Admiss" if self.chance(30) => "{..}".into(),
            _ => self.expression(state, 2),
        };
        format!("{pattern}{conditions} = {result}")
    }

    fn helper_sentence(&mut self, arguments: &Slots, results: &Slots, place: Option<usize>) -> String {
        let left = match place {
            None => self.catch_all(arguments),
            Some(_) => {
                let pattern = if self.chance(45) { self.shrinking(arguments) } else { self.pattern(arguments) };
                pattern + &self.conditions()
            }
        };
        let result = match self.rng.u8(..100) {
            0..6 => "Imposs".into(),
            6..40 if self.scope.smaller.is_some() => self.helper_call(self.first_helper - 1, 1),
            _ => self.expression(results, 2),
        };
        format!("{left} = {result}")
    }

    fn literal_term(&mut self, ty: &Type) -> String {
        let ty = if *ty == int() { &AtomType::numbers(-1, 3).into() } else { ty };
        spell(&SYMBOLS, &[values::value(ty, 200, &mut self.rng)])
    }
}
