//! The Rust names of a puzzle's items.
//!
//! A name that Rust cannot take gets an error and a stand-in, so that the module still compiles.

use std::collections::{HashMap, HashSet};

use solver_core::layout::MAX_STATE_BITS;
use solver_model::diagnostic::Diagnostic;
use solver_model::rules::{Attributes, ConstantValue, Form, Kind, Module, Rules, Type};
use solver_model::span::{Name, Span};

use super::types::{RustType, RustTypes, TypeId};
use crate::tokens::Source;

/// The private module that holds the `impl`s.
pub(super) const IMPLS: &str = "__impls";
/// The type of whatever a mistake has left unknown.
pub(super) const UNKNOWN: &str = "__Unknown";

const TYPES: &[&str] = &["State", "Move", IMPLS, UNKNOWN];
const VALUES: &[&str] = &["State", "START", "GRAPH", "SOLUTION", "ROUTES", "LEVELS"];
const METHODS: &[&str] = &["new", "step", "is_goal"];
/// The keywords that even `r#` does not make into names.
const UNUSABLE: &[&str] = &["self", "Self", "super", "crate", "_"];

/// Reports each name, in `module` and all its variants, that cannot become a Rust item. Runs before lowering.
pub fn check_names(module: &Module, source: &Source, diagnostics: &mut Vec<Diagnostic>) {
    let mut reported = HashSet::new();
    let mut pending = vec![module];
    let mut errors = Vec::new();
    Scope::new(&[], "", &mut errors).claim(&module.name, "module");
    while let Some(module) = pending.pop() {
        Names::new(module, source, &mut errors);
        pending.extend(module.variants.iter().rev());
    }
    // A variant meets again each mistake that it inherits.
    diagnostics.extend(errors.into_iter().filter(|error| reported.insert((error.span, error.message.clone()))));
}

/// The name of the Rust module for `module`.
pub(super) fn module_name(module: &Module, is_variant: bool) -> String {
    Scope::new(if is_variant { TYPES } else { &[] }, "", &mut Vec::new()).claim(&module.name, "module").text
}

/// A union or a type of symbols, as a Rust enum.
pub(super) struct Enum<'a> {
    pub(super) name: Name,
    /// The attributes of its `type` item, if it has one.
    pub(super) attributes: Option<&'a Attributes>,
    pub(super) ty: TypeId,
    /// The spelling of each symbol or tag, and its name in Rust.
    pub(super) variants: Vec<(&'a str, String)>,
}

/// The Rust names and types in one module. Each list is in the order of the rules' own.
pub(super) struct Names<'a> {
    pub(super) enums: Vec<Enum<'a>>,
    pub(super) types: RustTypes,
    /// The type of each field, unless it has a mistake.
    pub(super) fields: Vec<Option<TypeId>>,
    /// The same for each argument of each move.
    pub(super) arguments: Vec<Vec<Option<TypeId>>>,
    /// The type of the terms of each `pub const` that is no number and no text.
    pub(super) constant_types: Vec<Option<TypeId>>,
    /// The enums that fields with a mistake in their type might have had.
    pub(super) lost_enums: Vec<String>,
    pub(super) readers: Vec<Name>,
    pub(super) moves: Vec<Name>,
    pub(super) constants: Vec<Name>,
}

impl<'a> Names<'a> {
    pub(super) fn new(module: &'a Module, source: &'a Source, errors: &mut Vec<Diagnostic>) -> Self {
        let rules = &module.rules;
        let mut methods = Scope::new(METHODS, "State::", errors);
        let readers = rules.state.entries.iter().map(|field| methods.claim(&field.name, "field")).collect();
        let mut variants = Scope::new(&["ALL"], "Move::", errors);
        let moves = rules.moves.entries.iter().map(|entry| variants.claim(&entry.name, "move")).collect();
        let mut values = Scope::new(VALUES, "", errors);
        let constants = rules.constants.iter().map(|constant| values.claim(&constant.name, "const")).collect();

        let mut enums = Enums::new(module, source, errors);
        enums.declare_needed_types();
        let fields = rules.state.entries.iter();
        let fields = fields.map(|field| (!field.broken).then(|| enums.of_field(&field.name, &field.ty))).collect();
        let arguments = rules.moves.entries.iter().map(|entry| {
            let owner = Owner::new("move", &entry.name);
            let argument = |(place, ty)| (!entry.broken).then(|| enums.rust_type(ty, &owner.member(place)));
            entry.arguments.iter().enumerate().map(argument).collect()
        });
        let arguments = arguments.collect();
        let constant_types = rules.constants.iter().map(|constant| {
            let (ConstantValue::Term(ty, _) | ConstantValue::Terms(ty, _)) = constant.value.as_ref()? else {
                return None;
            };
            let name = Name { text: constant.name.text.to_lowercase(), span: constant.name.span };
            Some(enums.rust_type(ty, &Owner::new("const", &name)))
        });
        let constant_types = constant_types.collect();
        enums.declare_unused_types();
        let lost = rules.state.entries.iter().filter(|field| field.broken);
        let lost_enums = lost.filter_map(|field| enums.scope.claim_if_free(camel_case(&field.name.text))).collect();
        let Enums { list: enums, types, .. } = enums;
        Self { enums, types, fields, arguments, constant_types, lost_enums, readers, moves, constants }
    }

    /// Whether a mistake has left the Rust type of any field or argument unknown.
    pub(super) fn any_unknown(&self) -> bool {
        self.fields.iter().chain(self.arguments.iter().flatten()).any(Option::is_none)
    }
}

/// One of Rust's namespaces.
struct Scope<'e> {
    /// Each name that is taken, and by which of the user's items if by any.
    taken: HashMap<String, Option<String>>,
    /// What goes before a generated item's name in a message.
    prefix: &'static str,
    errors: &'e mut Vec<Diagnostic>,
}

impl<'e> Scope<'e> {
    fn new(generated: &[&str], prefix: &'static str, errors: &'e mut Vec<Diagnostic>) -> Self {
        Self { taken: generated.iter().map(|&name| (name.to_owned(), None)).collect(), prefix, errors }
    }

    /// The Rust name of the item `name`, which is a `what`.
    fn claim(&mut self, name: &Name, what: &str) -> Name {
        let owner = format!("the {what} `{}`", name.text);
        self.claim_as(name.text.clone(), name.span, owner, &format!("rename the {what}"))
    }

    fn claim_as(&mut self, mut text: String, span: Span, owner: String, help: &str) -> Name {
        let complaint = match self.taken.get(&text) {
            Some(None) => Some(format!("{owner} collides with the generated `{}{text}`", self.prefix)),
            Some(Some(other)) => Some(format!("{owner} collides with {other}")),
            None if UNUSABLE.contains(&text.as_str()) => {
                Some(format!("{owner} cannot be a name in Rust, even with `r#`"))
            }
            None if !is_usable(&text) => Some(format!("{owner} would not be a valid name in Rust")),
            None => None,
        };
        if let Some(complaint) = complaint {
            self.errors.push(Diagnostic::error(span, complaint).help(help));
            text = format!("__{text}{}", span.first);
        }
        self.taken.insert(text.clone(), Some(owner));
        Name { text, span }
    }

    fn is_free(&self, text: &str) -> bool {
        is_usable(text) && !self.taken.contains_key(text)
    }

    fn claim_if_free(&mut self, text: String) -> Option<String> {
        self.is_free(&text).then_some(text).inspect(|text| drop(self.taken.insert(text.clone(), None)))
    }
}

pub(super) fn is_usable(name: &str) -> bool {
    name.starts_with(|first| first == '_' || unicode_ident::is_xid_start(first)) && !UNUSABLE.contains(&name)
}

fn camel_case(name: &str) -> String {
    let capitalise = |word: &str| {
        let mut letters = word.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect::<String>()
    };
    name.split('_').map(capitalise).collect()
}

/// Whether `ty` becomes an enum.
fn is_enum(ty: &Type) -> bool {
    matches!(ty.form(), Form::Atom(Kind::Symbol) | Form::Union(_))
}

/// What an enum with no name of its own is named after.
#[derive(Clone)]
struct Owner<'n> {
    what: &'static str,
    item: &'n Name,
    /// The item's name in CamelCase, then the tag and the position of each record on the way in.
    name: String,
}

impl<'n> Owner<'n> {
    fn new(what: &'static str, item: &'n Name) -> Self {
        // `self` has its error as the item's name, and one is enough.
        let prefix = if is_usable(&item.text) { "" } else { "__" };
        Self { what, item, name: format!("{prefix}{}", camel_case(&item.text)) }
    }

    fn member(&self, position: impl std::fmt::Display) -> Self {
        let between = if self.name.ends_with(|last: char| last.is_ascii_digit()) { "_" } else { "" };
        Self { name: format!("{}{between}{position}", self.name), ..*self }
    }
}

/// Finds the enums and the Rust types of one module.
struct Enums<'a, 'e> {
    rules: &'a Rules,
    source: &'a Source,
    scope: Scope<'e>,
    list: Vec<Enum<'a>>,
    types: RustTypes,
    /// The Rust type of each `type` item that has been met.
    named: HashMap<&'a str, TypeId>,
}

impl<'a, 'e> Enums<'a, 'e> {
    fn new(module: &'a Module, source: &'a Source, errors: &'e mut Vec<Diagnostic>) -> Self {
        let mut scope = Scope::new(TYPES, "", errors);
        for variant in &module.variants {
            scope.claim(&variant.name, "variant");
        }
        Self {
            rules: &module.rules,
            source,
            scope,
            list: Vec::new(),
            types: RustTypes::default(),
            named: HashMap::new(),
        }
    }

    /// The named enums that the fields and the moves need, in the order written.
    fn declare_needed_types(&mut self) {
        let fields = self.rules.state.entries.iter().map(|field| &field.ty);
        let mut needed = HashSet::new();
        for ty in fields.chain(self.rules.moves.entries.iter().flat_map(|entry| &entry.arguments)) {
            ty.walk(&mut |inner| needed.extend(inner.name.as_deref().filter(|_| is_enum(inner))));
        }
        for item in self.rules.types.iter().filter(|item| needed.contains(item.name.text.as_str())) {
            self.rust_type(&item.ty, &Owner::new("type", &item.name));
        }
    }

    /// The other named enums. Only the rules need them, so one that Rust cannot take is no mistake.
    fn declare_unused_types(&mut self) {
        for item in self.rules.types.iter().filter(|item| is_enum(&item.ty)) {
            let is_free = |name: &str| self.named.contains_key(name) || self.scope.is_free(name);
            let mut is_plain = true;
            item.ty.walk(&mut |inner| {
                let is_tag = inner.count() == 1;
                is_plain &= !is_enum(inner) || inner.name.as_deref().map_or(is_tag, is_free);
                is_plain &= !is_enum(inner) || self.symbols(inner).iter().all(|symbol| is_usable(symbol));
                is_plain &= inner.packing().is_none_or(|collection| collection.max <= MAX_STATE_BITS);
            });
            if is_plain {
                self.rust_type(&item.ty, &Owner::new("type", &item.name));
            }
        }
    }

    fn of_field(&mut self, field: &'a Name, ty: &Type) -> TypeId {
        // The symbols of a field's collection are named after the field, even if the collection has a name.
        let symbols = ty.element().filter(|element| element.form() == Form::Atom(Kind::Symbol));
        let unnamed = symbols.map(|symbols| Type::collection(ty.form(), symbols.clone()));
        self.rust_type(unnamed.as_ref().unwrap_or(ty), &Owner::new("field", field))
    }

    fn rust_type(&mut self, ty: &Type, owner: &Owner<'_>) -> TypeId {
        let item = ty.name.as_deref().and_then(|name| self.rules.types.iter().find(|item| item.name.text == name));
        if let Some(&id) = item.and_then(|item| self.named.get(item.name.text.as_str())) {
            return id;
        }
        let own = item.map(|item| Owner::new("type", &item.name));
        let owner = own.as_ref().unwrap_or(owner);
        // A const takes the enum of whatever has the same symbols.
        let alike = self.list.iter().find(|it| owner.what == "const" && self.types.list[it.ty].ty == *ty);
        if let Some(alike) = alike {
            return alike.ty;
        }
        let members = self.members(ty, owner);
        let enumeration = is_enum(ty).then_some(self.list.len());
        let id = self.types.add(RustType { ty: ty.clone(), enumeration, members });
        if is_enum(ty) {
            let name = match item {
                Some(item) => self.scope.claim(&item.name, "type"),
                None => self.name_after(owner, ty),
            };
            let variants = self.symbols(ty).into_iter().map(|it| (it, self.variant_name(it, name.span))).collect();
            self.list.push(Enum { name, attributes: item.map(|item| &item.attributes), ty: id, variants });
        }
        self.named.extend(item.map(|item| (item.name.text.as_str(), id)));
        id
    }

    fn members(&mut self, ty: &Type, owner: &Owner<'_>) -> Vec<TypeId> {
        let member = |(place, member): (usize, &Type)| match ty.form() {
            Form::Record(_) => self.rust_type(member, &owner.member(place)),
            Form::Union(_) => {
                let rest = Type::record(member.members().get(1..).unwrap_or_default().to_vec());
                self.rust_type(&rest, &owner.member(&self.rules.symbols[member.tag().value as usize]))
            }
            _ => self.rust_type(member, owner),
        };
        ty.members().iter().enumerate().map(member).collect()
    }

    fn name_after(&mut self, Owner { what, item, name }: &Owner<'_>, ty: &Type) -> Name {
        let owner = format!("the enum `{name}` for the {what} `{}`", item.text);
        let help = format!("rename the {what}, or name its symbols: `type Name = {};`", self.rules.show_type(ty));
        self.scope.claim_as(name.clone(), item.span, owner, &help)
    }

    /// The symbols or the tags of an enum.
    fn symbols(&self, ty: &Type) -> Vec<&'a str> {
        let symbols = ty.atoms().into_iter().flat_map(|atoms| atoms.atoms()).chain(ty.members().iter().map(Type::tag));
        symbols.map(|symbol| self.rules.symbols[symbol.value as usize].as_str()).collect()
    }

    /// The Rust name of a symbol of the type that is declared at `declared`.
    fn variant_name(&mut self, symbol: &str, declared: Span) -> String {
        if is_usable(symbol) {
            return symbol.to_owned();
        }
        let mut after = (declared.last..).zip(&self.source.tokens()[declared.last as usize..]);
        let span = after
            .find(|(_, token)| token.word() == Some(symbol))
            .map_or(declared, |(at, _)| Span { first: at, last: at });
        Scope::new(&[], "", self.scope.errors).claim(&Name { text: symbol.to_owned(), span }, "symbol").text
    }
}
