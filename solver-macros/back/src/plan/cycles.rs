//! The cycles of a call graph, by Tarjan's search for strongly connected components.

/// The components of the graph in which each node leads to its `callees`. Each comes after those that it leads to.
pub fn components(callees: &[Vec<usize>]) -> Vec<Vec<usize>> {
    let mut search = Tarjan { callees, depths: vec![None; callees.len()], open: Vec::new(), closed: Vec::new() };
    for node in 0..callees.len() {
        search.visit(node);
    }
    search.closed
}

/// Whether the nodes of a component lead back to themselves.
pub fn is_cycle(component: &[usize], callees: &[Vec<usize>]) -> bool {
    component.len() > 1 || callees[component[0]].contains(&component[0])
}

struct Tarjan<'a> {
    callees: &'a [Vec<usize>],
    /// Each visited node's place in `open`, or `usize::MAX` once its component is closed.
    depths: Vec<Option<usize>>,
    open: Vec<usize>,
    closed: Vec<Vec<usize>>,
}

impl Tarjan<'_> {
    /// The earliest open node that `node` leads to.
    fn visit(&mut self, node: usize) -> usize {
        if let Some(depth) = self.depths[node] {
            return depth;
        }
        let (depth, mut earliest) = (self.open.len(), usize::MAX);
        self.depths[node] = Some(depth);
        self.open.push(node);
        for &callee in &self.callees[node] {
            earliest = earliest.min(self.visit(callee));
        }
        if earliest < depth {
            return earliest;
        }
        let component = self.open.split_off(depth);
        component.iter().for_each(|&closed| self.depths[closed] = Some(usize::MAX));
        self.closed.push(component);
        usize::MAX
    }
}
