// Reads a grid's layers from a state's fields, and chooses a look for each from the legend.
/* global HUES, hueStyle, numbersIn */
/* exported Layers */

/** The shapes, from the bottom up, each with the hues that suit it. */
const SHAPES = { solid: [], ground: [155, 200, 110], block: [65], piece: [65, 20, 300], actor: [250, 340] };

class Layers {
  constructor(graph) {
    this.graph = graph;
    this.grid = graph.data.grid;
    const [order, free] = [Object.keys(SHAPES), new Set(HUES)];
    /** Each has its `field` and its `name`, and is a sprite: a `shape`, a `symbol` and a `style`. */
    this.list = this.grid.layers.map((layer) => this.look(layer));
    this.list.sort((a, b) => order.indexOf(a.shape) - order.indexOf(b.shape));
    for (const layer of this.list.filter(({ shape }) => shape !== "solid")) {
      const hue = [...SHAPES[layer.shape], ...HUES].find((hue) => free.delete(hue));
      layer.style = hueStyle(hue ?? HUES[layer.field % HUES.length]);
    }
  }

  /** What no move changes is part of the ground, and what holds just one cell is someone. */
  look({ field, is_single: isSingle }) {
    const name = this.graph.data.field_names[field];
    const symbols = this.grid.legend.filter((entry) => entry[1] === field).map(([symbol]) => symbol);
    const isAlone = (symbol) => this.grid.legend.filter((entry) => entry[0] === symbol).length === 1;
    const symbol = symbols.find(isAlone) ?? symbols[0] ?? [...name][0].toUpperCase();
    const isFixed = this.graph.isFixed(field);
    if (symbol === "#") return { field, name, symbol, shape: isFixed ? "solid" : "block" };
    return { field, name, symbol, shape: isFixed || " .".includes(symbol) ? "ground" : isSingle ? "actor" : "piece" };
  }

  /** Whether the board shows this field. */
  draws(field) {
    return field === this.grid.size || this.list.some((layer) => layer.field === field);
  }

  /** Whether what `Show` draws of this state is what the legend says of its layers. */
  agree(state) {
    const squares = this.squares(state);
    const fits = (symbol, sprites) => {
      const fields = this.grid.legend.filter((entry) => entry[0] === symbol).map(([, field]) => field);
      const isThere = (field) => field === null || sprites?.some((sprite) => sprite.field === field);
      return fields.length > 0 ? fields.every(isThere) : " ?".includes(symbol);
    };
    return this.graph.rows(state).every((row, y) => [...row].every((symbol, x) => fits(symbol, squares[y]?.[x])));
  }

  /**
   * The sprites of each square, in rows, or null where `Show` leaves a blank that the legend lacks. A bag that has a
   * cell several times shows the number.
   */
  squares(state) {
    const [fields, { columns, rows, size }] = [this.graph.fields(state), this.grid];
    const [width, height] = size === null ? [columns, rows] : numbersIn(fields[size]);
    const shown = this.grid.legend.some(([symbol]) => symbol === " ") ? [] : this.graph.rows(state);
    const squares = Array.from({ length: height }, (_, y) => {
      const row = [...(shown[y] ?? "")];
      return Array.from({ length: width }, (_, x) => (shown.length > 0 && (row[x] ?? " ") === " " ? null : []));
    });
    for (const layer of this.list) {
      for (const [cell, { length }] of Map.groupBy(numbersIn(fields[layer.field]), (cell) => cell)) {
        const sprite = length > 1 ? { ...layer, symbol: `${length}` } : layer;
        squares[Math.floor(cell / columns)]?.[cell % columns]?.push(sprite);
      }
    }
    return squares;
  }
}
