// Says which move a click on the state makes.
//
// A cell makes the move that names it. If several do, it is picked, and a second click tells them apart: on another
// cell that one names, or where one leads. A move that names no cell is made by what no other move changes.
/* global DIRECTIONS, numbersIn */
/* exported Clicks */

/** How many squares `place` lies from `origin`, if it lies in the `direction` or there is none; or else 0. */
function distanceAlong(origin, place, direction) {
  const [[x, y], [toX, toY]] = [numbersIn(origin), numbersIn(place)];
  const isAlong = !direction || (Math.sign(toX - x) === direction.x && Math.sign(toY - y) === direction.y);
  return isAlong ? Math.hypot(toX - x, toY - y) : 0;
}

function beside(place, direction) {
  const [x, y] = numbersIn(place);
  return `${x + direction.x},${y + direction.y}`;
}

/** The `cells` that a move names, as places, and its `direction`; or else the `only` squares that may make it. */
function aimOf(graph, view, state, move) {
  if (!view.places || !graph.data.grid) return { cells: [], direction: graph.direction(move) };
  const cells = [...new Set(graph.argumentsOf(move, true).map(Number))];
  const direction = graph.direction(move) ?? DIRECTIONS[graph.argumentsOf(move, false)[0]?.toLowerCase()];
  const { isInPlace, homes } = cells.length > 0 ? view.places(state) : { isInPlace: true };
  if (isInPlace) return { cells: cells.map((cell) => graph.placeOf(cell)), direction };
  // The board may be turned or mirrored, so a direction says nothing.
  const places = cells.map((cell) => homes.get(cell) ?? []);
  return places.every(({ length }) => length === 1) ? { cells: places.flat() } : { cells: [], only: places.flat() };
}

class Clicks {
  /** `picked` has the places of the cells that were clicked so far. */
  constructor(graph, view, state, picked = []) {
    Object.assign(this, { graph, view, state, picked });
    const edges = graph.edges(state).map((edge) => ({ ...edge, ...aimOf(graph, view, state, edge.move) }));
    /** The moves that name all of those. */
    this.edges = edges.filter(({ cells }) => picked.every((place) => cells.includes(place)));
    const unpicked = (edge) => edge.cells.filter((place) => !picked.includes(place));
    const changes = this.edges
      .filter((edge) => unpicked(edge).length === 0)
      .map((edge) => ({ edge, places: edge.to === null ? [] : [...view.changes(state, edge.to)] }));
    const changers = this.byPlace(changes);
    const isOwn = (place) => changers.get(place).length === 1 && !picked.includes(place);
    /** The moves that each marked place may mean. */
    this.targets = this.byPlace([
      ...this.edges.map((edge) => ({ edge, places: unpicked(edge) })),
      ...changes.map(({ edge, places }) => ({ edge, places: this.destination(edge, places, isOwn) })),
    ]);
    const named = new Set(edges.flatMap(({ cells }) => cells));
    const isFree = ([place, [{ only }]]) => isOwn(place) && !named.has(place) && (only?.includes(place) ?? true);
    this.offers = new Map([...[...changers].filter(isFree), ...this.targets]);
  }

  byPlace(entries) {
    const edges = new Map();
    for (const { edge, places } of entries) {
      for (const place of places) edges.set(place, [...(edges.get(place) ?? []), edge]);
    }
    return edges;
  }

  /** Where a move leads, if that can be told: far from the picked cell, or next to whoever walks. */
  destination({ to, direction }, changes, isOwn) {
    const origin = this.picked.at(-1);
    if (origin === undefined) {
      const actors = direction && to !== null ? this.view.layers?.list.filter(({ shape }) => shape === "actor") : [];
      const place = (state, { field }) => this.graph.placeOf(numbersIn(this.graph.fields(state)[field])[0]);
      const walker = actors?.find((actor) => distanceAlong(place(this.state, actor), place(to, actor), direction));
      return walker ? [beside(place(this.state, walker), direction)] : [];
    }
    const distance = (place) => distanceAlong(origin, place, direction);
    const ahead = changes.filter((place) => distance(place) > 0 && (direction || isOwn(place)));
    const farthest = ahead.sort((a, b) => distance(b) - distance(a))[0] ?? (direction && beside(origin, direction));
    return farthest ? [farthest] : [];
  }

  /** The `edge` to play after a click on `place`, or else what is then `picked`. */
  click(place) {
    const [edges, picked] = [this.offers.get(place), [...this.picked, place]];
    if (!edges) {
      const isAfresh = this.picked.length > 0 && !this.picked.includes(place);
      return isAfresh ? new Clicks(this.graph, this.view, this.state).click(place) : { picked: [] };
    }
    // Moves that name the same cells differ in their order.
    const isComplete = edges.every(({ cells }) => cells.length === picked.length);
    const meant = edges.filter(({ cells }) => !isComplete || edges.length === 1 || `${cells}` === `${picked}`);
    if (meant.length === 1) return { edge: meant[0] };
    return { picked: edges.some(({ cells }) => cells.includes(place)) ? picked : this.picked };
  }

  /** Marks in the drawn state what may be clicked, what is picked, and where the `suggested` move is made. */
  mark(element, suggested) {
    const means = (place) => this.targets.get(place)?.some(({ move }) => move === suggested?.move);
    const parts = element.querySelectorAll("[data-place]");
    // Where any cell will do, none stands out.
    const isNamed = (place) => this.targets.size < parts.length && this.targets.get(place)?.[0].cells.length > 0;
    for (const part of parts) {
      const { place } = part.dataset;
      part.classList.toggle("offered", this.offers.has(place));
      part.classList.toggle("named", isNamed(place));
      part.classList.toggle("picked", this.picked.includes(place));
      part.classList.toggle("target", this.picked.length > 0 && this.targets.has(place));
      part.classList.toggle("suggested", means(place) ?? false);
    }
    return element;
  }
}
