// Keeps games in the browser's storage. It keeps the names of moves and no states, so a save outlasts an edit of the
// rules or the level: it is played again as far as it is still legal.
/* global Game */
/* exported Saves */

/** How many restarts and clicks on the map a save can still undo. */
const SAVED_LEAPS = 20;
/** What tells that a level is one from before, the surest first. An edit may change any of the three. */
const LIKENESSES = [
  ({ start, title, name }) => [start, title, name],
  ({ start, title }) => [start, title],
  ({ start }) => [start],
  ({ title, name }) => [title, name],
  ({ title, name }) => [title ?? [name]],
];

function hashOf(text) {
  return [...text].reduce((hash, character) => Math.imul(hash ^ character.codePointAt(0), 16777619), 1);
}

class Saves {
  constructor(graph) {
    this.graph = graph;
    this.prefix = ["refal-solver", location.pathname, graph.data.puzzle];
    // A verdict is soon out of date, and would only fill the lasting storage.
    this.storage = graph.data.verdict ? "sessionStorage" : "localStorage";
  }

  // A browser may refuse storage, and the game goes on without it.
  read(...key) {
    try {
      return JSON.parse(window[this.storage].getItem(JSON.stringify([...this.prefix, ...key])));
    } catch {
      return null;
    }
  }

  write(value, ...key) {
    try {
      window[this.storage].setItem(JSON.stringify([...this.prefix, ...key]), JSON.stringify(value));
    } catch {
      return;
    }
  }

  /** Gives each start or level the `key` that it had before, or a new one. */
  identify(levels) {
    const known = this.read("levels") ?? [];
    const marks = levels.map(({ root, title, id }) => ({
      start: hashOf(`${this.graph.fields(root)}`),
      title,
      name: id,
    }));
    const [keys, free] = [[], new Set(known.keys())];
    for (const likeness of LIKENESSES) {
      const alike = Map.groupBy(free, (key) => JSON.stringify(likeness(known[key])));
      marks.forEach((mark, at) => free.delete((keys[at] ??= alike.get(JSON.stringify(likeness(mark)))?.shift())));
    }
    // A level that is gone may come back, but its number passes to another.
    for (const key of free) known[key].name = null;
    marks.forEach((mark, at) => (known[(keys[at] ??= known.length)] = mark));
    this.write(known, "levels");
    return levels.map((level, at) => ({ ...level, key: keys[at] }));
  }

  /** The edges of as many of the named moves as can be made from `state`. */
  replay(state, names) {
    const steps = [];
    for (const name of names) {
      const edge = this.graph.edges(steps.at(-1)?.to ?? state).find(({ move }) => this.graph.moveName(move) === name);
      if (!edge || edge.to === null) break;
      steps.push(edge);
    }
    return steps;
  }

  load({ key, root, trace }) {
    const [game, saved] = [new Game(this.graph, root, trace), this.read("game", key)];
    if (saved) {
      const [now, ...leaps] = saved.map(({ moves, made, landed }) => {
        const steps = this.replay(root, moves);
        return { steps, made: Math.min(made, steps.length), landed };
      });
      Object.assign(game, { steps: now.steps, leaps });
      game.goTo(now.made);
    }
    return game;
  }

  save({ key }, game) {
    const names = (steps) => steps.map(({ move }) => this.graph.moveName(move));
    const line = ({ steps, made, landed }) => ({ moves: names(steps), made, landed });
    this.write([game, ...game.leaps.slice(-SAVED_LEAPS)].map(line), "game", key);
    if (game.trace || this.graph.kind(game.state) !== "goal") return;
    this.write(names(game.steps.slice(0, game.made)), "win", key);
  }

  isWon({ key, root }) {
    return this.replay(root, this.read("win", key) ?? []).some(({ to }) => this.graph.kind(to) === "goal");
  }
}
