// Finds the squares on which a user's own `Show` draws the grid's cells, from what moves change in both.
/* global numbersIn, parseValue, atomsOf, surplus */
/* exported findPlaces */

/** How many states, and how many of their moves, are looked at. */
const EVIDENCE = { states: 100, moves: 2000 };

/** The cells at which a field differs, if it is a layer or has an atom for each cell. */
function changedCells(graph, field, { from, to }) {
  const [texts, { layers, columns, rows }] = [[from, to].map((state) => graph.fields(state)[field]), graph.data.grid];
  if (texts[0] === texts[1]) return [];
  if (layers.some((layer) => layer.field === field)) {
    const [old, now] = texts.map(numbersIn);
    return [...surplus(old, now).map((at) => old[at]), ...surplus(now, old).map((at) => now[at])];
  }
  const [old, now] = texts.map((text) => atomsOf(parseValue(text)));
  return old.length === columns * rows ? [...old.keys()].filter((at) => old[at].text !== now[at]?.text) : [];
}

/**
 * For each cell that `cellsOf` a move gives, the squares that `always` change with it. Those that change only with it
 * are its `homes`, as is a lone one, unless another cell claims them. Empty if some cell is not drawn.
 */
function witness(moves, cellsOf) {
  const changers = Map.groupBy(moves.map(({ places }) => [...places]).flat(), (place) => place);
  const pairs = moves.flatMap((move) => [...new Set(cellsOf(move))].map((cell) => ({ cell, places: move.places })));
  const found = [...Map.groupBy(pairs, ({ cell }) => cell)].map(([cell, seen]) => {
    const always = [...seen[0].places].filter((place) => seen.every(({ places }) => places.has(place)));
    const homes = always.filter((place) => always.length === 1 || changers.get(place).length === seen.length);
    return { cell, always, homes };
  });
  const isClear = (it) => !found.some((other) => other !== it && other.homes.includes(it.homes[0]));
  const clear = found.map((it) => (isClear(it) ? it : { ...it, homes: [] }));
  return found.every(({ always }) => always.length > 0) && clear.some(({ homes }) => homes.length > 0) ? clear : [];
}

/** The `homes` of each cell on boards of the size of this state's, and whether every cell `isInPlace`. */
function findPlaces(graph, view, state) {
  const peers = graph.sample().filter((other) => graph.boardSize(other) === graph.boardSize(state));
  const moves = [state, ...peers.filter((_, at) => at % Math.ceil(peers.length / EVIDENCE.states) === 0)]
    .flatMap((from) => graph.edges(from).flatMap((edge) => (edge.to === null ? [] : { ...edge, from })))
    .slice(0, EVIDENCE.moves)
    .map((edge) => ({ ...edge, places: view.changes(edge.from, edge.to) }))
    .filter(({ places }) => places.size > 0);
  const byField = graph.fields(state).flatMap((_, field) => witness(moves, (move) => changedCells(graph, field, move)));
  // A move may change other cells than it names, so its name is the last resort.
  const found = byField.length > 0 ? byField : witness(moves, ({ move }) => graph.argumentsOf(move, true).map(Number));
  const isInPlace = found.length > 0 && found.every(({ cell, always }) => always.includes(graph.placeOf(cell)));
  return { isInPlace, homes: new Map(found.filter((it) => it.homes.length > 0).map((it) => [it.cell, it.homes])) };
}
