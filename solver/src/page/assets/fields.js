// Draws a state that has no board: each field by name, with a tile for each atom of its value.
/* global html, hues, DIRECTIONS */
/* exported FieldsView */

const TOKEN = /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[(){}]|[^\s(){}]+/gsu;
const CHARACTER = /\\u\{\w+\}|\\.|./gsu;

/** A value as the rules write it, as a term: an atom's `text`, or a `bracket` with `items`. */
function parseValue(value) {
  const open = [{ items: [] }];
  for (const [token] of value.matchAll(TOKEN)) {
    const { items } = open.at(-1);
    if (token === "(" || token === "{") {
      open.push({ bracket: token, items: [] });
      items.push(open.at(-1));
    } else if (token === ")" || token === "}") {
      open.pop();
    } else if (/^["']/.test(token)) {
      for (const [text] of token.slice(1, -1).matchAll(CHARACTER)) {
        items.push({ text: text.replace(/^\\(["'\\])/, "$1"), isCharacter: true });
      }
    } else {
      items.push({ text: token.replace(/^\[(.*)\]$/, "$1") });
    }
  }
  return open[0].items[0];
}

function atomsOf(term) {
  return term.items?.flatMap(atomsOf) ?? [term];
}

/** Adds the places in `after` that are new: by position in a sequence that kept its length, and else by count. */
function addChanges(before, after, place, places) {
  if (!after.items || !before.items) {
    if (before.text !== after.text) places.add(place);
  } else if (after.bracket === "(" && before.items.length === after.items.length) {
    after.items.forEach((item, at) => addChanges(before.items[at], item, `${place}.${at}`, places));
  } else {
    const left = before.items.map((item) => JSON.stringify(item));
    after.items.forEach((item, at) => {
      const match = left.indexOf(JSON.stringify(item));
      if (match < 0) places.add(`${place}.${at}`);
      else left.splice(match, 1);
    });
  }
}

/**
 * Whether a sequence is a grid in rows: it is if every move up or down changes two places the same way apart.
 * Gives the `width` of a row, and the `marker` that all those moves carry along, if there is one.
 */
function findGrid(graph, field) {
  const isVertical = (edge) => [DIRECTIONS.up, DIRECTIONS.down].includes(graph.direction(edge.move));
  const texts = (state) => parseValue(graph.fields(state)[field]).items?.map((item) => item.text) ?? [];
  const widths = new Set();
  let markers;
  for (const state of graph.sample().filter((_, place) => place < 10 || place % 25 === 0)) {
    for (const { to } of graph.edges(state).filter((edge) => isVertical(edge) && edge.to !== null)) {
      const [before, after] = [texts(state), texts(to)];
      const changed = [...before.keys()].filter((at) => before[at] !== after[at]);
      const width = changed[1] - changed[0];
      if (changed.length !== 2 || before.length !== after.length || before.length % width !== 0) return undefined;
      const moved = changed.map((at) => before[at]);
      markers = moved.filter((text) => (markers ?? moved).includes(text));
      widths.add(width);
    }
  }
  const [width] = widths;
  return widths.size === 1 && width > 1 ? { width, marker: markers.length === 1 ? markers[0] : undefined } : undefined;
}

class FieldsView {
  constructor(graph) {
    this.graph = graph;
    this.names = graph.data.field_names;
    this.grids = this.names.map((_, field) => findGrid(graph, field));
    const values = new Set(graph.sample().flatMap((state) => graph.fields(state)));
    const characters = [...values].flatMap((value) => atomsOf(parseValue(value))).filter((atom) => atom.isCharacter);
    this.styles = hues(new Set(characters.map((atom) => atom.text)));
  }

  /** The terms that differ, each named as in its `data-place`. */
  changes(from, to) {
    const [before, places] = [this.graph.fields(from), new Set()];
    this.graph.fields(to).forEach((value, field) => {
      if (value !== before[field]) addChanges(parseValue(before[field]), parseValue(value), `${field}`, places);
    });
    return places;
  }

  /** Each field's `name` and drawn `value`, and whether it differs from `previous`. */
  parts(state, previous) {
    const [before, changes] = [this.graph.fields(previous), this.changes(previous, state)];
    return this.graph.fields(state).map((text, field) => ({
      name: this.names[field],
      value: this.term(parseValue(text), `${field}`, changes, this.grids[field]),
      isChanged: text !== before[field],
    }));
  }

  /** At the size "large" every field, and at "small" only those that differ from `previous`. */
  draw(state, previous, size) {
    const parts = this.parts(state, previous).filter((part) => size === "large" || part.isChanged);
    const rows = parts.flatMap(({ name, value, isChanged }) => [
      html("span", { class: isChanged ? "name changed" : "name" }, name),
      html("span", { class: "value" }, value),
    ]);
    return html("span", { class: `fields ${size}${this.names.length === 1 ? " single" : ""}` }, rows);
  }

  term(term, place, changes, grid) {
    const attributes = (kind, style) => ({
      class: changes.has(place) ? `${kind} changed` : kind,
      "data-place": place,
      style,
    });
    if (!term.items) {
      const kind = term.text === grid?.marker ? "atom marker" : "atom";
      return html("span", attributes(kind, term.isCharacter ? this.styles.get(term.text) : undefined), term.text);
    }
    const marker = grid && { marker: grid.marker };
    const items = term.items.map((item, at) => this.term(item, `${place}.${at}`, changes, marker));
    if (grid?.width) return html("span", attributes("group grid", `--columns: ${grid.width}`), items);
    const isRow = (item) => item.bracket === "(" && item.items.length === term.items[0].items.length;
    const isMatrix = term.bracket === "(" && term.items[0]?.items?.length > 2 && term.items.every(isRow);
    const kind = term.bracket === "{" ? "group bag" : isMatrix ? "group matrix" : "group";
    return html("span", attributes(kind), items.length > 0 ? items : html("span", { class: "empty" }, "empty"));
  }
}
