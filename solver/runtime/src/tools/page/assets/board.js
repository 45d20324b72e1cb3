// Draws a board: the layers of a grid, or else the rows that `Show` gives, a square for each character.
// A square's place is "x,y".
/* global html, svg, classes, hues, Layers, findPlaces */
/* exported BoardView */

/** The most pixels across a square. */
const SQUARE = { large: 60, small: 14 };
const PLAIN_SPRITES = new Map([
  [" ", []],
  ["#", [{ shape: "solid", symbol: "#" }]],
  [".", [{ shape: "spot", symbol: "." }]],
]);

function box(kind, inset, rx) {
  return svg("rect", { class: kind, x: inset, y: inset, width: 1 - 2 * inset, height: 1 - 2 * inset, rx });
}

/** `below` of its like lie under it, and stay in sight round its edge. Only the top one has a character. */
function drawSprite({ shape, symbol, style, name }, below, isTop) {
  if (shape === "solid" || shape === "block")
    return svg("g", { style }, box(shape, shape === "solid" ? 0.03 : 0.08, 0.12));
  const inset = Math.min(0.13 + 0.07 * below, 0.3);
  // In a row of letters, an "o" is a letter.
  if (shape === "piece" && name !== undefined && /[oO]/.test(symbol))
    return svg("g", { style }, box("block", inset + 0.04, 0.5));
  const body =
    shape === "ground" ? box(shape, below ? inset : 0.03, 0.12) : box(shape, inset, shape === "actor" ? 0.5 : 0.16);
  const glyph = symbol === "." ? box("spot", 0.39, 0.11) : svg("text", { x: 0.5, y: 0.5 }, symbol);
  return svg("g", { style }, shape !== "spot" && body, isTop && glyph);
}

function drawSprites(sprites) {
  const piles = Map.groupBy(sprites, ({ shape }) => (shape === "actor" ? "piece" : shape));
  return [...piles.values()].flatMap((pile) => pile.map((it, below) => drawSprite(it, below, it === pile.at(-1))));
}

function drawSquare(sprites, isChanged) {
  return [box(classes("floor", isChanged && "changed"), 0.03, 0.12), ...drawSprites(sprites)];
}

class BoardView {
  #places = new Map();

  constructor(graph, fieldsView) {
    this.graph = graph;
    this.fieldsView = fieldsView;
    const [{ grid }, boards] = [graph.data, graph.sample().map((state) => graph.rows(state))];
    const symbols = new Set(boards.flatMap((rows) => [...rows.join("")]));
    const fits =
      grid && boards.every((rows) => rows.length <= grid.rows && rows.every((row) => [...row].length <= grid.columns));
    if (fits && (grid.layers.length > 0 || grid.arguments.some((argument) => argument.is_cell))) {
      const layers = new Layers(graph);
      if (graph.sample(50).every((state) => layers.agree(state))) this.layers = layers;
    }
    this.styles = hues(new Set([...symbols].filter((symbol) => !PLAIN_SPRITES.has(symbol))));
  }

  canDraw(state) {
    return this.layers !== undefined || this.graph.rows(state).length > 0;
  }

  /** Where the grid's cells are drawn, as `findPlaces` says. */
  places(state) {
    if (this.layers) return { isInPlace: true };
    const size = this.graph.boardSize(state);
    if (!this.#places.has(size)) this.#places.set(size, findPlaces(this.graph, this, state));
    return this.#places.get(size);
  }

  /** The sprites of each square, in rows. */
  squares(state) {
    const spritesOf = (symbol) =>
      PLAIN_SPRITES.get(symbol) ?? [{ shape: "piece", symbol, style: this.styles.get(symbol) }];
    return this.layers?.squares(state) ?? this.graph.rows(state).map((row) => [...row].map(spritesOf));
  }

  /** The places of the squares that differ. */
  changes(from, to) {
    const [before, after] = [this.squares(from), this.squares(to)];
    const text = (sprites) => sprites?.map(({ field, symbol }) => `${field}${symbol}`).join() ?? "";
    const places = new Set();
    for (let y = 0; y < Math.max(before.length, after.length); y++) {
      for (let x = 0; x < Math.max(before[y]?.length ?? 0, after[y]?.length ?? 0); x++) {
        if (text(before[y]?.[x]) !== text(after[y]?.[x])) places.add(`${x},${y}`);
      }
    }
    return places;
  }

  /** The board of `state`, with what differs from `previous` marked, at the size "large" or "small". */
  draw(state, previous, size) {
    const [rows, changes] = [this.squares(state), this.changes(previous, state)];
    const width = rows.reduce((most, row) => Math.max(most, row.length), 1);
    const squares = rows.flatMap((row, y) =>
      Array.from({ length: width }, (_, x) => {
        if (row[x] === null) return undefined;
        const attributes = { transform: `translate(${x} ${y})`, "data-place": `${x},${y}` };
        return svg(
          "g",
          attributes,
          drawSquare(row[x] ?? [], changes.has(`${x},${y}`)),
          size === "large" && box("frame", 0.04, 0.12),
        );
      }),
    );
    const attributes = {
      class: `board ${size}`,
      viewBox: `0 0 ${width} ${rows.length}`,
      width: width * SQUARE[size],
      height: rows.length * SQUARE[size],
      role: "img",
      "aria-hidden": size === "small",
      "aria-label": this.graph.rows(state).join("\n") || this.graph.fields(state).join(" "),
    };
    return svg("svg", attributes, squares);
  }

  /** What each layer looks like, and the value of each field that the board does not show. */
  key(state, previous) {
    if (!this.layers) return [];
    const swatch = (pile) => svg("svg", { class: "board", viewBox: "0 0 1 1" }, drawSprites(this.layers.blend(pile)));
    const piles = [...this.layers.list.toReversed().map((layer) => [layer]), ...this.layers.blends.map((it) => it[1])];
    const others = this.fieldsView.parts(state, previous).filter((_, field) => !this.layers.draws(field));
    return [
      ...piles.map((pile) => html("span", {}, swatch(pile), pile.map(({ name }) => name).join(" + "))),
      ...others.map(({ name, value }) => html("span", { class: "small" }, name, html("span", {}, value))),
    ];
  }
}
