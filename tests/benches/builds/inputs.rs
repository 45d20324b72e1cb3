//! The sources whose builds are timed.

pub const USES_LOGOS: &str = r#"
#[derive(logos::Logos)]
pub enum Token {
    #[token("+")]
    Plus,
    #[regex("[0-9]+")]
    Number,
}"#;

/// A build script for the 8-puzzle's states, distances, hints and edges, which are searched back from the goal.
pub const WRITES_TABLES: &str = r#"
#[allow(dead_code)]
mod baselines;

fn main() {
    let (goal, next) = (baselines::pack([1, 2, 3, 4, 5, 6, 7, 8, 0]), baselines::sliding::<3, 9>);
    let best = pathfinding::prelude::dijkstra_all(&goal, |state| next(state).map(|to| (to, 1u8)));
    let mut states: Vec<u64> = best.keys().copied().chain([goal]).collect();
    states.sort_unstable();
    assert_eq!(states.len(), 181_440);
    let index = |state: u64| (states.binary_search(&state).unwrap() as u32).to_le_bytes();
    let (mut nodes, mut edges) = (Vec::new(), Vec::new());
    for &state in &states {
        let (hint, distance) = best.get(&state).copied().unwrap_or((goal, 0));
        nodes.extend_from_slice(&state.to_le_bytes());
        nodes.extend_from_slice(&index(hint));
        nodes.extend_from_slice(&(edges.len() as u32).to_le_bytes());
        nodes.push(distance);
        next(&state).for_each(|to| edges.extend_from_slice(&index(to)));
    }
    let folder = std::env::var("OUT_DIR").unwrap();
    std::fs::write(format!("{folder}/nodes"), nodes).unwrap();
    std::fs::write(format!("{folder}/edges"), edges).unwrap();
}"#;

pub const INCLUDES_TABLES: &str = r#"
pub static NODES: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/nodes"));
pub static EDGES: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/edges"));
"#;

fn module(name: &str, items: &str) -> (String, String) {
    (name.to_owned(), format!("solver::puzzle! {{ pub mod timed {{ {items} }} }}"))
}

/// A grid of 1,000 columns, which a piece crosses.
fn grid(rows: u32) -> String {
    format!(
        "state {{ x: 1..=1000, y: 1..={rows} }} moves {{ Left, Right, Down }} start 1 1; goal 1000 {rows};
        Try {{
            Left s.x s.y, if s.x > 1 = [s.x - 1] s.y;
            Right s.x s.y, if s.x < 1000 = [s.x + 1] s.y;
            Down s.x s.y, if s.y < {rows} = s.x [s.y + 1];
            e._ = Imposs;
        }}"
    )
}

/// A ring of states, in which every move is legal.
fn ring(states: u32, moves: u32) -> String {
    format!(
        "state {{ n: 0..={states} - 1 }} moves {{ Add(1..={moves}) }} start 0; goal [{states} - 1];
        Try {{ Add(s.k) s.n = [(s.n + s.k) % {states}]; }}"
    )
}

pub fn large() -> Vec<(String, String)> {
    let mut sources = Vec::from([100, 300, 1_000].map(|rows| module(&format!("{} states", rows * 1_000), &grid(rows))));
    sources.push(module("50,000 states, 200 moves", &ring(50_000, 200)));
    for count in [40, 400] {
        let each = |text: &str| (0..count).map(|at| text.replace('#', &at.to_string())).collect::<String>();
        let (fields, moves, sentences) = (each("f#: 0..=3,"), each("M#,"), each("M# { f#: 0 } = { f#: 1 };"));
        let items =
            format!("state {{ {fields} }} moves {{ {moves} }} start 0^{count}; Try {{ {sentences} e._ = Imposs; }}");
        let (name, source) = module(&format!("{count} fields"), &items);
        sources.push((name, source.replace("pub mod", "#[graph(runtime)] pub mod")));
    }
    sources
}

pub fn runaways() -> Vec<(String, String)> {
    let counter = |more: &str| format!("state {{ n: 0..=9 }} moves {{ Go }} start 0; {more}");
    let still = |more: &str| counter(&format!("Try {{ Go s.n = s.n; }} {more}"));
    let open = "e.0 s.a e.1 s.b e.2 s.c e.3 s.d e.4 s.f e.5 s.g e.6 s.h e.7 s.i e.8 s.j e.9";
    let matching =
        |state: &str, pattern: &str| format!("{state} moves {{ Go }} Try {{ {pattern} = Imposs; Go e.s = e.s; }}");
    let fields: Vec<_> = (0..40).map(|field| format!("f{field}: [0..=1; 2]")).collect();
    let bits = "state { bits: [0..=1; 4096] } moves { Flip(0..=4095) } start (0^4096);
        Try { Flip(s.at) (e.1^s.at s.bit e.2) = (e.1 [1 - s.bit] e.2); e._ = Imposs; }";
    [
        ("endless recursion", counter("Try { Go s.n = <F s.n>; } F(int) -> int { s.n = [1 + <F s.n>]; }")),
        ("endless tail calls", counter("Try { Go s.n = <F s.n>; } F(int) -> int { s.n = <F s.n>; }")),
        ("endless const", still("pub const N = <F 0>; F(int) -> int { s.n = [1 + <F s.n>]; }")),
        ("too many states", grid(1_000_000)),
        ("too many wide states", bits.to_owned()),
        ("too many transitions", ring(900_000, 60_000)),
        ("too many moves", ring(10, 4_000_000_000)),
        (
            "ten open e-variables",
            matching("state { row: [0..=1; 200] } start (0^200);", &format!("Go ({open}), if s.a + s.j == 3")),
        ),
        (
            "ten over fields",
            matching(
                &format!("state {{ {} }} start (0 0)^40;", fields.join(",")),
                "Go e.0 e.1 e.2 e.3 e.4 e.5 e.6 e.7 e.8 (1 1) e.9",
            ),
        ),
        ("a huge range", still("pub const N = <Len [1..=1_000_000_000_000]>;")),
        ("a huge repeat", counter("Try { Go s.n = [<Len s.n^1_000_000_000_000> % 9]; }")),
        ("brackets 10,000 deep", still(&format!("const DEEP = {}{};", "(".repeat(10_000), ")".repeat(10_000)))),
        ("variants 1,000 deep", still(&("variant v {".repeat(1_000) + &"}".repeat(1_000)))),
    ]
    .map(|(name, items)| module(name, &items))
    .into()
}
