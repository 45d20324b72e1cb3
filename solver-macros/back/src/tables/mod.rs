//! Writes a graph in the format of [`solver_core::table`]. Like the explorer, this runs without optimisation.
//!
//! Rows are not in the explorer's order, so each table is first scattered to its rows and then packed: such code waits
//! for every load that misses the cache, but not for a store.

mod diagram;
mod packer;
mod templates;

use solver_analysis::slices::{running_totals, zeros};
use solver_analysis::{Best, Graph, Reversed, Solved, Store, read_in_runs};
use solver_core::table::{BUCKET_SIZE, DEAD_END, FIRST_MOVE, GOAL, bucket, bucket_count, hint_width};
use solver_model::rules::Rules;

use self::diagram::Ranked;
use self::packer::Packer;

/// After so many searches for routes, all of them are given up if they will clearly take too long.
const ROUTE_SAMPLE: u64 = 64;

/// The tables of one graph, each with the name of its const in the trait `Compiled`.
#[derive(Clone, Debug, Default)]
pub struct Tables {
    /// The numbers that describe them.
    pub numbers: Vec<(&'static str, usize)>,
    /// The columns.
    pub columns: Vec<(&'static str, Packer)>,
    /// Of a [wide](Rules::is_wide) puzzle, the moves that are hints: a hint names its move by its place here.
    pub hinted: Option<Vec<u64>>,
    /// The place of the last move in move order.
    last_move: u64,
    /// The explorer's node for each row.
    nodes: Box<[u32]>,
    /// The row of each of the explorer's nodes.
    rows: Box<[u32]>,
}

impl Tables {
    /// All the tables but the routes. The first node is the start, and those of a level begin at each of `parts`.
    pub(crate) fn new(rules: &Rules, Solved { graph, best }: &Solved, store: &dyn Store, parts: &[usize]) -> Self {
        let words = rules.state_words();
        let mut tables = Self { last_move: rules.move_count().saturating_sub(1), ..Self::default() };
        tables.hinted = rules.is_wide().then(Vec::new);
        // Routes dwarf the states, and their sample needs the order of a hash.
        match rules.graph.routes.is_none().then(|| diagram::rank(store, rules.state_bits() as u32)).flatten() {
            Some(ranked) => tables.add_diagram(ranked),
            None => tables.add_buckets(store, words),
        }
        let start = tables.rows[0] as usize;
        tables.numbers.extend([
            ("NODE_COUNT", graph.nodes()),
            ("EDGE_COUNT", graph.targets.len()),
            ("START_NODE", start),
        ]);
        match templates::shorten(store, rules.state_bits() as u32, parts) {
            Some(short) => {
                tables.numbers.push(("TEMPLATE_BITS", short.number_bits as usize));
                tables.add("TEMPLATES", short.templates);
                tables.add_states(&short.states, short.states.len() / graph.nodes(), short.bits);
            }
            None => {
                let mut states = zeros(graph.nodes() * words);
                store.read(0, &mut states);
                tables.add_states(&states, words, rules.state_bits() as u32);
            }
        }
        if best.reached > 0 {
            tables.add_solutions(graph, best);
        }
        tables.add_edges(graph);
        tables
    }

    fn add(&mut self, name: &'static str, column: Packer) {
        self.columns.push((name, column.finish()));
    }

    /// Gives each node its rank as its row.
    fn add_diagram(&mut self, Ranked { nodes, diagram }: Ranked) {
        let (mut rows, mut row) = (zeros(nodes.len()), 0);
        while row < nodes.len() {
            rows[nodes[row] as usize] = row as u32;
            row += 1;
        }
        (self.rows, self.nodes) = (rows, nodes);
        self.add("DIAGRAM", diagram);
    }

    /// Gives each node its row, by a counting sort on buckets.
    fn add_buckets(&mut self, store: &dyn Store, words: usize) {
        let len = store.count();
        let buckets = bucket_count(len);
        let (mut starts, mut rows, mut nodes) = (zeros::<u32>(buckets + 1), zeros::<u32>(len), zeros(len));
        let mut node = 0;
        read_in_runs(store, 0..len, words, &mut |states| {
            let mut at = 0;
            while at < states.len() {
                let bucket = bucket(&states[at..at + words], buckets);
                rows[node] = bucket as u32;
                starts[bucket] += 1;
                (node, at) = (node + 1, at + words);
            }
        });
        running_totals(&mut starts);
        while node > 0 {
            node -= 1;
            let start = &mut starts[rows[node] as usize];
            *start -= 1;
            rows[node] = *start;
            nodes[*start as usize] = node as u32;
        }
        (self.rows, self.nodes) = (rows, nodes);

        let drift = |bucket: usize| i64::from(starts[bucket]) - (bucket * BUCKET_SIZE) as i64;
        let (least, most) = (0..=buckets).map(drift).fold((0, 0), |(least, most), by| (by.min(least), by.max(most)));
        let mut column = Packer::for_numbers(buckets + 1, (most - least) as u64);
        (0..=buckets).for_each(|bucket| column.push((drift(bucket) - least) as u32));
        self.numbers.push(("BUCKET_BIAS", -least as usize));
        self.add("BUCKETS", column);
    }

    fn add_states(&mut self, states: &[u64], words: usize, bits: u32) {
        let (mut sorted, mut rows, mut word) = (zeros::<u64>(states.len()), &self.rows[..], 0);
        while let [row, later @ ..] = rows {
            let (mut to, end) = (*row as usize * words, word + words);
            while word < end {
                sorted[to] = states[word];
                (to, word) = (to + 1, word + 1);
            }
            rows = later;
        }
        let mut states = Packer::new(self.rows.len(), bits);
        states.push_rows(&sorted);
        self.add("STATES", states);
    }

    fn add_solutions(&mut self, graph: &Graph, best: &Best) {
        // Each row's `hint << 32 | next`, and its distance.
        let (mut sorted, mut node) = (zeros::<[u64; 2]>(graph.nodes()), 0);
        let mut hint_of_label = zeros::<u64>(graph.labels.count());
        while node < self.rows.len() {
            let edge = best.edges[node] as usize;
            let (hint, next) = match best.lengths[node] {
                0 => (DEAD_END, 0),
                1 => (GOAL, 0),
                _ => {
                    let hint = &mut hint_of_label[graph.edge_labels[edge] as usize];
                    match &mut self.hinted {
                        _ if *hint != 0 => {}
                        Some(hinted) => {
                            *hint = FIRST_MOVE + hinted.len() as u64;
                            hinted.push(graph.mv(edge));
                        }
                        None => *hint = FIRST_MOVE + graph.mv(edge),
                    }
                    (*hint, self.rows[graph.targets[edge] as usize])
                }
            };
            sorted[self.rows[node] as usize] = [hint << 32 | next as u64, best.costs[node]];
            node += 1;
        }
        let farthest = best.costs[best.order[best.reached - 1] as usize];
        let moves = self.hinted.as_ref().map_or(self.last_move as usize + 1, Vec::len);
        let mut hints = Packer::for_numbers(graph.nodes(), FIRST_MOVE + moves as u64 - 1);
        let hint_width = hint_width(moves);
        let mut next = Packer::for_numbers(graph.nodes(), ((graph.nodes() as u64) << hint_width) - 1);
        let mut distances = Packer::for_numbers(graph.nodes(), farthest);
        let mut rows = &sorted[..];
        while let [[step, distance], later @ ..] = rows {
            hints.push((*step >> 32) as u32);
            next.push_word((*step as u32 as u64) << hint_width | *step >> 32, next.width);
            distances.push_word(*distance, distances.width);
            rows = later;
        }
        self.add("HINTS", hints);
        self.add("NEXT", next);
        self.add("DISTANCES", distances);
    }

    fn add_edges(&mut self, graph: &Graph) {
        let (mut starts, mut node) = (zeros::<u32>(graph.nodes() + 1), 0);
        while node < self.rows.len() {
            starts[self.rows[node] as usize + 1] = graph.edge_starts[node + 1] - graph.edge_starts[node];
            node += 1;
        }
        running_totals(&mut starts);

        // Each edge's `label << 32 | target`.
        let mut sorted = zeros::<u64>(graph.targets.len());
        let (mut costs, mut cost_bits) = (zeros(if graph.costs.is_some() { graph.targets.len() } else { 0 }), 0);
        let (mut node, mut edge) = (0, 0);
        while node < self.rows.len() {
            let (mut to, end) = (starts[self.rows[node] as usize] as usize, graph.edge_starts[node + 1] as usize);
            while edge < end {
                sorted[to] = (graph.edge_labels[edge] as u64) << 32 | self.rows[graph.targets[edge] as usize] as u64;
                if let Some(found) = &graph.costs {
                    costs[to] = found[edge];
                    cost_bits |= found[edge];
                }
                to += 1;
                edge += 1;
            }
            node += 1;
        }
        let mut moves = Packer::for_numbers(graph.targets.len(), self.last_move);
        let mut targets = Packer::for_numbers(graph.targets.len(), graph.nodes() as u64 - 1);
        let mut edges = &sorted[..];
        while let [edge, later @ ..] = edges {
            moves.push_word(graph.labels.mv((*edge >> 32) as u32), moves.width);
            targets.push(*edge as u32);
            edges = later;
        }
        self.add("EDGE_STARTS", Packer::of(&starts, graph.targets.len() as u64));
        self.add("EDGE_MOVES", moves);
        self.add("EDGE_TARGETS", targets);
        self.add("EDGE_COSTS", Packer::of(&costs, cost_bits.into()));
    }

    /// Adds the routes, by one search toward each node. If that would take more than `allowance` of work, gives about
    /// how much.
    pub(crate) fn add_routes(&mut self, graph: &Graph, allowance: u64) -> Result<(), u64> {
        let (len, reversed) = (graph.nodes(), Reversed::new(graph));
        let (mut routes, mut work) = (Packer::for_numbers(len * len, self.last_move + 1), 0);
        for (done, &to) in (1..).zip(&self.nodes) {
            let mut best = Best::new(len);
            work += best.search(&reversed, &[to]) + len as u64;
            // Rows are in the order of a hash, so the first few are a fair sample.
            let expected = work * len as u64 / done;
            if work > allowance || done == ROUTE_SAMPLE && expected > 2 * allowance.min(u64::MAX / 2) {
                return Err(expected);
            }
            let mut nodes = &self.nodes[..];
            while let [from, later @ ..] = nodes {
                let moves = best.lengths[*from as usize] > 1;
                routes
                    .push_word(if moves { graph.mv(best.edges[*from as usize] as usize) + 1 } else { 0 }, routes.width);
                nodes = later;
            }
        }
        self.add("ROUTE_MOVES", routes);
        Ok(())
    }
}
