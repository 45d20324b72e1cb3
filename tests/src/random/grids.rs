//! Seeded random rules on a grid, as source text and as the naive model of lines takes them.

use std::collections::BTreeMap;

use fastrand::Rng;

use crate::naive::lines::{Board, Cell, Laid, Match, Tests};

/// The fields that are layers: two of one cell, two sets and a bag.
const LAYERS: [&str; 5] = ["man", "key", "boxes", "walls", "coins"];
const GROUPS: [(&str, &[usize]); 2] = [("Solid", &[3, 2]), ("Mover", &[2, 0, 4])];
/// The most copies that the bag holds.
pub const COINS: usize = 6;
/// In their order.
pub const DIRECTIONS: [&str; 4] = ["Up", "Down", "Left", "Right"];

/// A line in a pattern.
struct Line {
    /// Its directions, unless it takes that of the move.
    directions: Option<Vec<usize>>,
    cells: Vec<Cell>,
}

/// `MOVE { line }, {..}: { second }, if (s.c0 + …) % 3 != 0 = { laid, note: … }`.
struct Sentence {
    /// Whether it is for `At(s.c0 s.d)`, and not for a direction.
    takes_cell: bool,
    line: Line,
    second: Option<Line>,
    is_choosy: bool,
    laid: Option<Vec<Laid>>,
    text: String,
}

/// A module whose `Try` has a sentence on each line of text, and whose `Estimate` counts the matches of a line.
pub struct GridRules {
    seed: u64,
    /// The grid's columns and rows.
    pub grid: (usize, usize),
    /// Whether the state ends with a `Size`.
    pub has_size: bool,
    sentences: Vec<Sentence>,
    counted: Line,
}

impl GridRules {
    /// The rules of `seed`.
    pub fn new(seed: u64) -> Self {
        let rng = &mut Rng::with_seed(seed);
        // The last has more cells than a word has bits.
        let grid = [(4, 3), (3, 4), (5, 5), (6, 1), (1, 5), (2, 2), (11, 6)][rng.usize(..7)];
        let sentences = (0..6).map(|_| sentence(rng, grid.0 * grid.1 <= 12)).collect();
        let counted = Line { directions: Some(vec![0, 1, 2, 3]), ..line(rng, 0) };
        Self { seed, grid, has_size: rng.bool(), sentences, counted }
    }

    /// The module.
    pub fn text(&self) -> String {
        let (size, (columns, rows)) = (if self.has_size { "size: Size" } else { "" }, self.grid);
        let groups: String = GROUPS.map(|(name, layers)| format!("{name} = {}; ", names(layers).join(" | "))).concat();
        let at = if self.sentences.iter().any(|it| it.takes_cell) { "At(Cell, Direction)" } else { "" };
        let sentences: String = self.sentences.iter().map(|it| format!("        {}\n", it.text)).collect();
        format!(
            "pub mod grid_{} {{\n    grid {columns} x {rows};\n    legend {{ {groups}}}\n    \
             state {{ man: Cell, key: Cell, boxes: {{Cell}}, walls: {{Cell}}, coins: {{Cell; ..={COINS}}}, \
             note: 0..=999, {size} }}\n    moves {{ Up, Down, Left, Right, {at} }}\n    \
             start 0 0 {{}} {{}} {{}} 0 {};\n    \
             Estimate {{ {{..}} = <Len [for {{..}}: {{ {} }} => 1]>; }}\n    \
             Try {{\n{sentences}        e._ = Imposs;\n    }}\n}}",
            self.seed,
            if self.has_size { "(1 1)" } else { "" },
            spell(&self.counted),
        )
    }

    /// Drops the sentence on this line of the text, counted from 1.
    pub fn drop_line(&mut self, line: usize) {
        self.sentences.remove(line - 9);
    }

    /// A state, whose layers may have cells off the board.
    pub fn board(&self, rng: &mut Rng) -> Board {
        let ((columns, rows), crowding) = (self.grid, rng.usize(2..=5));
        let size = if self.has_size && rng.bool() { (rng.usize(1..=columns), rng.usize(1..=rows)) } else { self.grid };
        let mut layers: Vec<_> = (0..2).map(|_| vec![rng.usize(..columns * rows)]).collect();
        layers.extend((0..2).map(|_| (0..columns * rows).filter(|_| rng.usize(..crowding) == 0).collect::<Vec<_>>()));
        layers.push((0..rng.usize(..=COINS)).map(|_| rng.usize(..(columns * rows).min(8))).collect());
        layers[4].sort_unstable();
        Board { stride: columns, size, layers, singles: vec![0, 1] }
    }

    /// The board and the note after a move in a `direction`, which may name a `cell`.
    pub fn step(&self, board: &Board, cell: Option<usize>, direction: usize) -> Option<(Board, usize)> {
        let given = cell.map(|cell| (0, cell)).into_iter().collect();
        let find = |line: &Line, numbers: &BTreeMap<_, _>| {
            board.matches(line.directions.as_deref().unwrap_or(&[direction]), &line.cells, numbers)
        };
        self.sentences.iter().filter(|it| it.takes_cell == cell.is_some()).find_map(|sentence| {
            find(&sentence.line, &given).into_iter().find_map(|first| {
                let later = sentence.second.as_ref().map_or(vec![first.clone()], |line| find(line, &first.numbers));
                let sum = |matched: &Match| matched.numbers.values().sum::<usize>();
                let last = later.iter().find(|matched| !sentence.is_choosy || sum(matched) % 3 != 1)?;
                let laid = sentence.laid.as_ref().map_or_else(|| board.clone(), |laid| board.lay(&first, laid));
                Some((laid, sum(last)))
            })
        })
    }

    /// What `Estimate` gives.
    pub fn count(&self, board: &Board) -> usize {
        board.matches(&[0, 1, 2, 3], &self.counted.cells, &BTreeMap::new()).len()
    }
}

fn names(layers: &[usize]) -> Vec<&'static str> {
    layers.iter().map(|&layer| LAYERS[layer]).collect()
}

fn sentence(rng: &mut Rng, may_take_cell: bool) -> Sentence {
    let (takes_cell, first) = (may_take_cell && rng.usize(..3) == 0, line(rng, 0));
    let second = (rng.usize(..4) == 0).then(|| line(rng, 10));
    let (is_choosy, laid) = (rng.usize(..3) == 0, (rng.usize(..6) > 0).then(|| laid(rng, &first.cells)));
    let mut numbers = vec![0; takes_cell.into()];
    for cell in first.cells.iter().chain(second.iter().flat_map(|line| &line.cells)) {
        numbers.extend(if let Cell::Numbered(name, _) = cell { Some(*name) } else { None });
    }
    numbers.sort_unstable();
    numbers.dedup();
    let sum = numbers.iter().fold("0".to_owned(), |sum, name| format!("{sum} + s.c{name}"));
    // A part after a line is matched after it.
    let mut pattern = spell(&first) + ["", ", note: s._", ", man: s._"][rng.usize(..3)];
    let mut conditions = String::new();
    match &second {
        Some(line) if laid.is_none() => pattern += &format!(", {}", spell(line)),
        Some(line) => conditions += &format!(", {{..}}: {{ {} }}", spell(line)),
        None => {}
    }
    if is_choosy {
        conditions += &format!(", if ({sum}) % 3 != 1");
    }
    let spell_laid = |laid: &Laid| match laid {
        Laid::Layers(layers) => format!(" ({})", names(layers).join(" ")),
        Laid::Named(name) => format!(" t.x{name}"),
        Laid::Run(name) => format!(" e.run{name}"),
    };
    let along =
        laid.as_ref().map_or(String::new(), |it| format!("along:{}, ", String::from_iter(it.iter().map(spell_laid))));
    let head = if takes_cell { "At(s.c0 s.d)" } else { "s.d" };
    let text = format!("{head} {{ {pattern} }}{conditions} = {{ {along}note: [{sum}] }};");
    Sentence { takes_cell, line: first, second, is_choosy, laid, text }
}

/// A line whose t- and e-variables are numbered from `first`.
fn line(rng: &mut Rng, first: usize) -> Line {
    let directions = match rng.usize(..6) {
        0 => Some(vec![rng.usize(..4)]),
        1 => Some(vec![rng.usize(2..4), rng.usize(..2)]),
        2 => Some(vec![0, 1, 2, 3]),
        _ => None,
    };
    let mut cells = Vec::new();
    for name in first..first + rng.usize(1..=4) {
        let named =
            cells.iter().rev().find_map(|cell| if let Cell::Named(name, _) = cell { Some(*name) } else { None });
        cells.push(match (rng.usize(..10), named) {
            (0..=2, Some(named)) => Cell::Same(named),
            (0..=2, None) => Cell::Named(name, tests(rng)),
            (3 | 4, _) => Cell::Numbered(rng.usize(..3), tests(rng)),
            (5 | 6, _) => Cell::Run(name, tests(rng)),
            _ => Cell::Plain(tests(rng)),
        });
    }
    Line { directions, cells }
}

fn tests(rng: &mut Rng) -> Tests {
    let group = |rng: &mut Rng| match rng.usize(..8) {
        0 | 1 => GROUPS[rng.usize(..2)].1.to_vec(),
        2 => vec![rng.usize(3..5), rng.usize(..3)],
        _ => vec![[0, 1, 2, 2, 2, 3, 3, 4][rng.usize(..8)]],
    };
    let groups: Vec<_> = (0..[0, 0, 1, 1, 1, 1, 2][rng.usize(..7)]).map(|_| group(rng)).collect();
    let is_free = |excluded: &Vec<usize>| groups.iter().all(|it| it.iter().any(|layer| !excluded.contains(layer)));
    Tests { excluded: rng.bool().then(|| group(rng)).filter(is_free).into_iter().collect(), groups }
}

/// As many cells as were `matched`, mostly such that each layer of one cell is put once.
fn laid(rng: &mut Rng, matched: &[Cell]) -> Vec<Laid> {
    let (mut laid, mut singles) = (Vec::new(), Vec::new());
    for cell in matched {
        laid.push(match cell {
            Cell::Run(name, _) => Laid::Run(*name),
            Cell::Named(name, _) => Laid::Named(*name),
            Cell::Same(name) if rng.bool() => Laid::Named(*name),
            _ => Laid::Layers((2..5).filter(|_| rng.usize(..3) == 0).collect()),
        });
        if let Cell::Plain(tests) | Cell::Numbered(_, tests) = cell {
            singles.extend(tests.groups.iter().flatten().filter(|&&layer| layer < 2));
        }
    }
    singles.extend((rng.usize(..8) == 0).then_some(&1));
    rng.shuffle(&mut laid);
    if let Some(Laid::Layers(layers)) = laid.iter_mut().find(|laid| matches!(laid, Laid::Layers(_))) {
        layers.extend((0..2).filter(|layer| singles.contains(&layer)));
    }
    laid
}

/// `line` as it is written, where `s.d` is the direction of the move.
fn spell(line: &Line) -> String {
    let group_name = |layers: &Vec<usize>| GROUPS.iter().find(|group| group.1 == layers).map(|group| group.0);
    let bracket = |tests: &Tests| {
        let groups = tests.groups.iter().map(|it| group_name(it).map_or_else(|| names(it).join(" | "), String::from));
        let excluded = tests.excluded.iter().flat_map(|it| group_name(it).map_or_else(|| names(it), |name| vec![name]));
        format!("({})", Vec::from_iter(groups.chain(excluded.map(|name| format!("!{name}")))).join(" "))
    };
    let cells = line.cells.iter().map(|cell| match cell {
        Cell::Plain(tests) => format!(" {}", bracket(tests)),
        Cell::Numbered(name, tests) => format!(" s.c{name} @ {}", bracket(tests)),
        Cell::Named(name, tests) => format!(" t.x{name} @ {}", bracket(tests)),
        Cell::Same(name) => format!(" t.x{name}"),
        Cell::Run(name, tests) if tests.groups.is_empty() && tests.excluded.is_empty() => format!(" e.run{name}"),
        Cell::Run(name, tests) => format!(" e.run{name} @ {}", bracket(tests)),
    });
    let direction = match line.directions.as_deref() {
        None => "s.d".to_owned(),
        Some([_, _, _, _]) => "s._".into(),
        Some(some) => Vec::from_iter(some.iter().map(|&it| DIRECTIONS[it])).join(" | "),
    };
    format!("along {direction}:{}", String::from_iter(cells))
}
