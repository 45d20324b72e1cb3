// Keeps games in the browser's storage. It keeps the names of moves and no states, so a save outlasts an edit of the
// rules or the level: it is played again as far as it is still legal.
/* global Game */
/* exported Saves */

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
    const [game, saved] = [new Game(this.graph, root, trace), this.read("moves", key)];
    if (saved) {
      game.steps = this.replay(root, saved.moves);
      game.goTo(Math.min(saved.made, game.steps.length));
    }
    return game;
  }

  save({ key }, game) {
    const moves = game.steps.map(({ move }) => this.graph.moveName(move));
    this.write({ moves, made: game.made }, "moves", key);
    if (!game.trace && this.graph.kind(game.state) === "goal") this.write(moves.slice(0, game.made), "win", key);
  }

  isWon({ key, root }) {
    return this.replay(root, this.read("win", key) ?? []).some(({ to }) => this.graph.kind(to) === "goal");
  }
}
