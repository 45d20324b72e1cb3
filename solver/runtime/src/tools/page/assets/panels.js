// The words and lists that follow the game: its status, the moves from here, and the moves so far.
/* global html, classes, grouped, counted */
/* exported statusOf, keyOf, moveCards, stepList, stepTable */

/** The most moves that are drawn with the state that they lead to, and the most steps that are listed. */
const MOST_PREVIEWS = 36;
const MOST_STEPS = 120;

function distanceLeft(graph, state) {
  const distance = graph.distance(state);
  return graph.data.has_cost ? `Cost of ${grouped(distance)} left` : `${counted(distance, "move")} left`;
}

function traceStatus(game) {
  const { made, steps, loopStart } = game;
  const title = made === 0 ? "At the start of the trace" : `Step ${grouped(made)} of ${grouped(steps.length)}`;
  if (made >= loopStart) {
    const loop = counted(steps.length - loopStart, "step");
    const advice = loopStart === steps.length ? "The run stays here for ever." : `A loop of ${loop} repeats for ever.`;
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
  const comparison = best === null ? "" : cost > best ? ` The best is ${grouped(best)}.` : " No solution is better.";
  return { tone: "goal", title: "Solved", advice: `In ${taken}.${comparison}` };
}

/** The `title`, the `advice` below it and the `tone` of both. */
function statusOf(game, isHinted) {
  const { graph, state } = game;
  const [kind, canMove] = [graph.kind(state), graph.edges(state).length > 0];
  const made = game.made === 0 ? "At the start." : `${counted(game.made, "move")} made.`;
  if (isHinted) {
    const { move } = graph.hint(state);
    const advice = `Hint: ${graph.isEvent(move) ? "wait for " : ""}${graph.moveName(move)}.`;
    return { tone: "plain", title: distanceLeft(graph, state), advice };
  }
  if (game.isOnTrace) return traceStatus(game);
  if (kind === "goal") return goalStatus(game);
  if (kind === "winnable") return { tone: "plain", title: distanceLeft(graph, state), advice: made };
  if (kind === "dead" && !graph.data.has_goal) {
    return { tone: "dead", title: "Stuck", advice: "No move is possible: this is a deadlock." };
  }
  if (kind === "dead") {
    const hasEvents = graph.data.first_event < graph.data.move_names.length;
    const why = `No goal can be reached from here${hasEvents && canMove ? " without luck" : ""}.`;
    const back = game.movesIntoDeadEnd;
    return { tone: "dead", title: "Stuck", advice: back ? `${why} Undo ${counted(back, "move")}.` : why };
  }
  if (graph.data.has_goal) return { tone: "plain", title: "Distance not known", advice: made };
  const advice = game.trace ? "Off the trace: undo to return to it." : "This is a state machine: it has no goal.";
  return { tone: "plain", title: made.slice(0, -1), advice };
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
  const cards = edges.map((edge, place) => {
    const hasPreview = edge.to !== null && edge.to !== state && edges.length <= MOST_PREVIEWS;
    const preview = hasPreview && viewOf(edge.to).draw(edge.to, state, "small");
    const [key, isSuggested] = [keyOf(graph, edge.move, place), edge.move === suggested?.move];
    return moveCard(graph, state, edge, { key, isSuggested, preview });
  });
  return cards.length > 0 ? cards : [html("p", { class: "none" }, "There are none.")];
}

/** The numbers of the steps to list, which lie around the current one. 0 stands for the start. */
function listedSteps({ made, steps }) {
  const first = Math.max(0, Math.min(made - MOST_STEPS / 2, steps.length - MOST_STEPS));
  return Array.from({ length: Math.min(MOST_STEPS, steps.length) + 1 }, (_, place) => first + place);
}

function stepButton(game, number) {
  const name = number === 0 ? "start" : game.graph.moveName(game.steps[number - 1].move);
  const attributes = {
    class: `step ${number > game.loopStart ? "loop" : game.graph.kind(game.stateAfter(number))}`,
    "data-step": number,
    "aria-current": number === game.made ? "step" : undefined,
    // Undo and Next walk the list, so it is one stop for the tab key.
    tabindex: number === game.made ? 0 : -1,
  };
  return html("button", attributes, number > 0 && html("small", {}, grouped(number)), name);
}

const LOOP_WORDS = "and then, again and again";

function stepList(game) {
  const items = listedSteps(game).flatMap((number) => [
    number === game.loopStart + 1 && html("span", { class: "repeat" }, LOOP_WORDS),
    stepButton(game, number),
  ]);
  return html("div", { class: "list" }, items);
}

/** A row for each step and a column for each field. */
function stepTable(game, fieldsView) {
  const rows = listedSteps(game).flatMap((number) => {
    const parts = fieldsView.parts(game.stateAfter(number), game.stateAfter(Math.max(number - 1, 0)));
    const cells = parts.map(({ value, isChanged }) => html("td", { class: isChanged ? "value" : "value same" }, value));
    const kind = classes(number > game.loopStart && "loop", number === game.made && "current");
    return [
      number === game.loopStart + 1 &&
        html("tr", { class: "loop" }, html("th", { class: "repeat", colspan: parts.length + 1 }, LOOP_WORDS)),
      html("tr", { class: kind, "data-step": number }, html("th", { scope: "row" }, stepButton(game, number)), cells),
    ];
  });
  const heads = ["step", ...fieldsView.names].map((name) => html("th", { scope: "col" }, name));
  const table = html("table", {}, html("thead", {}, html("tr", {}, heads)), html("tbody", {}, rows));
  return html("div", { class: "card table small" }, table);
}
