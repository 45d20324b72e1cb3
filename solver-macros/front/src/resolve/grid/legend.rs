//! The entries of a legend, and the mistakes in them.

use std::rc::Rc;

use solver_model::diagnostic::Diagnostic;
use solver_model::rules::{Atom, FieldId, Kind, Type, Value};
use solver_model::span::{Name, Span};
use solver_model::words::count;

use super::LayerField;
use crate::resolve::resolver::{Resolver, TERM_WORK};
use crate::resolve::terms::variables::{Locals, Wanted};
use crate::resolve::types::unions::atoms;
use crate::syntax::{LegendEntry, Terms};

#[derive(Default)]
pub(super) struct Legend {
    /// The characters of each entry that has any, and their layers.
    pub squares: Vec<(Vec<char>, Vec<LayerField>)>,
    pub groups: Vec<(String, Vec<LayerField>)>,
    /// What `Read` gives the fields that no character names.
    pub values: Vec<(FieldId, Value)>,
}

impl Legend {
    /// The characters of the squares that are in `field`.
    pub fn characters_of(&self, field: FieldId) -> Vec<char> {
        let squares = self.squares.iter().filter(|(_, layers)| layers.iter().any(|layer| layer.field == field));
        squares.flat_map(|(characters, _)| characters).copied().collect()
    }

    fn group(&self, name: &str) -> Option<&[LayerField]> {
        self.groups.iter().find(|group| group.0 == name).map(|group| &group.1[..])
    }
}

pub(super) fn character(character: char) -> Atom {
    Atom { kind: Kind::Character, value: u32::from(character).into() }
}

pub(super) fn type_of(characters: &[char]) -> Type {
    atoms(Kind::Character, characters.iter().map(|&it| (character(it).value, character(it).value)).collect())
}

impl<'a> Resolver<'a> {
    /// The legend's characters, and one `more`. A field may be a `Board`, so this does not look at the state.
    pub(super) fn square_type(&mut self, more: Option<char>) -> Option<Type> {
        let mut all = Vec::new();
        for entry in self.needed(self.items.legend?.body.as_ref())? {
            if let LegendEntry::Square(characters, _) = entry {
                all.extend(characters.iter().map(|it| it.0));
            }
        }
        all.extend(more);
        Some(type_of(&all))
    }

    /// The legend, which is empty if the rules have none.
    pub(super) fn legend(&mut self, user: Span) -> Option<Rc<Legend>> {
        let Some(item) = self.items.legend else { return Some(Rc::default()) };
        let work = |this: &mut Self| {
            let (entries, mut legend, mut is_whole) = (item.body.as_ref()?, Legend::default(), true);
            this.spend(entries.len() * (entries.len() + TERM_WORK), item.name.span)?;
            for entry in entries {
                is_whole &= match entry {
                    LegendEntry::Square(characters, layers) => this.add_square(characters, layers, &mut legend),
                    LegendEntry::Group(name, layers) => this.add_group(name, layers, &mut legend),
                    LegendEntry::Value(..) => Some(()),
                }
                .is_some();
            }
            for entry in entries {
                if let LegendEntry::Value(name, value) = entry {
                    is_whole &= this.add_value(name, value, &mut legend).is_some();
                }
            }
            is_whole.then(|| Rc::new(legend))
        };
        self.demand(&item.name, user, |memos| &mut memos.grid.legend, work)
    }

    fn add_square(&mut self, written: &[(char, Span)], names: &[Name], legend: &mut Legend) -> Option<()> {
        let mut characters = Vec::new();
        for &(character, span) in written {
            if characters.contains(&character) || legend.squares.iter().any(|square| square.0.contains(&character)) {
                let error = Diagnostic::error(span, format!("the legend has {character:?} twice"));
                return self.fail(error.help("give it one entry, with all of its layers: `'*' = boxes targets;`"));
            } else if character.is_control() {
                let error = Diagnostic::error(span, format!("{character:?} cannot be a square"));
                return self.fail(error.help("choose a character that takes one column when it is printed"));
            }
            characters.push(character);
        }
        let mut layers = Vec::new();
        for name in names {
            if self.declares_group(&name.text) && self.field_id(&name.text).is_none() {
                let error = Diagnostic::error(name.span, format!("a square cannot be in the group `{}`", name.text));
                return self.fail(error.note("that would not say which of its layers").help("name the layer itself"));
            }
            let layer = self.layer(name, &[])?;
            if layers.contains(&layer) {
                let error = Diagnostic::error(name.span, format!("this entry has `{}` twice", name.text));
                return self.fail(error.help("remove one of them"));
            }
            layers.push(layer);
        }
        legend.squares.push((characters, layers));
        Some(())
    }

    pub fn declares_group(&self, name: &str) -> bool {
        let mut entries = self.items.legend.iter().flat_map(|item| item.body.iter().flatten());
        entries.any(|entry| matches!(entry, LegendEntry::Group(own, _) if own.text == name))
    }

    fn add_group(&mut self, name: &Name, members: &[Name], legend: &mut Legend) -> Option<()> {
        let Name { text, span } = name;
        if self.field_id(text).is_some() {
            let error = Diagnostic::error(*span, format!("`{text}` is a field, so it cannot name a group"));
            return self.fail(error.help(format!("rename the group or, to give the field a value, write `{text}: …`")));
        } else if legend.group(text).is_some() {
            let error = Diagnostic::error(*span, format!("the group `{text}` is defined twice"));
            return self.fail(error.help("remove or rename one of them"));
        }
        let layers = self.group_layers(members, legend);
        legend.groups.push((text.clone(), layers.clone().unwrap_or_default()));
        layers.map(drop)
    }

    /// The layers that `names` stand for, each once.
    pub(super) fn group_layers(&mut self, names: &[Name], legend: &Legend) -> Option<Vec<LayerField>> {
        let (groups, mut all): (Vec<_>, _) = (legend.groups.iter().map(|group| &*group.0).collect(), Vec::new());
        for name in names {
            let layers = match legend.group(&name.text) {
                Some(layers) => layers.to_vec(),
                None if self.declares_group(&name.text) && self.field_id(&name.text).is_none() => {
                    let error = Diagnostic::error(name.span, format!("the group `{}` is not defined yet", name.text));
                    return self.fail(error.help("a group is made of layers, and of the groups above it"));
                }
                None => vec![self.layer(name, &groups)?],
            };
            for layer in layers {
                all.extend((!all.contains(&layer)).then_some(layer));
            }
        }
        Some(all)
    }

    fn add_value(&mut self, name: &Name, written: &'a Terms, legend: &mut Legend) -> Option<()> {
        let (id, Name { text, span }) = (self.named_field(name)?, name);
        let state = self.state(*span).filter(|state| !state.broken)?;
        let source = match legend.characters_of(id).first() {
            Some(character) => Some(format!("the character {character:?}")),
            None if self.geometry(*span)?.size == Some(id) => Some("the size of the board".into()),
            None => legend.values.iter().any(|value| value.0 == id).then(|| "an earlier entry".into()),
        };
        if let Some(source) = source {
            let error = Diagnostic::error(*span, format!("`{text}` gets its value from {source} already"));
            return self.fail(error.help("remove this entry"));
        }
        let error = match &self.values(&written.terms, written.span, Locals::stateless(Wanted::Value))?[..] {
            [value] if state.entries[id].ty.holds(value) => {
                legend.values.push((id, value.clone()));
                return Some(());
            }
            [value] => self.misfit_of_field(&state.entries[id], value, "the legend", written.span),
            values => {
                let message =
                    format!("a field takes one term, but `{text}` gets {}", count(values.len() as u64, "term"));
                Diagnostic::error(written.span, message).help("a sequence goes in `( )`, and a bag or set in `{ }`")
            }
        };
        self.fail(error)
    }
}
