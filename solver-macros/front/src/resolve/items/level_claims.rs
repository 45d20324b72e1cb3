//! The levels that `assert level L => …` and `assert levels => …` speak of.

use solver_model::diagnostic::Diagnostic;
use solver_model::rules::Scope;
use solver_model::span::Span;
use solver_model::suggest::{list, nearest};

use crate::resolve::resolver::Resolver;
use crate::resolve::terms::variables::{Locals, StateAccess, Wanted};
use crate::syntax::{Formula, Levels, TermKind};

impl<'a> Resolver<'a> {
    /// What `levels` stands for, where the variables of the assertion's `for` are `given`.
    pub fn scope(&mut self, levels: &'a Levels, given: &Locals<'a>) -> Option<Scope> {
        let span = match levels {
            Levels::Each(span) => *span,
            Levels::One(formula) => formula.span,
        };
        if self.rules.levels.is_empty() {
            let error = Diagnostic::error(span, format!("`{}` has no levels", self.module.name.text));
            return self
                .refuse_level(error.help("write the claim alone, or add `levels \"file\";` or `level NAME = …;`"));
        }
        match levels {
            Levels::Each(_) => Some(Scope::Levels),
            Levels::One(formula) => self.level(formula, given).map(Scope::Level),
        }
    }

    fn level(&mut self, written: &'a Formula, given: &Locals<'a>) -> Option<usize> {
        self.spend(self.rules.levels.len(), written.span)?;
        let place = |this: &Self, name: &str| this.rules.levels.iter().position(|level| level.name.text == name);
        let name = match written.term().map(|term| &term.kind) {
            Some(TermKind::Text(title)) => return self.titled_level(title, written.span),
            Some(TermKind::Name(name)) if self.items.consts.get(name).is_none() || place(self, name).is_some() => {
                name.clone()
            }
            _ => {
                let locals = Locals { wanted: Wanted::Const, state: StateAccess::None, ..given.clone() };
                let value = self.formula_value(written, locals)?;
                self.only(&value, written.span, "a number", super::consts::number)?.to_string()
            }
        };
        place(self, &name).or_else(|| {
            let levels = &self.rules.levels;
            let (numbered, named) = levels.split_at(levels.partition_point(|level| level.origin.is_some()));
            let named: Vec<_> = named.iter().map(|level| &*level.name.text).collect();
            let mut error = Diagnostic::error(written.span, format!("unknown level `{name}`"));
            if !numbered.is_empty() {
                error = error.note(format!("the levels of the file are numbered from 1 to {}", numbered.len()));
            }
            self.refuse_level(match numbered.iter().any(|level| level.title() == name) {
                true => error.help(format!("a title takes quotes: `\"{name}\"`")),
                false if named.is_empty() => error,
                false => error.suggest_among(&name, "levels", &named),
            })
        })
    }

    fn titled_level(&mut self, title: &str, span: Span) -> Option<usize> {
        let levels = &self.rules.levels;
        let places: Vec<_> = (0..levels.len()).filter(|&at| !title.is_empty() && levels[at].title() == title).collect();
        let error = match places[..] {
            [place] => return Some(place),
            [] => {
                let titles: Vec<_> = levels.iter().map(|level| level.title()).filter(|it| !it.is_empty()).collect();
                let error = Diagnostic::error(span, format!("no level has the title {title:?}"));
                match nearest(title, titles.iter().copied()) {
                    Some(meant) => error.suggest(&format!("{meant:?}")),
                    None if titles.is_empty() => {
                        error.help("no level has any title: give its number or its name, with no quotes")
                    }
                    None => error.note(format!("known titles: {}", list(&titles))),
                }
            }
            _ => {
                let names: Vec<_> = places.iter().map(|&at| &*levels[at].name.text).collect();
                Diagnostic::error(span, format!("the levels {} have the same title", list(&names)))
                    .help("give the number of the one that is meant")
            }
        };
        self.refuse_level(error)
    }

    /// Reports `error`, unless the level may be missing because of another mistake.
    fn refuse_level<T>(&mut self, error: Diagnostic) -> Option<T> {
        let file = self.items.level_file.and_then(|item| item.body.as_ref());
        let has_bad_board = file.is_some_and(|path| self.mistakes.contains(&path.span));
        if self.rules.broken || has_bad_board { None } else { self.fail(error) }
    }
}
