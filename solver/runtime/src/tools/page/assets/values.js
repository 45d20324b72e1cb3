// Reads the values of fields from their text, and compares them.
/* exported parseValue, atomsOf, surplus, addChanges */

const TOKEN = /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[(){}]|[^\s(){}]+/gsu;
const CHARACTER = /\\u\{\w+\}|\\.|./gsu;

function isWords({ bracket, items }) {
  return bracket === "(" && items.length > 0 && items.every((item) => !item.items && !item.isCharacter);
}

function isTagged(term) {
  return isWords(term) && /^\p{L}/u.test(term.items[0].text) && term.items.some((item) => /^-?\d/.test(item.text));
}

/** Makes one atom of each item that looks like a record: any few words in a bag, and elsewhere a tag with numbers. */
function joinRecords(term) {
  if (term.bracket === "(" && !term.items.every((item) => !item.items || isTagged(item))) return;
  term.items = term.items.map((item) =>
    isWords(item) ? { text: item.items.map(({ text }) => text).join(" ") } : item,
  );
}

/** A value as the rules write it, as a term: an atom's `text`, or a `bracket` with `items`. */
function parseValue(value) {
  const open = [{ items: [] }];
  for (const [token] of value.matchAll(TOKEN)) {
    const { items } = open.at(-1);
    if (token === "(" || token === "{") {
      open.push({ bracket: token, items: [] });
      items.push(open.at(-1));
    } else if (token === ")" || token === "}") {
      joinRecords(open.pop());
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

/** The places of the `items` that are left when one is struck out for each of `others`. */
function surplus(items, others) {
  const unmatched = others.map((item) => JSON.stringify(item));
  return [...items.keys()].filter((at) => {
    const match = unmatched.indexOf(JSON.stringify(items[at]));
    if (match >= 0) unmatched.splice(match, 1);
    return match < 0;
  });
}

/** Adds the places in `after` that are new: by position in a sequence that kept its length, and else by count. */
function addChanges(before, after, place, places) {
  if (!after.items || !before.items) {
    if (before.text !== after.text) places.add(place);
  } else if (after.bracket === "(" && before.items.length === after.items.length) {
    after.items.forEach((item, at) => addChanges(before.items[at], item, `${place}.${at}`, places));
  } else {
    for (const at of surplus(after.items, before.items)) places.add(`${place}.${at}`);
  }
}
