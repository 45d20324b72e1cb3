// The words and lists that follow the game: its status, the moves from here, and the moves so far.
/* global html, byId, classes, grouped, counted */
/* exported statusOf, keyOf, moveCards, showSteps */

/** The most moves that are drawn with the state that they lead to, and the most squares of all those boards. */
const MOST_PREVIEWS = 36;
const MOST_SQUARES = 6000;
/** Steps are listed in blocks of so many: that of the current step, and one on each side. */
const STEP_BLOCK = 60;

function distanceLeft(graph, state) {
  const [distance, isProved] = [graph.distance(state), graph.isProved(state)];
  if (graph.data.has_cost) return `Cost of ${isProved ? "" : "at most "}${grouped(distance)} left`;
  return `${isProved ? "" : "At most "}${counted(distance, "move")} left`;
}

function proviso(graph) {
  return graph.data.trusts_estimate ? ", if Estimate is right" : "";
}

function traceStatus(game) {
  const { made, steps, loopStart } = game;
  const title = made === 0 ? "At the start of the trace" : `Step ${grouped(made)} of ${grouped(steps.length)}`;
  if (made >= loopStart) {
    const loop = counted(steps.length - loopStart, "step");
    const repeats = `A loop of ${loop} ${made === loopStart ? "begins here, and " : ""}repeats for ever.`;
    const advice = loopStart === steps.length ? "The run stays here for ever." : repeats;
    return { tone: "loop", title, advice };
  }
  if (made === steps.length) return { tone: "dead", title, advice: "The trace ends here." };
  return { tone: "plain", title, advice: `Next comes ${game.graph.moveName(game.nextStep.move)}.` };
}

function goalStatus(game) {
  const { graph, cost } = game;
  const [best, moves] = [graph.distance(game.root), counted(game.made, "move")];
  const taken = graph.data.has_cost ? `${moves}, at a cost of ${grouped(cost)}` : moves;
  if (game.made === 0) return { tone: "goal", title: "Solved", advice: "The start is a goal already." };
  const known = cost > best ? `The best is ${grouped(best)}` : "No solution is better";
  const found = cost > best ? ` It can be done in ${grouped(best)}.` : " There may be a better solution.";
  const comparison = best === null ? "" : graph.isProved(game.root) ? ` ${known}${proviso(graph)}.` : found;
  return { tone: "goal", title: "Solved", advice: `In ${taken}.${comparison}` };
}

function stateStatus(game) {
  const { graph, state } = game;
  const [kind, canMove] = [graph.kind(state), graph.edges(state).length > 0];
  const made = game.made === 0 ? "At the start." : `${counted(game.made, "move")} made.`;
  if (game.isOnTrace) return traceStatus(game);
  if (kind === "goal") return goalStatus(game);
  if (kind === "winnable") return { tone: "plain", title: distanceLeft(graph, state), advice: made };
  if (kind === "dead" && !graph.data.has_goal) {
    return { tone: "dead", title: "Stuck", advice: "No move is possible: this is a deadlock." };
  }
  if (kind === "dead") {
    const hasEvents = graph.data.first_event < graph.data.move_names.length;
    const why = `No goal can be reached from here${hasEvents && canMove ? " without luck" : ""}${canMove ? proviso(graph) : ""}.`;
    const back = game.movesIntoDeadEnd;
    return { tone: "dead", title: "Stuck", advice: back ? `${why} Undo ${counted(back, "move")}.` : why };
  }
  if (graph.data.has_goal) return { tone: "plain", title: "Distance not known", advice: made };
  return { tone: "plain", title: made.slice(0, -1), advice: "This is a state machine: it has no goal." };
}

/** The `title`, the `advice` below it and the `tone` of both. */
function statusOf(game, { hint, picked, refused }) {
  const { graph, state } = game;
  const [status, fault] = [stateStatus(game), graph.faults.get(state)];
  const hinted = hint && `Hint: ${graph.isEvent(hint.move) ? "wait for " : ""}${graph.moveName(hint.move)}`;
  const urgent = [
    refused && `${graph.moveName(refused.move)} leads to a state that this page does not hold.`,
    hint && `${hinted}${graph.kind(state) === "unknown" ? ", towards a solution that is known" : ""}.`,
    picked?.length > 0 && "Several moves name this cell. Choose one.",
    game.hasLeftTrace && "Off the trace: undo to return to it.",
    fault && `The rules go wrong here: ${fault.split("\n")[0].replaceAll("`", "")}.`,
  ].filter(Boolean);
  return urgent.length > 0 ? { ...status, advice: urgent.join(" ") } : status;
}

/** The `key` that makes a move and its `sign`. With few moves each keeps its digit; else the legal ones are counted. */
function keyOf(graph, move, place) {
  const digit = (graph.data.move_names.length <= 9 ? move : place) + 1;
  return graph.direction(move) ?? (digit <= 9 ? { key: `${digit}`, sign: `${digit}` } : undefined);
}

/** Where a move leads, in a word or two, and the tone for them. */
function outlook(graph, from, { to, cost }) {
  if (to === null) return ["plain", "left out"];
  const [kind, distance] = [graph.kind(to), graph.distance(to)];
  if (kind === "winnable" && !graph.isProved(to)) return ["plain", `≤ ${grouped(distance)} left`];
  if (kind === "winnable") {
    return [distance + cost === graph.distance(from) ? "closer" : "plain", `${grouped(distance)} left`];
  }
  return [kind, { goal: "goal", dead: graph.deadNoun }[kind]];
}

function moveCard(graph, state, edge, { key, isSuggested, preview }) {
  const [[tone, words], isEvent] = [outlook(graph, state, edge), graph.isEvent(edge.move)];
  const cost = graph.data.has_cost && `costs ${grouped(edge.cost)}`;
  const notes = [isEvent && "an event", cost, edge.to === state && "changes nothing"].filter(Boolean).join(", ");
  const attributes = {
    class: classes("move", isEvent && "event", isSuggested && "suggested"),
    "data-move": edge.move,
    "aria-keyshortcuts": key?.key,
    "aria-disabled": edge.to === null,
  };
  const title = [
    key && html("kbd", {}, key.sign),
    html("b", {}, graph.moveName(edge.move)),
    words && html("span", { class: `outlook ${tone}` }, words),
  ];
  return html("button", attributes, [
    html("span", { class: "title" }, title),
    preview && html("span", { class: "preview", "aria-hidden": true }, preview),
    notes && html("small", {}, notes),
  ]);
}

function moveCards({ graph, state }, viewOf, suggested) {
  const edges = graph.edges(state);
  const squares = viewOf(state).squares?.(state).flat().length ?? 0;
  const hasPreviews = edges.length <= MOST_PREVIEWS && edges.length * squares <= MOST_SQUARES;
  const cards = edges.map((edge, place) => {
    const hasPreview = hasPreviews && edge.to !== null && edge.to !== state;
    const preview = hasPreview && viewOf(edge.to).draw(edge.to, state, "small");
    const [key, isSuggested] = [keyOf(graph, edge.move, place), edge.move === suggested?.move];
    return moveCard(graph, state, edge, { key, isSuggested, preview });
  });
  return cards.length > 0 ? cards : [html("p", { class: "none" }, "There are none.")];
}

function stepButton(game, number, preview) {
  const name = number === 0 ? "start" : game.graph.moveName(game.steps[number - 1].move);
  const attributes = {
    class: `step ${number > game.loopStart ? "loop" : game.graph.kind(game.stateAfter(number))}`,
    "data-step": number,
    "aria-current": number === game.made ? "step" : undefined,
    // Undo and Next walk the list, so it is one stop for the tab key.
    tabindex: number === game.made ? 0 : -1,
  };
  return html("button", attributes, number > 0 && html("small", {}, grouped(number)), name, preview);
}

const LOOP_WORDS = "and then, again and again";

/** The numbers of the steps to list, of which 0 stands for the start, and a button for those cut at each end. */
function listedSteps({ made, steps }) {
  const block = Math.floor(made / STEP_BLOCK);
  const [first, last] = [Math.max(block - 1, 0) * STEP_BLOCK, Math.min((block + 2) * STEP_BLOCK, steps.length)];
  const cut = (count, noun, step) =>
    count > 0 && html("button", { class: "step cut", "data-step": step, tabindex: -1 }, `… ${counted(count, noun)}`);
  return {
    numbers: Array.from({ length: last - first + 1 }, (_, place) => first + place),
    before: cut(first - 1, "earlier step", first - 1),
    after: cut(steps.length - last, "later step", last + 1),
  };
}

function stepList(game, { numbers, before, after }, view) {
  const hasPreviews = view && numbers.length * view.squares(game.state).flat().length <= MOST_SQUARES;
  const preview = (number) => view.draw(game.stateAfter(number), game.stateAfter(Math.max(number - 1, 0)), "small");
  const items = numbers.flatMap((number) => [
    number === game.loopStart + 1 && html("span", { class: "repeat" }, LOOP_WORDS),
    stepButton(game, number, hasPreviews && preview(number)),
  ]);
  return html("div", { class: "list" }, before, items, after);
}

/** A row for each step, and a column for each field or, if states are large, one for what changed. */
function stepTable(game, { numbers, before, after }, view) {
  const heads = ["step", ...(view.isDense ? ["what changed"] : view.names)];
  const across = (kind, content) =>
    content && html("tr", { class: kind }, html("th", { class: "repeat", colspan: heads.length }, content));
  const rows = numbers.flatMap((number) => {
    const states = [game.stateAfter(number), game.stateAfter(Math.max(number - 1, 0))];
    const cell = ({ value, isChanged }) => html("td", { class: isChanged ? "value" : "value same" }, value);
    const cells = view.isDense ? html("td", {}, view.draw(...states, "small")) : view.parts(...states).map(cell);
    const kind = classes(number > game.loopStart && "loop", number === game.made && "current");
    return [
      across("loop", number === game.loopStart + 1 && LOOP_WORDS),
      html("tr", { class: kind, "data-step": number }, html("th", { scope: "row" }, stepButton(game, number)), cells),
    ];
  });
  const head = html("thead", {}, html("tr", {}, ...heads.map((name) => html("th", { scope: "col" }, name))));
  return html("table", { class: "small" }, head, html("tbody", {}, across("", before), rows, across("", after)));
}

/** Lists the steps, with their states if there is a `view`, and keeps the current one and the next in view. */
function showSteps(game, view) {
  const [pane, { loopStart, steps }] = [byId("steps"), game];
  byId("history-title").textContent = game.isOnTrace ? `The trace: ${counted(steps.length, "step")}` : "Moves so far";
  byId("loop").hidden = loopStart >= steps.length;
  byId("loop").dataset.step = loopStart;
  byId("loop").textContent = `↻ The loop begins ${loopStart > 0 ? `after step ${grouped(loopStart)}` : "at the start"}`;
  pane.replaceChildren((view?.parts ? stepTable : stepList)(game, listedSteps(game), view));
  const boxOf = (number) => pane.querySelector(`[data-step="${number}"]`)?.getBoundingClientRect();
  const [frame, current] = [pane.getBoundingClientRect(), boxOf(game.made)];
  const top = frame.top + (pane.querySelector("thead")?.offsetHeight ?? 0);
  const { bottom } = boxOf(game.made + 1) ?? current;
  const spare = frame.bottom - top - (bottom - current.top);
  if (current.top < top || bottom > frame.bottom) pane.scrollTop += current.top - top - Math.max(spare / 2, 0);
}
