// The moves made from one start, level or trace.
/* exported Game */

class Game {
  /** `trace` has the `steps` and the `loopStart` of a false claim's trace, if this game shows one. */
  constructor(graph, root, trace) {
    this.graph = graph;
    this.root = root;
    this.trace = trace;
    this.reach = graph.reach(root);
    this.solution = graph.solution(root);
    this.steps = trace?.steps ?? [];
    /** How many of the steps are made. The others can be made again. */
    this.made = trace ? (trace.loopStart ?? trace.steps.length) : 0;
  }

  stateAfter(steps) {
    return steps === 0 ? this.root : this.steps[steps - 1].to;
  }

  get state() {
    return this.stateAfter(this.made);
  }

  get previous() {
    return this.stateAfter(Math.max(this.made - 1, 0));
  }

  get isOnTrace() {
    return this.steps === this.trace?.steps;
  }

  /** How many steps come before the loop, while a trace with a loop is followed. */
  get loopStart() {
    return this.isOnTrace && this.trace.loopStart !== null ? this.trace.loopStart : Infinity;
  }

  /** The place of the step that comes next, which at the end of a loop is its first. */
  get nextPlace() {
    return this.made < this.steps.length ? this.made : this.loopStart;
  }

  get nextStep() {
    return this.steps[this.nextPlace];
  }

  get cost() {
    return this.steps.slice(0, this.made).reduce((sum, step) => sum + step.cost, 0);
  }

  /** How many moves must be undone before a goal can be reached again; 0 if that would not help. */
  get movesIntoDeadEnd() {
    let made = this.made;
    while (made >= 0 && this.graph.kind(this.stateAfter(made)) === "dead") made--;
    return made < 0 ? 0 : this.made - made;
  }

  play(edge) {
    if (!edge || edge.to === null) return;
    if (edge.move === this.nextStep?.move) {
      this.made = this.nextPlace + 1;
    } else {
      this.steps = [...this.steps.slice(0, this.made), edge];
      this.made += 1;
    }
  }

  /** Goes to the state after so many steps, and takes up the trace again if they are its own. */
  goTo(made) {
    this.made = Math.max(made, 0);
    const isTraced = (step, place) => step.move === this.trace.steps[place]?.move;
    if (this.trace && this.steps.slice(0, this.made).every(isTraced)) this.steps = this.trace.steps;
  }

  /** Goes to any state, by a shortest path unless the steps pass it. */
  visit(state) {
    const place = this.steps.findIndex((step) => step.to === state);
    if (place < 0 && state !== this.root) this.steps = this.graph.pathTo(this.reach, state);
    this.goTo(state === this.root ? 0 : place + 1 || this.steps.length);
  }
}
