// Reads the data, and ties the game to the page's controls.
/* global html, byId, counted, Graph, Saves, BoardView, FieldsView, MapView, Clicks */
/* global listChoices, choiceLabel, showHeadings, showFailure, statusOf, keyOf, moveCards, showSteps */

const data = JSON.parse(byId("data").textContent);
const graph = new Graph(data);
const saves = new Saves(graph);
const fieldsView = new FieldsView(graph);
const boardView = new BoardView(graph, fieldsView);
const mapView = new MapView(graph, (state) => act(() => game.visit(state)));
const choices = listChoices(graph, saves);
const picker = byId("level");
let game, clicks;
/** What lasts until the next action: a `hint`, the `picked` cells, or a `refused` move. */
let passing = {};
/** The part of the page that a pointer is working, which must not move from under it. */
let touched;

function viewOf(state) {
  return boardView.canDraw(state) ? boardView : fieldsView;
}

function showSummary() {
  const { states, isWhole } = game.reach;
  const count = (kind) => states.reduce((sum, state) => sum + (graph.kind(state) === kind), 0);
  const parts = [`${isWhole ? "" : "Shown: "}${counted(states.length, "state")}`];
  if (data.has_goal) parts.push(counted(count("goal"), "goal"));
  if (!data.has_goal || count("unknown") === 0) parts.push(counted(count("dead"), graph.deadNoun));
  byId("summary").textContent = parts.join(" · ");
}

/** Each choice keeps its game. */
function begin(place) {
  const choice = choices[place];
  picker.selectedIndex = place;
  saves.write(choice.key, "choice", choices[0].failure?.text);
  game = choice.game ??= saves.load(choice);
  document.body.classList.toggle("tracing", choice.trace !== undefined);
  if (choice.failure) showFailure(choices, place);
  showSummary();
  passing = {};
  fit();
}

/** A trace takes the room that is left in the window, so that its step and its controls are in view together. */
function fit() {
  byId("main").style.setProperty("--top", `${byId("main").offsetTop}px`);
  byId("stage").style.minHeight = "";
  render();
}

function showControls() {
  const offer = (id, isShown, isEnabled, label) => {
    byId(id).hidden = !isShown;
    // Not `disabled`, which would drop the keyboard's focus.
    byId(id).setAttribute("aria-disabled", !isEnabled);
    if (label) byId(id).firstElementChild.textContent = label;
  };
  const canBackOut = game.trace ? game.hasLeftTrace : game.movesIntoDeadEnd > 0;
  offer("undo", true, game.canUndo);
  offer("next", !game.hasLeftTrace, game.nextStep !== undefined, game.trace ? "Next" : "Redo");
  offer("hint", data.has_goal && !canBackOut && !game.trace, graph.hint(game.state), passing.hint ? "Play it" : "Hint");
  offer("rescue", canBackOut, true, game.trace ? "To the trace" : "Back out");
  offer("restart", true, game.made > 0);
}

function showState(suggested) {
  const { state, previous } = game;
  const [view, { tone, title, advice }] = [viewOf(state), statusOf(game, passing)];
  clicks = new Clicks(graph, view, state, passing.picked);
  const choice = ({ move }) => html("button", { class: "step", "data-move": move }, graph.moveName(move));
  byId("stage").className = `card ${tone}`;
  byId("status").textContent = title;
  byId("advice").textContent = advice;
  byId("state").replaceChildren(clicks.mark(view.draw(state, previous, "large"), suggested));
  byId("key").replaceChildren(
    ...(clicks.picked.length > 0 ? clicks.edges.map(choice) : boardView.key(state, previous)),
  );
  byId("text").textContent = graph.fields(state).join(" ");
}

function render() {
  const suggested = passing.hint ?? (game.isOnTrace ? game.nextStep : undefined);
  const [focused, top] = [document.activeElement, touched?.getBoundingClientRect().top];
  const panel = focused.closest("#moves, #steps");
  showState(suggested);
  byId("moves").replaceChildren(...moveCards(game, viewOf, suggested));
  showControls();
  showSteps(game, game.trace && viewOf(game.state));
  mapView.update(game);
  // The stage never shrinks, since at the top of the page no scrolling could make up for that.
  if (!game.trace) byId("stage").style.minHeight = `${byId("stage").getBoundingClientRect().height}px`;
  if (touched) scrollBy(0, touched.getBoundingClientRect().top - top);
  // The element that had the focus is gone, so its like takes it.
  const like = panel?.querySelector(`[data-move="${focused.dataset.move}"], [aria-current]`);
  if (panel) (like ?? panel.querySelector("button") ?? byId("neighbours-title")).focus({ preventScroll: true });
}

function show(what) {
  passing = what;
  render();
}

function act(change) {
  const choice = choices[picker.selectedIndex];
  change();
  saves.save(choice, game);
  picker.selectedOptions[0].text = choiceLabel(graph, choice, saves.isWon(choice));
  show({});
}

function play(edge) {
  if (edge?.to === null) show({ refused: edge });
  else if (edge) act(() => game.play(edge));
}

function turnLevel(by) {
  begin((picker.selectedIndex + by + choices.length) % choices.length);
}

const COMMANDS = {
  undo: () => act(() => game.undo()),
  next: () => play(game.nextStep),
  hint: () => (passing.hint ? play(passing.hint) : show({ hint: graph.hint(game.state) })),
  rescue: () => act(() => game.goTo(game.trace ? game.madeOnTrace : game.made - game.movesIntoDeadEnd)),
  restart: () => act(() => game.restart()),
};

const KEYS = new Map([
  ["u", COMMANDS.undo],
  ["z", COMMANDS.undo],
  ["backspace", COMMANDS.undo],
  ["n", COMMANDS.next],
  ["y", COMMANDS.next],
  ["h", COMMANDS.hint],
  ["b", COMMANDS.rescue],
  ["r", COMMANDS.restart],
  ["escape", () => show({})],
  ["[", () => turnLevel(-1)],
  ["]", () => turnLevel(1)],
]);

/** The picker has the arrow keys from when the tab key comes to it until it is opened. Then they are the game's. */
let wasPickerOpened = false;

function press(event) {
  touched = undefined;
  const isArrow = event.key.startsWith("Arrow");
  if (event.target === picker && (event.altKey ? isArrow : [" ", "Enter", "F4"].includes(event.key))) {
    wasPickerOpened = true;
  }
  const isShortcut = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
  if (event.defaultPrevented || isShortcut) return;
  if (isArrow && event.target === picker && wasPickerOpened) {
    picker.blur();
    event.preventDefault();
  } else if (isArrow && event.target.matches("select, pre")) {
    return;
  }
  const edge = graph.edges(game.state).find(({ move }, place) => keyOf(graph, move, place)?.key === event.key);
  const command = edge ? () => play(edge) : KEYS.get(event.key.toLowerCase());
  // An arrow that walks into a wall must not scroll the page, nor a letter choose in the picker.
  const isMoveArrow = isArrow && data.move_names.some((_, move) => graph.direction(move)?.key === event.key);
  const isTyping = event.target === picker && wasPickerOpened && /^\S$/.test(event.key);
  if (command || isMoveArrow || isTyping) event.preventDefault();
  command?.();
}

function click({ target }) {
  const { move, step, choice } = target.closest("[data-move], [data-step], [data-choice]")?.dataset ?? {};
  if (move) play(graph.edge(game.state, Number(move)));
  if (step) act(() => game.goTo(Number(step)));
  if (choice) begin(Number(choice));
}

function clickState({ target }) {
  const { edge, picked } = clicks.click((target.closest(".offered") ?? target.closest("[data-place]"))?.dataset.place);
  if (edge) play(edge);
  else show({ picked });
}

for (const [id, command] of Object.entries(COMMANDS)) byId(id).addEventListener("click", command);
document.addEventListener("keydown", press);
document.addEventListener("click", click);
document.addEventListener("pointerdown", ({ target }) => (touched = target.closest("#controls, #map, #moves, #steps")));
byId("state").addEventListener("click", clickState);
picker.addEventListener("pointerdown", () => (wasPickerOpened = true));
byId("picker").addEventListener("click", () => (wasPickerOpened = true));
picker.addEventListener("blur", () => (wasPickerOpened = false));
picker.addEventListener("change", () => begin(picker.selectedIndex));
// A phone's window changes height as it scrolls.
let width = innerWidth;
addEventListener("resize", () => width !== (width = innerWidth) && fit());

picker.append(...choices.map((choice) => html("option", {}, choiceLabel(graph, choice, saves.isWon(choice)))));
showHeadings(graph, choices);
const lastKey = JSON.stringify(saves.read("choice", choices[0].failure?.text));
const openings = [({ key }) => JSON.stringify(key) === lastKey, ({ trace }) => trace, () => true];
if (choices[0].failure) showFailure(choices, 0);
begin(openings.map((test) => choices.findIndex(test)).find((place) => place >= 0));
