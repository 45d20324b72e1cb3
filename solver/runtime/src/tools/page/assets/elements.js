// Makes elements and words. A string among the children becomes a text node, so it is never read as markup.
/* exported html, svg, classes, byId, grouped, counted, numbersIn, HUES, hueStyle, hues */

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) element.setAttribute(name, value);
  }
  for (const child of children.flat()) {
    if (child) element.append(child);
  }
  return element;
}

function html(tag, attributes, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

function svg(tag, attributes, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** A `class` attribute of the names that are not false. */
function classes(...names) {
  return names.filter(Boolean).join(" ");
}

function byId(id) {
  return document.getElementById(id);
}

function grouped(number) {
  return number.toLocaleString("en");
}

function counted(number, noun) {
  return `${grouped(number)} ${noun}${number === 1 ? "" : "s"}`;
}

function numbersIn(text) {
  return text.match(/-?\d+/g)?.map(Number) ?? [];
}

const HUES = [65, 155, 300, 250, 20, 200, 110, 340];

function hueStyle(hue) {
  return `--hue: ${hue}; --chroma: 1`;
}

/** Gives each symbol a style with a hue of its own, unless there are too many to tell apart. */
function hues(symbols) {
  const sorted = symbols.size <= HUES.length ? [...symbols].sort() : [];
  const palette = sorted.length === 2 ? [HUES[1], HUES[3]] : HUES;
  return new Map(sorted.map((symbol, place) => [symbol, hueStyle(palette[place])]));
}
