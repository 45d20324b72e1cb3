//! Runs the compiler's passes as far as a command needs them, and then the command.

use std::cell::Cell;
use std::io::{self, Write};
use std::path::Path;

use clap::ArgMatches;
use solver_compiler::diagnostic::{Diagnostic, Severity};
use solver_compiler::explore::{self, Explored, History, KeptGraph};
use solver_compiler::interpret::Machine;
use solver_compiler::rules::{Mode, Module};
use solver_compiler::span::Span;
use solver_compiler::tokens::{Source, TokenKind};
use solver_compiler::{Built, Compilation, Passes, derive, lower};
use solver_model::attribute::Meta;
use solver_model::suggest::nearest;
use solver_runtime::__private::command::Request;

use crate::file::{Call, File};
use crate::load::Loaded;
use crate::report::{Places, Reporter};
use crate::{REFUSED, Stopped, arguments, interpreted, on_new_thread};
use solver_compiler::explore::analysis::Failure;
use solver_compiler::plan::Plan;

const NOT_RUN: &str = "`#[graph(test)]` writes a test, and Rust runs no test inside a function";

/// Rust's own attributes that a module may have.
const MODULE_ATTRIBUTES: [&str; 13] = [
    "doc",
    "cfg",
    "allow",
    "expect",
    "warn",
    "deny",
    "forbid",
    "deprecated",
    "macro_use",
    "no_implicit_prelude",
    "path",
    "must_use",
    "cfg_attr",
];

/// One call of `puzzle!`. It lasts as long as the process, as the consts of generated code do.
pub struct Unit<'a> {
    pub compilation: &'static mut Compilation,
    pub places: Places<'a>,
}

impl<'a> Unit<'a> {
    pub fn all(file: File, passes: Passes, reporter: &'a Reporter) -> Vec<Self> {
        let unit = |Call { source, origins, around }| {
            let compilation = Box::leak(Box::new(Compilation::new((source, origins), passes, |_| ())));
            let modules = compilation.modules.iter().filter(|_| around.is_function && reporter.judges);
            let tested = modules.filter(|it| family(it, "").iter().any(|(_, it)| it.rules.graph.mode == Mode::Test));
            let errors: Vec<_> = tested.map(|module| Diagnostic::error(module.name.span, NOT_RUN)).collect();
            compilation.diagnostics.extend(errors.into_iter().map(|it| it.help("move `puzzle!` out of the function")));
            let modules = compilation.modules.iter().flat_map(|module| family(module, ""));
            let errors: Vec<_> = modules.flat_map(|(_, it)| unknown_attributes(it, &compilation.source)).collect();
            compilation.diagnostics.extend(errors);
            Self { places: Places::new(reporter, compilation, around.levels), compilation }
        };
        file.calls.into_iter().map(unit).collect()
    }

    /// Keeps the call and the outermost module that hold the one that is `wanted`, or else the first, and only their
    /// diagnostics. Gives its path too.
    pub fn choose(mut units: Vec<Self>, wanted: Option<&str>, reporter: &Reporter) -> Result<(Self, String), Stopped> {
        let mut all = Vec::new();
        for (unit, Unit { compilation, .. }) in units.iter().enumerate() {
            for (outermost, module) in compilation.modules.iter().enumerate() {
                all.extend(family(module, "").into_iter().map(|(path, _)| (path, unit, outermost)));
            }
        }
        let spelt = wanted.map(|wanted| wanted.trim().replace("::", "."));
        let found = spelt.as_ref().map_or(all.first(), |spelt| all.iter().find(|(path, ..)| path == spelt));
        let Some((path, unit, outermost)) = found.cloned() else {
            // A mistake may be why the module is missing.
            let has_error = units.iter().filter(|unit| unit.places.report(unit.compilation.errors())).count() > 0;
            let (paths, wanted) = (all.iter().map(|(path, ..)| path.as_str()), spelt.unwrap_or_default());
            let variant = paths.clone().find(|path| path.ends_with(&format!(".{wanted}")));
            let help = match variant.or(nearest(&wanted, paths.clone())) {
                Some(path) => format!("did you mean `--module {path}`?"),
                None => format!("its modules are {}", paths.collect::<Vec<_>>().join(", ")),
            };
            return Err(match all.is_empty() && has_error {
                true => reporter.refusal(),
                false => reporter.fail(&format!("the file has no module `{wanted}`"), Some(help)),
            });
        };
        let unit = units.swap_remove(unit);
        let Compilation { modules, built, diagnostics, source, .. } = &mut *unit.compilation;
        let kept = modules.remove(outermost);
        let others: Vec<_> = modules.iter().map(|module| extent(module, source)).collect();
        diagnostics.retain(|diagnostic| !others.iter().any(|other| other.contains(diagnostic.span)));
        (*modules, *built) = (vec![kept], built.drain(..).skip(outermost).take(1).collect());
        Ok((unit, path))
    }
}

/// What rustc would refuse among the attributes of `module`. One with a path may be a macro, which only rustc can tell.
fn unknown_attributes(module: &Module, source: &Source) -> Vec<Diagnostic> {
    let tokens = source.tokens();
    let metas = module.attributes.passed.iter().flat_map(|&attribute| Meta::all(tokens, attribute));
    let is_unknown = |meta: &Meta| {
        let is_path = tokens[meta.span.first as usize + 1].text == ":";
        meta.conditions.is_empty() && !is_path && !MODULE_ATTRIBUTES.contains(&meta.name(tokens))
    };
    let error = |meta: Meta| {
        let message = format!("cannot find attribute `{}` in this scope", meta.name(tokens));
        Diagnostic::error(Span::token(meta.span.first as usize), message)
            .help("remove it, or write a macro's full path")
    };
    metas.filter(is_unknown).map(error).collect()
}

/// `module` and its variants, each with its path, in the order written.
fn family<'m>(module: &'m Module, prefix: &str) -> Vec<(String, &'m Module)> {
    let path = format!("{prefix}{}", module.name.text);
    let variants = module.variants.iter().flat_map(|variant| family(variant, &format!("{path}.")));
    [(path.clone(), module)].into_iter().chain(variants).collect()
}

/// The same for what they were compiled to.
fn all_built(built: &Built) -> Vec<&Built> {
    [built].into_iter().chain(built.variants.iter().flat_map(all_built)).collect()
}

/// The tokens from a module's name to its end.
fn extent(module: &Module, source: &Source) -> Span {
    match source.tokens().get(module.name.span.last as usize + 1).map(|token| &token.kind) {
        Some(&TokenKind::Open(_, last)) => Span { last, ..module.name.span },
        _ => module.name.span,
    }
}

/// One module, lowered but not explored.
struct Chosen<'a> {
    module: &'static Module,
    source: &'static Source,
    plan: &'static Plan,
    places: Places<'a>,
    /// The warnings so far.
    diagnostics: Vec<Diagnostic>,
}

impl<'a> Chosen<'a> {
    fn new(file: File, wanted: Option<&str>, reporter: &'a Reporter) -> Result<Self, Stopped> {
        let (Unit { compilation, places }, path) =
            Unit::choose(Unit::all(file, Passes::Front, reporter), wanted, reporter)?;
        let Compilation { modules, source, diagnostics, .. } = &*compilation;
        let (_, module) = family(&modules[0], "").into_iter().find(|(it, _)| *it == path).expect("it was chosen");
        let mut diagnostics = diagnostics.clone();
        let plan = (!module.rules.broken).then(|| lower::lower(&module.rules, source));
        match plan.and_then(|plan| plan.map_err(|error| diagnostics.push(error)).ok()) {
            Some(plan) if !diagnostics.iter().any(is_error) => {
                Ok(Self { module, source, plan: Box::leak(Box::new(plan)), places, diagnostics })
            }
            _ => {
                places.report(&diagnostics);
                Err(reporter.refusal())
            }
        }
    }

    fn explore(&self, module: &Module, diagnostics: &mut Vec<Diagnostic>) -> Option<(Explored, Option<KeptGraph>)> {
        let (mut machine, mut history) = (Machine::new(self.plan, &module.rules), History::default());
        let explored = explore::explore(module, &mut machine, &mut history, diagnostics);
        if explored.is_some() && module.variants.is_empty() {
            explore::unused(module, &history, diagnostics);
        }
        Some((explored?, history.graph))
    }
}

fn is_error(diagnostic: &Diagnostic) -> bool {
    diagnostic.severity == Severity::Error
}

/// Runs a command that a compiled program has too. Only rules that cannot be run stop it.
pub fn run_one(file: File, wanted: Option<&str>, request: Request<'_>, reporter: &Reporter) -> Result<u8, Stopped> {
    let chosen = Chosen::new(file, wanted, reporter)?;
    let (module, mut diagnostics) = (chosen.module, Vec::new());
    let reads_tables = !matches!(request.0, "why" | "check");
    let mut explored = reads_tables.then(|| chosen.explore(module, &mut diagnostics)).flatten();
    let mistake = diagnostics.into_iter().find(is_error);
    if explored.is_none() {
        let (mut bare, mut diagnostics) = (module.clone(), Vec::new());
        (bare.rules.graph.mode, bare.rules.assertions) = (Mode::Runtime, Vec::new());
        explored = chosen.explore(&bare, &mut diagnostics);
        if explored.is_none() {
            chosen.places.report(&diagnostics);
        }
    }
    let (explored, graph) = explored.ok_or(reporter.refusal())?;
    if let Some(mistake) = mistake {
        _ = writeln!(io::stderr(), "note: `check` refuses these rules: {}", mistake.message);
    }
    let derived = reads_tables.then(|| derive::derive(&module.rules, chosen.plan, &explored.starts[0], chosen.source));
    let mut loaded = Loaded::new(module, chosen.plan, explored, graph);
    if let Some(derived) = derived.flatten() {
        loaded.facts.derivation = Box::leak(Box::new(derived)).view(&|span| chosen.places.line(span));
    }
    let reads_sentences = matches!(request.0, "why" | "play" | "info");
    if let Some(staged) = reads_sentences.then(|| lower::staged(&module.rules, chosen.source)).flatten() {
        loaded.add_stages(Box::leak(Box::new(staged)), &|span| chosen.places.line(span));
    }
    execute(loaded, &chosen.places, request, &|verdict| reporter.say(verdict))
}

/// Checks what the macro and its tests would: in the module that is `wanted`, or else in all.
pub fn check(file: File, wanted: Option<&str>, request: Request<'_>, reporter: &Reporter) -> Result<u8, Stopped> {
    if let Some(path) = wanted {
        let chosen = Chosen::new(file, wanted, reporter)?;
        let mut diagnostics = chosen.diagnostics.clone();
        let explored = chosen.explore(chosen.module, &mut diagnostics);
        let has_error = chosen.places.report(&diagnostics);
        let (explored, _) = explored.filter(|_| !has_error).ok_or(reporter.refusal())?;
        return prove(Loaded::new(chosen.module, chosen.plan, explored, None), path, &chosen.places, request, reporter);
    }
    let mut codes = vec![file.require_all(reporter).err().unwrap_or(0)];
    let units = Unit::all(file, Passes::All, reporter);
    // As in a build, no test runs until everything compiles.
    if units.iter().filter(|unit| unit.places.report(&unit.compilation.diagnostics)).count() > 0 {
        return Err(reporter.refusal());
    }
    for Unit { compilation, places } in units {
        let Compilation { modules, built, .. } = &*compilation;
        let modules = modules.iter().flat_map(|module| family(module, ""));
        for ((path, module), built) in modules.zip(built.iter().flat_map(all_built)) {
            let (plan, explored) = built.plan.as_ref().zip(built.explored.clone()).expect("there was no error");
            codes.push(prove(Loaded::new(module, plan, explored, None), &path, &places, request, reporter)?);
        }
    }
    Ok(gravest(codes))
}

/// Simulates each module until one fails. Or writes the page of one that fails, or else of the first.
pub fn each(file: File, path: &Path, options: &ArgMatches, reporter: &Reporter) -> Result<u8, Stopped> {
    let (mut codes, read) = (vec![file.require_all(reporter).err().unwrap_or(0)], || File::read(path, reporter));
    let units = Unit::all(file, Passes::Resolve, reporter);
    let modules = units.iter().flat_map(|unit| &unit.compilation.modules).flat_map(|module| family(module, ""));
    let (mut as_text, mut chosen) = (options.clone(), None);
    as_text.remove_one::<String>("format");
    let run = if options.get_flag("simulate") { run_one } else { check };
    let names: Vec<_> = modules.map(|(name, _)| name).collect();
    // The last to be simulated, or the first to be checked, is left for the end.
    let (last, others) = if options.get_flag("simulate") { names.split_last() } else { names.split_first() }.unzip();
    for name in others.unwrap_or_default() {
        let (Ok(code) | Err(code)) = run(read()?, Some(name), ("check", &as_text), reporter);
        if code == REFUSED {
            chosen = Some(name);
            break;
        }
        codes.push(code);
    }
    if chosen.is_some() && !arguments::wants_page(options) {
        return Ok(REFUSED);
    }
    codes.push(run_one(read()?, chosen.or(last).map(String::as_str), ("check", options), reporter)?);
    Ok(gravest(codes.into_iter().chain(chosen.map(|_| REFUSED))))
}

/// A mistake is certain, whatever else was left unfinished.
fn gravest(codes: impl IntoIterator<Item = u8>) -> u8 {
    codes.into_iter().filter(|&code| code > 0).min().unwrap_or(0)
}

/// Proves what the macro has left to a test, and says what holds.
fn prove(
    loaded: Loaded,
    path: &str,
    places: &Places<'_>,
    request: Request<'_>,
    reporter: &Reporter,
) -> Result<u8, Stopped> {
    let say = |verdict: &str| reporter.say(&format!("{path}: {verdict}"));
    match loaded.module.rules.graph.mode {
        Mode::Test => return execute(loaded, places, request, &say),
        Mode::Runtime => say("The rules are sound. Under `#[graph(runtime)]` nothing is explored."),
        Mode::Whole | Mode::Winnable | Mode::Solutions => say(&loaded.verdict()),
    }
    Ok(0)
}

fn execute(
    loaded: Loaded,
    places: &Places<'_>,
    request: Request<'_>,
    say: &(dyn Fn(&str) + Sync),
) -> Result<u8, Stopped> {
    let loaded: &'static _ = Box::leak(Box::new(loaded));
    on_new_thread(|| {
        let is_denied = Cell::new(false);
        let code = interpreted::execute(loaded, request, &|verdict| match verdict {
            Ok((verdict, warnings)) => {
                let warn = |(subject, message): &(&str, String)| warning(loaded.module, subject, message);
                is_denied.set(places.report(&warnings.iter().map(warn).collect::<Vec<_>>()));
                say(verdict);
            }
            Err(failures) => {
                let blame = |failure: &Failure| {
                    explore::diagnostic(
                        explore::culprit_span(loaded.module, &loaded.plan.sites, failure),
                        failure.clone(),
                    )
                };
                places.report(&failures.iter().map(blame).collect::<Vec<_>>());
            }
        });
        Ok(code.max(is_denied.get().into()))
    })
}

/// The warning about the move or the claim of `module` that is written as `subject`.
fn warning(module: &Module, subject: &str, message: &str) -> Diagnostic {
    let moves = module.rules.moves.entries.iter().map(|entry| (&entry.name.text, entry.name.span));
    let mut written = moves.chain(module.rules.assertions.iter().map(|assertion| (&assertion.text, assertion.span)));
    let span = written.find(|(text, _)| *text == subject).map_or(module.name.span, |(_, span)| span);
    let error =
        Diagnostic::error(span, message).help("check the rules that should lead there, or mark it `#[allow(unused)]`");
    Diagnostic { severity: Severity::Warning, ..error }
}
