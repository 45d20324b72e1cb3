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
    // With no `Cell` that moves, the player is the busiest piece, if that is always in one cell.
    const busiest = this.list
      .filter(({ shape }) => shape === "piece")
      .sort((a, b) => a.changes - b.changes)
      .at(-1);
    const isLone = ({ field }) => graph.sample().every((state) => numbersIn(graph.fields(state)[field]).length === 1);
    if (busiest && this.list.at(-1).shape !== "actor") {
      if (isLone(busiest)) busiest.shape = "actor";
      this.list.push(...this.list.splice(this.list.indexOf(busiest), 1));
    }
    for (const layer of this.list.filter(({ shape }) => shape !== "solid")) {
      const hue = [...SHAPES[layer.shape], ...HUES].find((hue) => free.delete(hue));
      layer.style = hueStyle(hue ?? HUES[layer.field % HUES.length]);
    }
    this.blends = this.findBlends();
  }

  /** What no move changes is part of the ground, and what holds just one cell is someone. */
  look({ field, is_single: isSingle }) {
    const name = this.graph.data.field_names[field];
    const symbols = this.grid.legend.filter((entry) => entry[1] === field).map(([symbol]) => symbol);
    const isAlone = (symbol) => this.grid.legend.filter((entry) => entry[0] === symbol).length === 1;
    const symbol = symbols.find(isAlone) ?? symbols[0] ?? [...name][0].toUpperCase();
    const changes = this.graph.changeCount(field);
    if (symbol === "#") return { field, name, symbol, shape: changes === 0 ? "solid" : "block" };
    const shape = changes === 0 || " .".includes(symbol) ? "ground" : isSingle ? "actor" : "piece";
    return { field, name, symbol, shape, changes };
  }

  /** The legend's characters for several layers of one shape, each with those layers from the bottom up. */
  findBlends() {
    return [...Map.groupBy(this.grid.legend, ([symbol]) => symbol)]
      .map(([symbol, entries]) => [symbol, this.list.filter(({ field }) => entries.some((it) => it[1] === field))])
      .filter(([, layers]) => layers.length > 1 && layers.every(({ shape }) => shape === layers[0].shape));
  }

  /** Gives the top sprite of each shape the legend's character for just those that lie there, if it has one. */
  blend(sprites) {
    return sprites.map((sprite) => {
      const alike = sprites.filter(({ shape }) => shape === sprite.shape);
      const isJust = ([, layers]) => layers.length === alike.length && layers.every((it) => alike.includes(it));
      const symbol = sprite === alike.at(-1) && this.blends.find(isJust)?.[0];
      return symbol ? { ...sprite, symbol } : sprite;
    });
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
    return squares.map((row) => row.map((sprites) => (sprites?.length > 1 ? this.blend(sprites) : sprites)));
  }
}
