//! `SEEDS=0..400 cargo test --test differential -- --ignored write_the_batch` writes another batch.

use refal_solver_tests::random;
use solver_compiler::plan::{Plan, Stmt, walk};
use solver_compiler::rules::{Field, Form};

use crate::census::Census;
use crate::random::{STATES, accepted, compare, on_large_stack, seeds};

/// A table that compiles and has legal moves.
struct Candidate {
    text: String,
    /// An expression for the function that checks its readers.
    surface: String,
    census: Census,
    statements: usize,
}

fn candidate(seed: u64) -> Option<Candidate> {
    let without = |text: &str, openings: &[&str]| {
        let is_kept = |line: &&str| !openings.iter().any(|opening| line.trim().starts_with(opening));
        text.lines().filter(is_kept).collect::<Vec<_>>().join("\n")
    };
    let (text, table) = accepted(&without(&random::table(seed), &["variant", "assert"]), |_, _| {})?;
    let (text, mut census) = (without(&text, &["//"]), Census::default());
    compare(&table, 0, STATES, &mut census);
    let compiled = solver_compiler::compile(format!("#[graph(runtime)] {text}").parse().unwrap(), |_| {});
    let plan = compiled.built[0].plan.as_ref().filter(|_| compiled.errors().next().is_none())?;
    let statements = count_operations(plan, &mut census);
    let surface = surface(seed, &table.rules().state.entries);
    (census.count("legal moves") >= 10).then_some(Candidate { text, surface, census, statements })
}

/// Adds each kind of operation in `plan` to `census`, and gives the number of its statements.
fn count_operations(plan: &Plan, census: &mut Census) -> usize {
    let mut statements = 0;
    for routine in &plan.routines {
        walk(&routine.body, &mut |stmt| {
            statements += 1;
            if let Stmt::Let(_, op) = stmt {
                census.add(format!("{:?}", std::mem::discriminant(&op.code)));
            }
        });
    }
    statements
}

fn surface(seed: u64, fields: &[Field]) -> String {
    let shown: Vec<_> = fields.iter().map(|field| format!("format!(\"{{:?}}\", s.{}())", field.name.text)).collect();
    let argument = |field: &Field| {
        let is_array = matches!(field.ty.form(), Form::Sequence(min, max) if min == max);
        format!("{}s.{}()", if field.ty.element().is_some() && !is_array { "&" } else { "" }, field.name.text)
    };
    let (shown, arguments) = (shown.join(", "), fields.iter().map(argument).collect::<Vec<_>>().join(", "));
    let state = format!("table_{seed}::State");
    format!("|rules| check_surface(rules, |s: {state}| (vec![{shown}], {state}::new({arguments})))")
}

/// Takes the table that shows most that is new for its size, again and again; or each table, if `ALL` is set.
#[test]
#[ignore = "writes a source file"]
fn write_the_batch() {
    let mut candidates: Vec<_> = on_large_stack(|| seeds().filter_map(candidate).collect());
    let (mut tables, mut surfaces, mut all) = (String::new(), String::new(), Census::default());
    loop {
        let worth = |it: &Candidate| all.news(&it.census) * 1_000_000 / (it.statements + 500);
        candidates.retain(|it| worth(it) > 0 || std::env::var_os("ALL").is_some());
        candidates.sort_by_cached_key(worth);
        let Some(best) = candidates.pop() else { break };
        tables += &format!("{}\n", best.text);
        surfaces += &format!("    {},\n", best.surface);
        all.extend(best.census);
    }
    let batch = format!(
        "//! Written by `write_the_batch`.\n\nuse crate::surface::check_surface;\n\ncrate::emitted::tables! {{\n{tables}}}\n\n\
         pub const SURFACES: &[fn(&solver_compiler::rules::Rules)] = &[\n{surfaces}];\n"
    );
    std::fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/differential/batch/tables.rs"), batch).unwrap();
}
