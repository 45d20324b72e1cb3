// The graph, read from the columns that html.rs writes. A state is its number.
/* exported Graph, DIRECTIONS */

const DIRECTIONS = {
  up: { key: "ArrowUp", sign: "↑" },
  down: { key: "ArrowDown", sign: "↓" },
  left: { key: "ArrowLeft", sign: "←" },
  right: { key: "ArrowRight", sign: "→" },
};

/** How many states are looked at to choose colours and shapes. */
const SAMPLE_SIZE = 1000;

/** Where each state's items begin in a column, and where the last one's end. */
function offsets(counts) {
  const starts = new Uint32Array(counts.length + 1);
  counts.forEach((count, state) => (starts[state + 1] = starts[state] + count));
  return starts;
}

class Graph {
  constructor(data) {
    this.data = data;
    this.size = data.edge_counts.length;
    this.deadNoun = data.has_goal ? "dead end" : "deadlock";
    this.edgeStarts = offsets(data.edge_counts);
    this.rowStarts = offsets(data.row_counts);
  }

  /** Some states from all over the graph. */
  sample() {
    const length = Math.min(this.size, SAMPLE_SIZE);
    return Array.from({ length }, (_, place) => Math.floor((place * this.size) / length));
  }

  fields(state) {
    const { fields, field_names: names, texts } = this.data;
    return names.map((_, field) => texts[fields[state * names.length + field]]);
  }

  /** The rows of the state's board; none without a `Show`. */
  rows(state) {
    return this.data.rows.slice(this.rowStarts[state], this.rowStarts[state + 1]).map((text) => this.data.texts[text]);
  }

  /** The least cost of reaching a goal, or null at a dead end and where it is not known. */
  distance(state) {
    const distance = this.data.distances[state];
    return distance === false ? null : distance;
  }

  /** "goal", "winnable", "dead" or "unknown". Without a goal, a state is dead if it is a deadlock. */
  kind(state) {
    const distance = this.data.distances[state];
    if (distance === null) return this.data.edge_counts[state] === 0 ? "dead" : "unknown";
    if (distance === false) return "dead";
    return this.data.hints[state] === null ? "goal" : "winnable";
  }

  /** The legal moves. `to` is null if the page does not hold that state. */
  edges(state) {
    const { edge_moves: moves, edge_targets: targets, edge_costs: costs, edge_counts: counts } = this.data;
    return Array.from({ length: counts[state] }, (_, place) => {
      const edge = this.edgeStarts[state] + place;
      return { move: moves[edge], to: targets[edge], cost: costs[edge] ?? 1 };
    });
  }

  edge(state, move) {
    return this.edges(state).find((edge) => edge.move === move);
  }

  hint(state) {
    return this.edge(state, this.data.hints[state]);
  }

  /** The edges of the best solution, as far as the page holds it. */
  solution(state) {
    const edges = [];
    for (let edge = this.hint(state); edge && edge.to !== null; edge = this.hint(edge.to)) edges.push(edge);
    return edges;
  }

  moveName(move) {
    return this.data.move_names[move];
  }

  isEvent(move) {
    return move >= this.data.first_event;
  }

  direction(move) {
    const name = this.moveName(move).toLowerCase();
    return Object.hasOwn(DIRECTIONS, name) ? DIRECTIONS[name] : undefined;
  }

  /** All that `root` leads to, breadth first. */
  reach(root) {
    const [depths, parents] = [new Int32Array(this.size).fill(-1), new Uint32Array(this.size)];
    const reach = { root, states: [root], depths, parents, isWhole: true };
    depths[root] = 0;
    for (const state of reach.states) {
      for (let edge = this.edgeStarts[state]; edge < this.edgeStarts[state + 1]; edge++) {
        const to = this.data.edge_targets[edge];
        if (to === null) {
          reach.isWhole = false;
        } else if (depths[to] < 0) {
          depths[to] = depths[state] + 1;
          parents[to] = state;
          reach.states.push(to);
        }
      }
    }
    return reach;
  }

  /** The edges of a shortest path from the root of `reach`. */
  pathTo(reach, state) {
    const edges = [];
    for (let to = state; to !== reach.root; to = reach.parents[to]) {
      edges.push(this.edges(reach.parents[to]).find((edge) => edge.to === to));
    }
    return edges.reverse();
  }
}
