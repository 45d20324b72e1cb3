// Reads the data, and ties the game to the page's controls.
/* global html, byId, grouped, counted, Graph, Game, BoardView, FieldsView, MapView */
/* global statusOf, keyOf, moveCards, stepList, stepTable */

/** The most starts that the picker offers. */
const MOST_STARTS = 1000;

const data = JSON.parse(byId("data").textContent);
const graph = new Graph(data);
const [boardView, fieldsView] = [new BoardView(graph), new FieldsView(graph)];
const mapView = new MapView(graph, (state) => act(() => game.visit(state)));
const choices = listChoices();
let game;
let isHinted = false;

function viewOf(state) {
  return graph.rows(state).length > 0 ? boardView : fieldsView;
}

/** What the picker offers: the trace, the starts that are not levels too, and the levels. */
function listChoices() {
  const levels = data.levels.map(({ name, id }) => ({ name, root: id }));
  const levelRoots = new Set(levels.map((level) => level.root));
  const starts = data.starts.filter((root) => !levelRoots.has(root)).slice(0, MOST_STARTS);
  const name = (place) => (starts.length > 1 ? `Start ${place + 1}` : "Start");
  const roots = [...starts.map((root, place) => ({ name: name(place), root })), ...levels];
  if (!data.verdict?.states.length) return roots;
  const { states, moves, loop_start: loopStart } = data.verdict;
  const steps = moves.map((move, place) => graph.edge(states[place], move));
  return [{ name: "The trace", root: states[0], trace: { steps, loopStart } }, ...roots];
}

function choiceLabel({ name, root, trace }) {
  if (trace || graph.kind(root) === "unknown") return name;
  if (graph.kind(root) === "dead") return `${name} (no solution)`;
  const distance = graph.distance(root);
  return `${name} (${data.has_cost ? `cost ${grouped(distance)}` : counted(distance, "move")})`;
}

function showHeadings() {
  document.title = byId("name").textContent = data.puzzle;
  byId("level").append(...choices.map((choice) => html("option", {}, choiceLabel(choice))));
  byId("picker").hidden = choices.length < 2;
  if (data.levels.length === 0 || choices[0].trace) byId("picker-label").textContent = "Show";
  const omissions = [
    data.share &&
      `This page holds ${data.share}: the best solutions, and what lies nearest to them. ` +
        "The others are not mapped or counted, and moves to them cannot be played.",
    data.starts.length > MOST_STARTS && `Only the first ${grouped(MOST_STARTS)} starts can be chosen.`,
  ];
  byId("omitted").textContent = omissions.filter(Boolean).join(" ");
  byId("omitted").hidden = !omissions.some(Boolean);
}

/** A line of a report as a sentence, with what is between backticks as code. */
function sentence(line) {
  const pieces = line
    .replace(/^(note|help): /, "")
    .replace(/^./, (first) => first.toUpperCase())
    .split(/`([^`]+)`/);
  return pieces.map((piece, place) => (place % 2 === 1 ? html("code", {}, piece) : piece));
}

function showVerdict({ holds, text }) {
  // A blank line comes before each further failure. Those in a trace of boards come before an indented line.
  const [headline, ...lines] = text.split(/\n\n(?=\S)/)[0].split("\n");
  const notes = lines.filter((line) => /^\S/.test(line) && !line.endsWith(":"));
  byId("verdict").hidden = false;
  byId("verdict").classList.add(holds ? "goal" : "dead");
  byId("headline").append(...sentence(headline));
  byId("notes").append(...notes.map((note) => html("li", {}, sentence(note))));
  byId("report").textContent = text;
  byId("details").hidden = holds;
}

function showSummary() {
  const { states, isWhole } = game.reach;
  const count = (kind) => states.reduce((sum, state) => sum + (graph.kind(state) === kind), 0);
  const parts = [`${isWhole ? "" : "Shown: "}${counted(states.length, "state")}`];
  if (data.has_goal) parts.push(counted(count("goal"), "goal"));
  if (!data.has_goal || count("unknown") === 0) parts.push(counted(count("dead"), graph.deadNoun));
  byId("summary").textContent = parts.join(" · ");
}

function begin(place) {
  const { root, trace } = choices[place];
  byId("level").selectedIndex = place;
  document.body.classList.toggle("tracing", trace !== undefined);
  act(() => (game = new Game(graph, root, trace)));
  showSummary();
}

/** Lets a click on the board make a move, wherever only one move would change it. */
function offerMoves(element, view) {
  const moves = new Map();
  for (const { move, to } of graph.edges(game.state).filter((edge) => edge.to !== null)) {
    for (const place of view.changes(game.state, to)) moves.set(place, moves.has(place) ? undefined : move);
  }
  for (const part of element.querySelectorAll("[data-place]")) {
    if (moves.get(part.dataset.place) !== undefined) part.dataset.move = moves.get(part.dataset.place);
  }
  return element;
}

function showControls() {
  const offer = (id, isShown, isEnabled) => {
    byId(id).hidden = !isShown;
    // Not `disabled`, which would drop the keyboard's focus.
    byId(id).setAttribute("aria-disabled", !isEnabled);
  };
  const canBackOut = game.movesIntoDeadEnd > 0 && !game.isOnTrace;
  offer("undo", true, game.made > 0);
  offer("next", game.trace, game.nextStep !== undefined);
  offer("hint", data.has_goal && !canBackOut, graph.hint(game.state) !== undefined);
  offer("rescue", canBackOut, true);
  offer("restart", true, game.made > 0);
  byId("hint-label").textContent = isHinted ? "Play it" : "Hint";
}

function render() {
  const { state, previous } = game;
  const [view, { tone, title, advice }] = [viewOf(state), statusOf(game, isHinted)];
  const suggested = isHinted ? graph.hint(state) : game.isOnTrace ? game.nextStep : undefined;
  const focused = document.activeElement;
  const panel = focused.closest("#moves, #steps");
  byId("stage").className = `card ${tone}`;
  byId("status").textContent = title;
  byId("advice").textContent = advice;
  byId("state").replaceChildren(offerMoves(view.draw(state, previous, "large"), view));
  byId("moves").replaceChildren(...moveCards(game, viewOf, suggested));
  byId("history-title").textContent = game.isOnTrace ? "The trace" : "Moves so far";
  byId("steps").replaceChildren(game.trace && view === fieldsView ? stepTable(game, fieldsView) : stepList(game));
  byId("text").textContent = graph.fields(state).join(" ");
  showControls();
  mapView.update(game);
  // The element that had the focus is gone, so its like takes it.
  const like = panel?.querySelector(`[data-move="${focused.dataset.move}"], [aria-current]`);
  if (panel) (like ?? panel.querySelector("button") ?? byId("neighbours-title")).focus({ preventScroll: true });
}

function act(change) {
  isHinted = false;
  change();
  render();
}

function hint() {
  if (isHinted) return act(() => game.play(graph.hint(game.state)));
  act(() => (isHinted = graph.hint(game.state) !== undefined));
}

function turnLevel(by) {
  begin((byId("level").selectedIndex + by + choices.length) % choices.length);
}

const COMMANDS = {
  undo: () => act(() => game.goTo(game.made - 1)),
  next: () => act(() => game.play(game.nextStep)),
  hint,
  rescue: () => act(() => game.goTo(game.made - game.movesIntoDeadEnd)),
  restart: () => act(() => game.goTo(0)),
};

const KEYS = new Map([
  ["u", COMMANDS.undo],
  ["z", COMMANDS.undo],
  ["backspace", COMMANDS.undo],
  ["n", COMMANDS.next],
  ["h", COMMANDS.hint],
  ["b", COMMANDS.rescue],
  ["r", COMMANDS.restart],
  ["[", () => turnLevel(-1)],
  ["]", () => turnLevel(1)],
]);

function press(event) {
  const isShortcut = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
  const isOwnArrow = event.key.startsWith("Arrow") && event.target.matches("select, pre");
  if (event.defaultPrevented || isShortcut || isOwnArrow) return;
  const edge = graph.edges(game.state).find(({ move }, place) => keyOf(graph, move, place)?.key === event.key);
  const command = edge ? () => act(() => game.play(edge)) : KEYS.get(event.key.toLowerCase());
  // An arrow that walks into a wall must not scroll the page.
  const isMoveArrow = data.move_names.some((_, move) => graph.direction(move)?.key === event.key);
  if (command || isMoveArrow) event.preventDefault();
  command?.();
}

function click({ target }) {
  const { move, step } = target.closest("[data-move], [data-step]")?.dataset ?? {};
  if (move) act(() => game.play(graph.edge(game.state, Number(move))));
  if (step) act(() => game.goTo(Number(step)));
}

for (const [id, command] of Object.entries(COMMANDS)) byId(id).addEventListener("click", command);
document.addEventListener("keydown", press);
document.addEventListener("click", click);
// Who picks a level with a pointer wants the arrow keys for the game next, and not for the picker.
let isPickedByPointer = false;
byId("level").addEventListener("pointerdown", () => (isPickedByPointer = true));
byId("level").addEventListener("blur", () => (isPickedByPointer = false));
byId("level").addEventListener("change", ({ target }) => {
  begin(target.selectedIndex);
  if (isPickedByPointer) target.blur();
});
showHeadings();
if (data.verdict) showVerdict(data.verdict);
begin(0);
