//! Boolean functions as reduced ordered binary decision diagrams, after Bryant: equal functions have equal numbers.

/// A function, by the number of its top node.
pub type Bit = u32;
pub const FALSE: Bit = 0;
pub const TRUE: Bit = 1;

/// If the variable is set then `high`, else `low`. Both test only lesser variables, and have lesser numbers.
#[derive(Clone, Copy)]
pub struct Node {
    /// From 1; the two constants have 0.
    pub variable: u32,
    pub low: Bit,
    pub high: Bit,
}

/// Stands for the third operand of [`Bdd::simplify`] among the results that are remembered.
const SIMPLIFY: Bit = Bit::MAX;

pub struct Bdd {
    pub nodes: Vec<Node>,
    /// The steps that may still be taken. Once there are none, results mean nothing.
    pub fuel: u32,
    /// An open hash table of the nodes.
    unique: Vec<Bit>,
    /// Some earlier results, each after its three operands.
    results: Vec<[Bit; 4]>,
}

#[inline(always)]
fn hash(a: u32, b: u32, c: u32, len: usize) -> usize {
    (((a as u64) << 40 ^ (b as u64) << 20 ^ c as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40) as usize & (len - 1)
}

impl Bdd {
    pub fn new(fuel: u32) -> Self {
        let nodes = [FALSE, TRUE].map(|bit| Node { variable: 0, low: bit, high: bit }).to_vec();
        Self { nodes, fuel, unique: vec![FALSE; 1 << 10], results: vec![[FALSE; 4]; 1 << 10] }
    }

    pub fn node(&mut self, variable: u32, low: Bit, high: Bit) -> Bit {
        if low == high {
            return low;
        }
        if 2 * self.nodes.len() > self.unique.len() {
            let (len, nodes) = (8 * self.unique.len(), self.nodes.split_off(2));
            (self.unique, self.results) = (vec![FALSE; len], vec![[FALSE; 4]; len / 2]);
            nodes.into_iter().for_each(|node| _ = self.node(node.variable, node.low, node.high));
        }
        let (unique, nodes): (&mut [_], &[_]) = (&mut self.unique, &self.nodes);
        let mut slot = hash(variable, low, high, unique.len());
        while unique[slot] != FALSE {
            let node = nodes[unique[slot] as usize];
            if node.variable == variable && node.low == low && node.high == high {
                return unique[slot];
            }
            slot = (slot + 1) & (unique.len() - 1);
        }
        unique[slot] = nodes.len() as Bit;
        self.nodes.push(Node { variable, low, high });
        unique[slot]
    }

    /// If `test` then `yes`, else `no`.
    pub fn choose(&mut self, test: Bit, yes: Bit, no: Bit) -> Bit {
        let (yes, no) = (if yes == test { TRUE } else { yes }, if no == test { FALSE } else { no });
        match (test, yes, no) {
            (TRUE, ..) => yes,
            (FALSE, ..) => no,
            (_, TRUE, FALSE) => test,
            _ if yes == no => yes,
            _ => self.split(test, yes, no),
        }
    }

    /// A function that is `bit` wherever `care` holds, and is mostly smaller: Coudert and Madre's constrain.
    pub fn simplify(&mut self, bit: Bit, care: Bit) -> Bit {
        match bit {
            _ if bit <= TRUE || care <= TRUE => bit,
            _ if bit == care => TRUE,
            _ => self.split(bit, care, SIMPLIFY),
        }
    }

    /// Works an operation out for each value of its top variable.
    fn split(&mut self, a: Bit, b: Bit, c: Bit) -> Bit {
        let (results, nodes): (&[_], &[_]) = (&self.results, &self.nodes);
        let known = results[hash(a, b, c, results.len())];
        if known[0] == a && known[1] == b && known[2] == c || self.fuel == 0 {
            return known[3];
        }
        self.fuel -= 1;
        let (x, y, z) = (nodes[a as usize], nodes[b as usize], nodes[if c == SIMPLIFY { 0 } else { c as usize }]);
        let top = if x.variable > y.variable { x.variable } else { y.variable };
        let top = if top > z.variable { top } else { z.variable };
        let halves = |node: Node, bit| if node.variable == top { (node.low, node.high) } else { (bit, bit) };
        let (x, y, z) = (halves(x, a), halves(y, b), halves(z, c));
        let result = if c != SIMPLIFY {
            let (low, high) = (self.choose(x.0, y.0, z.0), self.choose(x.1, y.1, z.1));
            self.node(top, low, high)
        } else if y.0 == FALSE {
            self.simplify(x.1, y.1)
        } else if y.1 == FALSE {
            self.simplify(x.0, y.0)
        } else {
            let (low, high) = (self.simplify(x.0, y.0), self.simplify(x.1, y.1));
            self.node(top, low, high)
        };
        let slot = hash(a, b, c, self.results.len());
        self.results[slot] = [a, b, c, result];
        result
    }

    pub fn not(&mut self, bit: Bit) -> Bit {
        self.choose(bit, FALSE, TRUE)
    }

    pub fn and(&mut self, a: Bit, b: Bit) -> Bit {
        self.choose(a, b, FALSE)
    }

    pub fn or(&mut self, a: Bit, b: Bit) -> Bit {
        self.choose(a, TRUE, b)
    }

    pub fn xor(&mut self, a: Bit, b: Bit) -> Bit {
        if a == FALSE {
            return b;
        }
        let flipped = self.not(b);
        self.choose(a, flipped, b)
    }

    /// The nodes of these functions, but for the constants, each after those below it.
    pub fn below(&self, roots: &[Bit]) -> Vec<Bit> {
        fn visit(nodes: &[Node], bit: Bit, seen: &mut [bool], found: &mut Vec<Bit>) {
            if bit > TRUE && !std::mem::replace(&mut seen[bit as usize], true) {
                visit(nodes, nodes[bit as usize].low, seen, found);
                visit(nodes, nodes[bit as usize].high, seen, found);
                found.push(bit);
            }
        }
        let (mut seen, mut found) = (vec![false; self.nodes.len()], Vec::new());
        roots.iter().for_each(|&root| visit(&self.nodes, root, &mut seen, &mut found));
        found
    }
}
