// Places states on the map: across by depth, and up by the distance left.
//
// States with no distance lie in bands of their own. A small graph has a dot for each state. A large one has a dot for
// each cell of depth and distance, so the work of drawing does not grow with the graph.
/* exported Layout */

const MARGIN = { left: 44, right: 8, top: 22, bottom: 36 };
/** The fewest pixels across a cell, the most states that get a dot each, and the least room for such a dot. */
const CELL = 7;
const MOST_DOTS = 400;
const DOT_PITCH = 6.5;

/** Spreads the whole numbers up to `most` over the pixels from `from` to `to`, in slots of `step` numbers. */
function makeScale(most, from, to) {
  const step = Math.ceil((most + 1) / Math.max(1, Math.floor(Math.abs(to - from) / CELL)));
  const slots = Math.floor(most / step) + 1;
  const pitch = (to - from) / slots;
  const tickSteps = [1, 2, 5, 10].map((factor) => factor * 10 ** Math.floor(Math.log10(Math.max(1, most / 7))));
  const tickStep = tickSteps.find((size) => most / size <= 7) ?? tickSteps.at(-1);
  const ticks = Array.from({ length: Math.floor(most / tickStep) + 1 }, (_, place) => place * tickStep);
  const at = (value) => from + ((value + 0.5) / step) * pitch;
  return {
    at,
    slots,
    size: Math.abs(pitch),
    slot: (value) => Math.floor(value / step),
    centre: (slot) => from + (slot + 0.5) * pitch,
    ticks: ticks.map((value) => ({ value, at: at(value) })),
  };
}

class Layout {
  constructor(graph, reach, width, height) {
    this.graph = graph;
    this.reach = reach;
    this.area = { left: MARGIN.left, right: width - MARGIN.right, top: MARGIN.top, bottom: height - MARGIN.bottom };
    if (!graph.data.has_goal) this.area.left = MARGIN.right;
    this.makeScales();
    const cells = this.makeCells();
    const room = (cell) => Math.floor(cell.width / DOT_PITCH) * Math.floor(cell.height / DOT_PITCH);
    this.isDetailed = reach.states.length <= MOST_DOTS && cells.every((cell) => cell.states.length <= room(cell));
    /** Each has its `states`, the `kind` of the first, a centre `x` and `y`, a `width` and a `height`. */
    this.dots = this.isDetailed ? cells.flatMap((cell) => this.scatter(cell)) : this.weigh(cells);
    this.dotOf = new Uint32Array(graph.size);
    this.rankOf = new Uint32Array(graph.size);
    this.dots.forEach((dot, place) =>
      dot.states.forEach((state, rank) => {
        this.dotOf[state] = place;
        this.rankOf[state] = rank;
      }),
    );
  }

  makeScales() {
    const { graph, reach, area } = this;
    const kinds = new Set();
    let farthest = -1;
    for (const state of reach.states) {
      kinds.add(graph.kind(state));
      farthest = Math.max(farthest, graph.distance(state) ?? -1);
    }
    const banded = ["dead", "unknown"].filter((kind) => kinds.has(kind));
    const quarter = (area.bottom - area.top) / 4;
    this.bands = banded.map((kind, place) => {
      const bottom = area.bottom - place * quarter;
      const top = farthest < 0 && place === banded.length - 1 ? area.top : bottom - quarter;
      return { kind, top, height: bottom - top };
    });
    this.across = makeScale(reach.depths[reach.states.at(-1)], area.left, area.right);
    if (farthest >= 0) this.up = makeScale(farthest, (this.bands.at(-1)?.top ?? area.bottom + 4) - 4, area.top);
  }

  makeCells() {
    const { graph, reach, across, up, bands } = this;
    const cells = new Map();
    for (const state of reach.states) {
      const [column, kind] = [across.slot(reach.depths[state]), graph.kind(state)];
      const bandPlace = bands.findIndex((band) => band.kind === kind);
      const row = bandPlace < 0 ? up.slot(graph.distance(state)) : -1 - bandPlace;
      const key = row * across.slots + column;
      if (!cells.has(key)) {
        const band = bands[bandPlace];
        const [y, height] = band ? [band.top + band.height / 2, band.height - 16] : [up.centre(row), up.size];
        cells.set(key, { states: [], kind, x: across.centre(column), y, width: across.size, height, band });
      }
      const cell = cells.get(key);
      cell.states.push(state);
      if (kind === "goal") cell.kind = kind;
    }
    return [...cells.values()];
  }

  /** A dot for each state of a cell, in as few columns as will do. */
  scatter({ states, x, y, width, height, band }) {
    const columns = Math.ceil(states.length / Math.floor(height / DOT_PITCH));
    const rows = Math.ceil(states.length / columns);
    const pitchX = Math.min(width / columns, 12);
    const pitchY = Math.min(height / rows, band ? 80 : 14);
    const size = Math.min(10, 0.8 * pitchX, 0.8 * pitchY);
    return states.map((state, place) => ({
      states: [state],
      kind: this.graph.kind(state),
      x: x + ((place % columns) - (columns - 1) / 2) * pitchX,
      y: y + (Math.floor(place / columns) - (rows - 1) / 2) * pitchY,
      width: size,
      height: size,
    }));
  }

  /** A dot for each cell, the larger the more it holds. In a band it is a bar. */
  weigh(cells) {
    const most = new Map();
    for (const { band, states } of cells) most.set(band, Math.max(most.get(band) ?? 0, states.length));
    return cells.map((cell) => {
      const share = cell.states.length / most.get(cell.band);
      const bar = Math.min(0.7 * cell.width, 14);
      if (cell.band) return { ...cell, width: bar, height: Math.max(3, cell.height * share) };
      const largest = Math.min(1.15 * cell.width, 1.15 * cell.height, 26);
      const size = Math.max(cell.kind === "goal" ? 6 : 3, largest * share ** 0.3);
      return { ...cell, width: size, height: size };
    });
  }

  /** Where a state is. Those of a bar lie along it. */
  locate(state) {
    const dot = this.dots[this.dotOf[state]];
    if (this.isDetailed) return dot;
    const x = this.across.at(this.reach.depths[state]);
    if (!dot.band) return { x, y: this.up.at(this.graph.distance(state)) };
    return { x, y: dot.y + ((this.rankOf[state] + 0.5) / dot.states.length - 0.5) * dot.height };
  }
}
