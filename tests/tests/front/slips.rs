//! One slip in a legend, a line or a claim gives one error, with advice that fits it.

const RULES: &str = "mod p {
    grid 3 x 1;
    state { man: Cell, boxes: {Cell}, walls: {Cell} }
    legend { '-' = ; '@' = man; '$' = boxes; '#' = walls; Solid = walls | boxes; /* entry */ }
    moves { Left, Right }
    start 0 {} {};
    level A = 1 {} {};
    goal { man: 2 };
    Try { /* sentence */ s.d { along s.d: (man) (!Solid) } = { along: () (man) }; e._ = Imposs; }
    /* item */
}";

/// The errors of the rules, once `old` is replaced.
fn errors(old: &str, new: &str) -> Vec<String> {
    let compilation = solver_compiler::compile(RULES.replace(old, new).parse().unwrap(), |_| ());
    compilation.errors().map(ToString::to_string).collect()
}

#[track_caller]
fn each_is_told(old: &str, slips: &[(&str, &str)]) {
    for (new, wanted) in slips {
        let errors = errors(old, new);
        assert!(matches!(&errors[..], [error] if error.contains(wanted)), "{new}: {errors:?}");
    }
}

#[test]
fn in_a_legend() {
    each_is_told(
        "/* entry */",
        &[
            ("Free = !walls;", "a group has no `!`"),
            ("Both = walls & boxes;", "`|` parts the layers"),
            ("Both = (walls | boxes);", "`|` parts the layers"),
            ("walls = {};", "`walls: …;` for a value"),
            ("'x' = ();", "or none of them"),
            ("'x' = boxes & walls;", "spaces part them"),
            ("'x' = boxes !walls;", "leave this one out"),
            ("'x' 'y' = ;", "with `|` between"),
            ("'1'..='9' = walls;", "no ranges"),
            ("'x' = walls, 'y' = boxes;", "ends with `;`"),
        ],
    );
    each_is_told("Solid = walls | boxes; /* entry */ }", &[("} Solid = walls | boxes;", "goes inside `legend")]);
}

#[test]
fn in_a_line() {
    each_is_told(
        "/* sentence */",
        &[
            ("s.d { along s.d: t.x @ (man | boxes) () } = { along: () () };", "help: lay `t.x`"),
            ("s.d { along s.d: s.c @ t.x @ (man) } = { along: s.c @ t.x };", "cannot be laid"),
            ("s.d { along s.d: s.c @ e.x @ (boxes) } = {..};", "cannot share a cell"),
            ("s.d { along s.d: t.x @ t.y @ (boxes) } = {..};", "cannot share a cell"),
            ("s.d { along s.d: (man) @ s.c } = {..};", "goes before its cell"),
            ("s.d { along s.d: (man) (boxes)* } = {..};", "`e.x @ (…)`"),
            ("s.d { along s.d: (man) | (boxes) } = {..};", "goes inside the parentheses"),
            ("s.d { along s.d: (man) () } = along: () (man);", "`{ along … }`"),
            ("s.d along s.d: (man) () = { along: () (man) };", "`{ along … }`"),
            ("s.d {..}, along s.d: (man) () = {..};", "`{ along … }`"),
            ("s.d { s.d: (man) () } = {..};", "`along s.d: …`"),
            ("s.d { along s.d: (man) () } = { alng: () (man) };", "did you mean `along`"),
        ],
    );
}

#[test]
fn in_a_claim() {
    each_is_told(
        "/* item */",
        &[
            ("assert needs Right;", "write `step Right {..}`"),
            ("assert never Left | Right { man: 0 };", "write `step Left | Right {man: 0}`"),
            ("assert whenever Right eventually {..};", "take `step`"),
            ("assert eventually step Right {..};", "take `step`"),
            ("assert step never Right {..};", "take `step`"),
            ("assert shortest == 2 && solutions == 1;", "one claim"),
            ("assert level A => level A => shortest == 1;", "one assertion for each level"),
            ("assert levels => level A => shortest == 1;", "one assertion for each level"),
            ("assert all levels => shortest == 1;", "unknown claim `all`"),
            ("assert shortest == 2 for level A;", "found `for`"),
            ("needs { man: 1 };", "begins with `assert`"),
            ("level A => shortest == 1;", "begins with `assert`"),
            ("assert always step if <Len state> == <Len next>;", "`state` is not a value"),
            ("assert always step if state == next;", "`any(for {..}: e.same, next: e.same)`"),
        ],
    );
}

#[test]
fn a_cell_binds_its_number_and_what_is_taken() {
    for cell in ["s.c @ t.x @ (man)", "t.x @ s.c @ (man)"] {
        let leap = format!("Right {{ along Right: {cell} () () }}, if s.c == 0 = {{ along: () () t.x }};");
        let rules = RULES.replace("/* sentence */", &leap).replace("/* item */", "assert solves Right;");
        assert_eq!(errors(RULES, &rules), [""; 0], "{cell}");
    }
}

#[test]
fn rules_are_not_explored_without_their_bound() {
    let counter = "mod p { state { n: 0..=3 } moves { Inc } start 0; Try { Inc s.n = [s.n + 1]; }";
    each_is_told(
        RULES,
        &[
            (&format!("{counter} bound if state.n < 2; }}"), "needs `#[graph(test)]`"),
            (&format!("{counter} bound: if state.n < 2; }}"), "remove the `:`"),
            (&format!("#[graph(test)] {counter} bound if state.n < 2; variant v {{}} }}"), "inherits a `bound`"),
            (&format!("#[graph(test)] {counter} start 1 bound if state.n < 2; }}"), "end the item with `;`"),
        ],
    );
}
