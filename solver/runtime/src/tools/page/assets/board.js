// Draws the rows that `Show` gives, a square for each character.
/* global svg, hues */
/* exported BoardView */

/** The most pixels across a square. */
const SQUARE = { large: 52, small: 14 };
const [BLANK, SOLID, DOT] = [" ", "#", "."];

class BoardView {
  constructor(graph) {
    this.graph = graph;
    const symbols = new Set(graph.sample().flatMap((state) => [...graph.rows(state).join("")]));
    for (const plain of [BLANK, SOLID, DOT]) symbols.delete(plain);
    this.styles = hues(symbols);
  }

  /** The squares that differ, each named as in its `data-place`. */
  changes(from, to) {
    const [before, after] = [this.graph.rows(from), this.graph.rows(to)];
    const places = new Set();
    for (let y = 0; y < Math.max(before.length, after.length); y++) {
      if (before[y] === after[y]) continue;
      const [was, is] = [[...(before[y] ?? "")], [...(after[y] ?? "")]];
      for (let x = 0; x < Math.max(was.length, is.length); x++) {
        if ((was[x] ?? BLANK) !== (is[x] ?? BLANK)) places.add(`${x},${y}`);
      }
    }
    return places;
  }

  /** The board of `state`, with what differs from `previous` marked, at the size "large" or "small". */
  draw(state, previous, size) {
    const [lines, changes] = [this.graph.rows(state), this.changes(previous, state)];
    const rows = lines.map((line) => [...line]);
    const width = rows.reduce((most, row) => Math.max(most, row.length), 1);
    const squares = rows.flatMap((row, y) =>
      Array.from({ length: width }, (_, x) => this.square(row[x] ?? BLANK, x, y, changes.has(`${x},${y}`))),
    );
    const attributes = {
      class: `board ${size}`,
      viewBox: `0 0 ${width} ${rows.length}`,
      width: width * SQUARE[size],
      height: rows.length * SQUARE[size],
      role: "img",
      "aria-label": lines.join("\n"),
    };
    return svg("svg", attributes, squares);
  }

  square(symbol, x, y, isChanged) {
    const box = (kind, inset, rx) =>
      svg("rect", { class: kind, x: inset, y: inset, width: 1 - 2 * inset, height: 1 - 2 * inset, rx });
    const parts = [box(isChanged ? "floor changed" : "floor", 0.03, 0.12)];
    if (symbol === SOLID) {
      parts.push(box("solid", isChanged ? 0.1 : 0.03, 0.12));
    } else if (symbol === DOT) {
      parts.push(box("spot", 0.39, 0.11));
    } else if (symbol !== BLANK) {
      parts.push(box("piece", 0.1, 0.2), svg("text", { x: 0.5, y: 0.5 }, symbol));
    }
    const attributes = { transform: `translate(${x} ${y})`, "data-place": `${x},${y}`, style: this.styles.get(symbol) };
    return svg("g", attributes, parts);
  }
}
