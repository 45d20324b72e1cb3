// What stands above the game: the puzzle's own words, what the page lacks or trusts, the picker and a check's verdict.
/* global html, byId, grouped, counted */
/* exported listChoices, choiceLabel, showHeadings, showFailure */

/** The most starts that the picker offers. */
const MOST_STARTS = 1000;

/** Text with what is between backticks as code. */
function withCode(text) {
  return text.split(/`([^`]+)`/).map((piece, place) => (place % 2 === 1 ? html("code", {}, piece) : piece));
}

/** A line of a report as a sentence. */
function sentence(line) {
  return withCode(line.replace(/^(note|help): /, "").replace(/^./, (first) => first.toUpperCase()));
}

function levelName({ name, title }) {
  return title && title !== name ? `${name}. ${title}` : name;
}

/** A failure with no trace is played from its level, or from the start. */
function failureChoice(graph, failure, starts) {
  const { claim, text, states, moves, loop_start: loopStart } = failure;
  const level = graph.data.levels.find(({ name }) => name === failure.level);
  const steps = moves.map((move, place) => graph.edge(states[place], move));
  const values = text.match(/^note: it fails for `(.*)`$/m)?.[1];
  const where = [values, level && `level ${levelName(level)}`].filter(Boolean).join(", ");
  return {
    where,
    name: [where, claim ?? text.split("\n")[0].replaceAll("`", "")].filter(Boolean).join(": "),
    key: [text, moves.map((move) => graph.moveName(move))],
    root: states[0] ?? level?.id ?? starts[0].root,
    trace: states.length > 0 ? { steps, loopStart } : undefined,
    failure,
  };
}

/** What the picker offers: the failures, the starts that are not levels too, and the levels. A save goes by `key`. */
function listChoices(graph, saves) {
  const { data } = graph;
  const levels = data.levels.map((level) => ({
    name: levelName(level),
    id: level.name,
    title: level.title,
    root: level.id,
  }));
  const levelRoots = new Set(levels.map((level) => level.root));
  const starts = data.starts.filter((root) => !levelRoots.has(root)).slice(0, MOST_STARTS);
  const name = (place) => (starts.length > 1 ? `Start ${place + 1}` : "Start");
  const roots = saves.identify([...starts.map((root, place) => ({ name: name(place), id: place, root })), ...levels]);
  return [...(data.verdict?.failures ?? []).map((failure) => failureChoice(graph, failure, roots)), ...roots];
}

function choiceLabel(graph, { name, root, failure }, isWon) {
  if (failure) return `✗ ${name}`;
  const distance = graph.distance(root) ?? 0;
  const par = graph.data.has_cost ? `cost ${grouped(distance)}` : counted(distance, "move");
  const outlook = { unknown: "", dead: " (no solution)" }[graph.kind(root)];
  return `${isWon ? "✓ " : ""}${name}${outlook ?? ` (${par}${graph.isProved(root) ? "" : " or less"})`}`;
}

/** The module's doc comment, in paragraphs and fenced blocks, and its goals. */
function about({ docs, goals, field_names: fields }) {
  const blocks = docs.split(/^```.*\n?/m).flatMap((block, place) => {
    if (place % 2 === 1) return html("pre", {}, block);
    const paragraphs = block.split(/\n\s*\n|\n(?=[-*] )/).filter((text) => text.trim());
    return paragraphs.map((text) => html("p", {}, withCode(text)));
  });
  // A bare value says little, so a state's only field is named.
  const named = (text) => (fields.length === 1 && !/^if\b|:/.test(text) ? `${fields[0]}: ${text}` : text);
  const goal = ([docs, text], place) =>
    html("p", {}, html("b", {}, place === 0 ? "Goal " : "or "), withCode(docs), " ", html("code", {}, named(text)));
  return [...blocks, ...goals.map(goal)];
}

function caveats(data) {
  return [
    data.share &&
      `This page holds ${data.share}: the solutions that were found, and what lies nearest to them. ` +
        "Moves to the others cannot be played.",
    data.unproved.length > 0 &&
      "The best solution was out of reach: hints follow a short one that may not be the best.",
    data.trusts_estimate && "Distances, hints and dead ends rest on `Estimate`: if it is too high, they may be wrong.",
    data.starts.length > MOST_STARTS && `Only the first ${grouped(MOST_STARTS)} starts can be chosen.`,
  ];
}

function showReport(text) {
  const [headline, ...lines] = text.split("\n");
  // A trace is indented, and the line that leads into it ends with a colon. The claim is named above.
  const notes = lines.filter((line) => /^\S/.test(line) && !/:$|^note: the assertion is `/.test(line));
  byId("headline").replaceChildren(...sentence(headline));
  byId("notes").replaceChildren(...notes.map((note) => html("li", {}, sentence(note))));
}

function showFailure(choices, shown) {
  showReport(choices[shown].failure.text);
  [...byId("failures").children].forEach((button, place) => button.setAttribute("aria-pressed", place === shown));
}

function showVerdict({ holds, text, unchecked }, choices) {
  // A claim that fails in several ways is quoted once.
  const label = ({ failure: { claim, text }, where }, place) => {
    if (where && claim !== null && claim === choices[place - 1]?.failure.claim) return [html("small", {}, where)];
    const name = claim === null ? sentence(text.split("\n")[0]) : [html("code", {}, `assert ${claim}`)];
    return [...name, where && html("small", {}, ` ${where}`)];
  };
  const button = (choice, place) => html("button", { "data-choice": place }, label(choice, place));
  byId("verdict").hidden = false;
  byId("verdict").classList.add(holds ? "goal" : "dead");
  byId("failures").append(...choices.filter(({ failure }) => failure).map(button));
  byId("unchecked").append(...unchecked.flatMap((claim) => [" ", html("code", {}, `assert ${claim};`)]));
  byId("unchecked").hidden = unchecked.length === 0;
  byId("report").textContent = text;
  byId("details").hidden = holds;
  showReport(text);
}

function showHeadings({ data }, choices) {
  document.title = byId("name").textContent = data.puzzle;
  byId("picker").hidden = choices.length < 2;
  if (data.levels.length === 0 || choices[0].failure) byId("picker-label").textContent = "Show";
  byId("about").append(...about(data));
  byId("omitted").append(...withCode(caveats(data).filter(Boolean).join(" ")).filter(Boolean));
  if (data.verdict) showVerdict(data.verdict, choices);
  // What went wrong comes first.
  if (choices[0].failure) byId("main").after(byId("about"), byId("omitted"));
}
