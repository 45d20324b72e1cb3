// Draws the map, and lets a pointer or the arrow keys choose a state on it.
/* global html, svg, byId, grouped, counted, Layout */
/* exported MapView */

/** How many pixels from a dot a pointer may be, and the most edges that are drawn. */
const POINTER_RANGE = 24;
const MOST_EDGES = 1500;
/** A page in a hidden frame has no width. */
const LEAST_WIDTH = 200;
const GOAL_RADIUS = 6;
const HEADINGS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };

function cheapest(items, cost) {
  const best = items.reduce((best, item) => (cost(item) < cost(best) ? item : best));
  return cost(best) < Infinity ? best : undefined;
}

class MapView {
  /** `visit` is called with each state that is chosen. */
  constructor(graph, visit) {
    this.graph = graph;
    this.visit = visit;
    this.element = byId("map");
    this.element.addEventListener("pointermove", (event) => this.point(this.dotNear(event)));
    this.element.addEventListener("pointerleave", () => this.point(undefined));
    this.element.addEventListener("blur", () => this.point(undefined));
    // A click must not take the arrow keys away from the game.
    this.element.addEventListener("mousedown", (event) => event.preventDefault());
    this.element.addEventListener("click", (event) => this.choose(this.dotNear(event)));
    this.element.addEventListener("keydown", (event) => this.press(event));
    new ResizeObserver(() => this.update(this.game)).observe(this.element);
  }

  /** Only the marks are drawn again after a move. */
  update(game) {
    const [width, height] = [Math.max(this.element.clientWidth, LEAST_WIDTH), this.element.clientHeight];
    if (game !== this.game || width !== this.width || height !== this.height) {
      Object.assign(this, { game, width, height, layout: new Layout(this.graph, game.reach, width, height) });
      this.solutionStates = [game.root, ...game.solution.map((edge) => edge.to)];
      this.marks = svg("g", {});
      this.cursor = svg("circle", { class: "cursor", r: 0 });
      const graph = [...this.axes(), ...this.edges(), ...this.dots(), ...this.solution()];
      const layers = [this.arrowhead(), ...graph, this.marks, this.cursor];
      this.element.replaceChildren(svg("svg", { width, height, "aria-hidden": true }, layers));
      this.legend();
      this.point(undefined);
    }
    this.mark();
  }

  axes() {
    const { area, across, up, bands } = this.layout;
    const label = (x, y, anchor, text) => svg("text", { x, y, "text-anchor": anchor }, text);
    const short = (value) => value.toLocaleString("en", value < 10_000 ? {} : { notation: "compact" });
    const { has_goal: hasGoal, has_cost: hasCost } = this.graph.data;
    return [
      ...bands
        .filter(({ kind }) => hasGoal || kind === "dead")
        .flatMap(({ kind, top, height }) => [
          svg("rect", { class: `band ${kind}`, x: 0, y: top + 2, width: area.right, height: height - 4, rx: 8 }),
          label(8, top + 17, "start", kind === "dead" ? `${this.graph.deadNoun}s` : "distance not known"),
        ]),
      ...(up?.ticks ?? []).flatMap(({ value, at }) => [
        svg("line", { class: "rule", x1: area.left, x2: area.right, y1: at, y2: at }),
        label(area.left - 8, at + 4, "end", short(value)),
      ]),
      ...across.ticks.map(({ value, at }) => label(at, area.bottom + 15, "middle", short(value))),
      label(area.right, area.bottom + 32, "end", "moves from the start →"),
      up && label(0, 11, "start", hasCost ? "↑ cost left" : "↑ moves left"),
    ];
  }

  line(kind, states) {
    const points = states.map((state) => this.layout.locate(state)).map(({ x, y }) => `${x},${y}`);
    return svg("polyline", { class: kind, points: points.join(" ") });
  }

  /** A curve from one state to another, bowed so that it hides neither the way back nor the states between. */
  arc(kind, from, to) {
    const [a, b] = [this.layout.locate(from), this.layout.locate(to)];
    const length = Math.hypot(b.x - a.x, b.y - a.y);
    if (length === 0) return svg("circle", { class: `arc ${kind}`, cx: a.x, cy: a.y - 9, r: 9 });
    const bow = Math.min(0.18, 40 / length);
    const [x, y] = [(a.x + b.x) / 2 + (b.y - a.y) * bow, (a.y + b.y) / 2 - (b.x - a.x) * bow];
    return svg("path", { class: `arc ${kind}`, d: `M${a.x},${a.y} Q${x},${y} ${b.x},${b.y}` });
  }

  arrowhead() {
    const attributes = { id: "arrowhead", viewBox: "0 0 4 4", refX: 6, refY: 2, markerWidth: 4, markerHeight: 4 };
    return svg("marker", { ...attributes, orient: "auto" }, svg("path", { d: "M0,0 4,2 0,4" }));
  }

  edges() {
    const from = (state) => this.graph.edges(state).flatMap(({ to }) => (to === null ? [] : [[state, to]]));
    const edges = this.layout.isDetailed ? this.game.reach.states.flatMap(from) : [];
    return edges.length > MOST_EDGES ? [] : edges.map((ends) => this.line("edge", ends));
  }

  dots() {
    return this.layout.dots.map(({ kind, x, y, width, height }) => {
      const rx = Math.min(width, height) / 2;
      return svg("rect", { class: `dot ${kind}`, x: x - width / 2, y: y - height / 2, width, height, rx });
    });
  }

  ring(kind, state, r) {
    const { x, y } = this.layout.locate(state);
    return svg("circle", { class: kind, cx: x, cy: y, r });
  }

  solution() {
    const states = this.solutionStates;
    const beads = this.layout.across.size >= 12 && states.length < 200 ? states.slice(0, -1) : [];
    const last = states.at(-1);
    return [
      this.line("solution", states),
      ...beads.map((state) => this.ring("bead", state, this.layout.isDetailed ? 5 : 3)),
      this.graph.kind(last) === "goal" && this.ring("dot goal best", last, GOAL_RADIUS),
    ];
  }

  mark() {
    const { game } = this;
    const steps = game.isOnTrace ? game.steps : game.steps.slice(0, game.made);
    const states = [game.root, ...steps.map((step) => step.to)];
    const loop = states.slice(game.loopStart, game.loopStart + MOST_EDGES);
    const neighbours = this.graph.edges(game.state).filter((edge) => edge.to !== null);
    this.marks.replaceChildren(
      ...neighbours.slice(0, MOST_EDGES).map((edge) => this.line("neighbour", [game.state, edge.to])),
      this.line("trail", states.slice(0, game.loopStart + 1)),
      ...loop.slice(1).map((state, place) => this.arc("loop", loop[place], state)),
      ...loop.slice(0, 1).map((state) => this.ring("loop-start", state, 8)),
      this.ring("halo", game.state, 12),
      this.ring("here", game.state, 5.5),
    );
  }

  legend() {
    const { game, layout } = this;
    const hasKind = (kind) => layout.dots.some((dot) => dot.kind === kind);
    const entries = [
      ["here", "you", true],
      ["trail", "trace", game.trace?.steps.length > 0],
      ["loop", "loop", game.trace?.loopStart !== null && game.trace?.loopStart < game.trace?.steps.length],
      ["solution", this.graph.isProved(game.root) ? "best solution" : "a solution", game.solution.length > 0],
      ["goal", "goal", hasKind("goal")],
      ["dead", this.graph.deadNoun, hasKind("dead")],
    ];
    const items = entries.filter(([, , isShown]) => isShown).map(([kind, name]) => html("li", { class: kind }, name));
    byId("legend").replaceChildren(...items);
  }

  dotNear(event) {
    const { left, top } = this.element.getBoundingClientRect();
    const [x, y] = [event.clientX - left, event.clientY - top];
    // The solution's goal is drawn over the dots, and need not lie on its own.
    const last = this.solutionStates.at(-1);
    const end = { ...this.layout.locate(last), states: [last], kind: "goal", width: 2 * GOAL_RADIUS };
    if (this.graph.kind(last) === "goal" && Math.hypot(end.x - x, end.y - y) <= GOAL_RADIUS + 2) return end;
    return cheapest(this.layout.dots, (dot) => {
      const apart = Math.hypot(dot.x - x, Math.max(0, Math.abs(dot.y - y) - (dot.height - dot.width) / 2));
      return apart <= POINTER_RANGE ? apart : Infinity;
    });
  }

  point(dot) {
    this.pointed = dot;
    this.element.classList.toggle("pointing", dot !== undefined);
    this.cursor.setAttribute("r", dot ? dot.width / 2 + 4 : 0);
    this.cursor.setAttribute("transform", `translate(${dot?.x ?? 0} ${dot?.y ?? 0})`);
    const meaning = this.layout.isDetailed ? "Each dot is a state." : "The larger a mark, the more states it holds.";
    byId("caption").textContent = dot ? this.describe(dot) : `${meaning} Choose one to go there.`;
  }

  describe({ states, kind }) {
    const range = (measure) => {
      const values = states.map(measure);
      const [least, most] = [Math.min, Math.max].map((pick) => values.reduce((a, b) => pick(a, b)));
      return least === most ? grouped(least) : `${grouped(least)} to ${grouped(most)}`;
    };
    const place = `${counted(states.length, kind === "dead" ? this.graph.deadNoun : "state")} at depth`;
    const distance =
      this.graph.distance(states[0]) === null ? "" : ` and distance ${range((state) => this.graph.distance(state))}`;
    return `${place} ${range((state) => this.game.reach.depths[state])}${distance}.`;
  }

  /** Choosing a dot again goes to the next of its states. Goals come first, and the solution's before others. */
  choose(dot) {
    if (!dot) return;
    const onSolution = new Set(this.solutionStates);
    const rank = (state) => 2 * (this.graph.kind(state) === "goal") + onSolution.has(state);
    const states = dot.states.toSorted((a, b) => rank(b) - rank(a));
    this.visit(states[(states.indexOf(this.game.state) + 1) % states.length]);
  }

  press(event) {
    const from = this.pointed ?? this.layout.dots[this.layout.dotOf[this.game.state]];
    if (event.key in HEADINGS && !event.altKey && !event.metaKey) {
      const [east, south] = HEADINGS[event.key];
      const next = cheapest(this.layout.dots, ({ x, y }) => {
        const ahead = (x - from.x) * east + (y - from.y) * south;
        return ahead > 0.5 ? ahead + 2 * Math.abs((x - from.x) * south + (y - from.y) * east) : Infinity;
      });
      this.point(next ?? from);
    } else if (event.key === "Enter" || event.key === " ") {
      this.choose(from);
    } else {
      return;
    }
    event.preventDefault();
  }
}
