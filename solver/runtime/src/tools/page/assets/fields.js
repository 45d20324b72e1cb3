// Draws a state that has no board: each field by name, with a tile for each atom of its value.
/* global html, classes, hues, DIRECTIONS, parseValue, atomsOf, surplus, addChanges */
/* exported FieldsView */

/** A state with more characters than this has small tiles. */
const ROOMY_LENGTH = 60;
/** In a preview, a bag with more members than this shows only those that came or went. */
const PREVIEWED_MEMBERS = 4;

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
    const states = graph.sample().map((state) => graph.fields(state));
    const characters = [...new Set(states.flat())].flatMap((value) => atomsOf(parseValue(value)));
    this.styles = hues(new Set(characters.filter((atom) => atom.isCharacter).map((atom) => atom.text)));
    this.isDense = this.names.length > 4 || states.some((values) => values.join(" ").length > ROOMY_LENGTH);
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
  parts(state, previous, isPreview) {
    const [before, changes] = [this.graph.fields(previous), this.changes(previous, state)];
    return this.graph.fields(state).map((text, field) => {
      const context = { changes, isPreview, grid: this.grids[field] };
      const value = this.term(parseValue(text), parseValue(before[field]), `${field}`, context);
      return { name: this.names[field], value, isChanged: text !== before[field] };
    });
  }

  /** At the size "large" every field, and at "small" only those that differ from `previous`. */
  draw(state, previous, size) {
    const parts = this.parts(state, previous, size === "small").filter((part) => size === "large" || part.isChanged);
    const rows = parts.flatMap(({ name, value, isChanged }) => [
      html("span", { class: classes("name", isChanged && "changed") }, name),
      html("span", { class: "value" }, value),
    ]);
    const kind = classes("fields", size, this.names.length === 1 && "single", this.isDense && "dense");
    return html("span", { class: kind }, rows);
  }

  /** `before` is the term that was in its place, if any. */
  term(term, before, place, context) {
    const { changes, grid } = context;
    const tile = (kind, style, children) =>
      html("span", { class: classes(kind, changes.has(place) && "changed"), "data-place": place, style }, children);
    if (!term.items) {
      const style = term.isCharacter ? this.styles.get(term.text) : undefined;
      return tile(classes("atom", term.text === grid?.marker && "marker"), style, term.text);
    }
    const isInStep = term.bracket === "(" && before?.items?.length === term.items.length;
    const items = term.items.map((item, at) =>
      this.term(item, isInStep && before.items[at], `${place}.${at}`, context),
    );
    if (term.bracket === "{") return tile("group bag", undefined, this.members(term, before, items, context));
    if (items.length === 0) return tile("group", undefined, html("span", { class: "aside" }, "empty"));
    if (grid) return tile("group grid", `--columns: ${grid.width}`, items);
    const isRow = (item) => item.bracket === "(" && item.items.length === term.items[0].items.length;
    return tile(
      classes("group", term.items[0].items?.length > 2 && term.items.every(isRow) && "matrix"),
      undefined,
      items,
    );
  }

  /** The `drawn` members of a bag, and then those that went, struck out. */
  members(bag, before, drawn, context) {
    const earlier = before?.items ?? bag.items;
    const gone = surplus(earlier, bag.items).map((at) =>
      html("del", {}, this.term(earlier[at], undefined, "", context)),
    );
    if (!context.isPreview || drawn.length <= PREVIEWED_MEMBERS) return [...drawn, ...gone];
    return [html("span", { class: "aside" }, "…"), ...surplus(bag.items, earlier).map((at) => drawn[at]), ...gone];
  }
}
