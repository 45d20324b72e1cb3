// The graph, read from the columns that html.rs writes. A state is its number.
/* global parseValue */
/* exported Graph, DIRECTIONS */

const DIRECTIONS = {
  up: { key: "ArrowUp", sign: "↑", x: 0, y: -1 },
  down: { key: "ArrowDown", sign: "↓", x: 0, y: 1 },
  left: { key: "ArrowLeft", sign: "←", x: -1, y: 0 },
  right: { key: "ArrowRight", sign: "→", x: 1, y: 0 },
};

/** How many states are looked at to choose colours and shapes. */
const SAMPLE_SIZE = 1000;

/** Where each state's items begin in a column, and where the last one's end. */
function offsets(counts) {
  const starts = new Uint32Array(counts.length + 1);
  counts.forEach((count, state) => (starts[state + 1] = starts[state] + count));
  return starts;
}

/** The arrow of each move that is named for a direction or, with none, has the first name that takes just one. */
function directionsOf(names) {
  const parts = names.map((name) => name.match(/^(?:([^(]+)\()?(up|down|left|right)\)?$/i));
  const owner = parts.find((it) => it && !it[1]) ?? parts.find(Boolean);
  return parts.map((it) => (it && it[1] === owner[1] ? DIRECTIONS[it[2].toLowerCase()] : undefined));
}

class Graph {
  constructor(data) {
    this.data = data;
    this.size = data.edge_counts.length;
    this.deadNoun = data.has_goal ? "dead end" : "deadlock";
    this.edgeStarts = offsets(data.edge_counts);
    this.rowStarts = offsets(data.row_counts);
    /** What goes wrong in each state in which the rules do. */
    this.faults = new Map(data.faults);
    this.unproved = new Set(data.unproved);
    this.directions = directionsOf(data.move_names);
  }

  /** Some states from all over the graph. */
  sample(most = SAMPLE_SIZE) {
    const length = Math.min(this.size, most);
    return Array.from({ length }, (_, place) => Math.floor((place * this.size) / length));
  }

  fields(state) {
    const { fields, field_names: names, texts } = this.data;
    return names.map((_, field) => texts[fields[state * names.length + field]]);
  }

  /** How many moves change this field. */
  changeCount(field) {
    const { fields, field_names: names, edge_targets: targets } = this.data;
    const value = (state) => fields[state * names.length + field];
    let count = 0;
    for (let state = 0, edge = 0; edge < targets.length; edge++) {
      while (this.edgeStarts[state + 1] <= edge) state++;
      if (targets[edge] !== null && value(targets[edge]) !== value(state)) count++;
    }
    return count;
  }

  /** The "x,y" of a cell of the grid. */
  placeOf(cell) {
    return `${cell % this.data.grid.columns},${Math.floor(cell / this.data.grid.columns)}`;
  }

  /** The text of the state's `Size`, if it has one. */
  boardSize(state) {
    return this.fields(state)[this.data.grid.size];
  }

  /** The rows of the state's board; none without a `Show`. */
  rows(state) {
    return this.data.rows.slice(this.rowStarts[state], this.rowStarts[state + 1]).map((text) => this.data.texts[text]);
  }

  /** The least cost of reaching a goal, or null at a dead end and where it is not known. */
  distance(state) {
    const distance = this.data.distances[state];
    // One past 2^53 is written as text.
    return distance === false || distance === null ? null : Number(distance);
  }

  /** Whether the distance is the least, and not only that of some solution. */
  isProved(state) {
    return !this.unproved.has(state);
  }

  /** "goal", "winnable", "dead" or "unknown". Without a goal, a state is dead if it is a deadlock. */
  kind(state) {
    const distance = this.data.distances[state];
    if (distance === null) return this.data.edge_counts[state] === 0 && !this.faults.has(state) ? "dead" : "unknown";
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

  /** The first move of the state's solution or, if that is not known, of the way to the nearest state that has one. */
  hint(state) {
    if (this.kind(state) !== "unknown" || !this.data.has_goal) return this.edge(state, this.data.hints[state]);
    if (this.detour?.state !== state) {
      const weigh = ({ move }) => (this.isEvent(move) ? Infinity : 1);
      this.detour = { state, steps: this.cheapestPath(state, (to) => this.distance(to) !== null, weigh) };
    }
    return this.detour.steps?.[0];
  }

  /** The edges of the best solution, as far as the page holds it. */
  solution(state) {
    const [edges, next] = [[], (from) => this.edge(from, this.data.hints[from])];
    for (let edge = next(state); edge && edge.to !== null; edge = next(edge.to)) edges.push(edge);
    return edges;
  }

  moveName(move) {
    return this.data.move_names[move];
  }

  /** The texts of a move's arguments that are cells, or else directions. */
  argumentsOf(move, areCells) {
    const [, name, rest] = this.moveName(move).match(/^([^(]*)(.*)$/s);
    const declared = this.data.grid.arguments.filter((it) => it.name === name && it.is_cell === areCells);
    return declared.map(({ place }) => parseValue(rest).items[place].text);
  }

  isEvent(move) {
    return move >= this.data.first_event;
  }

  direction(move) {
    return this.directions[move];
  }

  /** All that `root` leads to, breadth first. */
  reach(root) {
    const depths = new Int32Array(this.size).fill(-1);
    const reach = { root, states: [root], depths, isWhole: true };
    depths[root] = 0;
    for (const state of reach.states) {
      for (let edge = this.edgeStarts[state]; edge < this.edgeStarts[state + 1]; edge++) {
        const to = this.data.edge_targets[edge];
        if (to === null) {
          reach.isWhole = false;
        } else if (depths[to] < 0) {
          depths[to] = depths[state] + 1;
          reach.states.push(to);
        }
      }
    }
    return reach;
  }

  /** The edges of a cheapest path from `root` to a state that `isWanted`, if any: of several, the nearest a goal. */
  cheapestPath(root, isWanted, weigh = (edge) => edge.cost) {
    const arrivals = new Map([[root, { cost: 0 }]]);
    // The states that wait at each cost, and those costs, the dearest first.
    const [waiting, costs] = [new Map([[0, [root]]]), [0]];
    const left = (state) => this.distance(state) ?? Number.MAX_VALUE;
    while (costs.length > 0) {
      const least = costs.pop();
      for (const from of waiting.get(least).sort((a, b) => left(a) - left(b))) {
        if (arrivals.get(from).cost < least) continue;
        if (isWanted(from)) {
          const edges = [];
          for (let at = arrivals.get(from); at.edge; at = arrivals.get(at.from)) edges.push(at.edge);
          return edges.reverse();
        }
        for (const edge of this.edges(from)) {
          const cost = least + weigh(edge);
          if (edge.to === null || cost >= (arrivals.get(edge.to)?.cost ?? Infinity)) continue;
          arrivals.set(edge.to, { cost, from, edge });
          if (!waiting.has(cost)) {
            waiting.set(cost, []);
            costs.splice(costs.findLastIndex((other) => other > cost) + 1, 0, cost);
          }
          waiting.get(cost).push(edge.to);
        }
      }
    }
    return undefined;
  }
}
