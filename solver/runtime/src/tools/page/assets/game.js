// The moves made from one start, level or trace.
/* exported Game */

class Game {
  #reach;
  #solution;
  /** The `steps` and `made` that each leap set aside, and how many steps it `landed` after. */
  leaps = [];

  /** `trace` has the `steps` and the `loopStart` of a false claim's trace, if this game shows one. */
  constructor(graph, root, trace) {
    this.graph = graph;
    this.root = root;
    this.trace = trace;
    this.steps = trace?.steps ?? [];
    /** How many of the steps are made. The others can be made again. */
    this.made = trace ? (trace.loopStart ?? trace.steps.length) : 0;
  }

  get reach() {
    return (this.#reach ??= this.graph.reach(this.root));
  }

  get solution() {
    return (this.#solution ??= this.graph.solution(this.root));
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

  get hasLeftTrace() {
    return this.trace !== undefined && !this.isOnTrace;
  }

  /** How many of the steps that are made agree with the trace. */
  get madeOnTrace() {
    const place = this.steps.findIndex((step, place) => step.move !== this.trace.steps[place]?.move);
    return place < 0 ? this.made : Math.min(place, this.made);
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

  get canUndo() {
    return this.made > 0 || this.leaps.length > 0;
  }

  play(edge) {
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
    if (this.trace && this.madeOnTrace === this.made) this.steps = this.trace.steps;
  }

  /** Takes back the last move, or the leap that led here. */
  undo() {
    const leap = this.made <= this.leaps.at(-1)?.landed ? this.leaps.pop() : undefined;
    this.steps = leap?.steps ?? this.steps;
    this.goTo(leap?.made ?? this.made - 1);
  }

  /** Puts `steps` in the place of the present ones, which one undo brings back. */
  #leap(steps, landed) {
    if (this.steps.length > 0) this.leaps.push({ steps: this.steps, made: this.made, landed });
    this.steps = steps;
    this.goTo(landed);
  }

  restart() {
    if (this.made > 0) this.#leap(this.steps, 0);
  }

  /** Goes to any state: along the trace or the best solution if that passes it, and else by a cheapest path. */
  visit(state) {
    const count = (steps) => (state === this.root ? 0 : steps.findIndex((step) => step.to === state) + 1 || undefined);
    if (this.isOnTrace && count(this.steps) !== undefined) return this.goTo(count(this.steps));
    const steps =
      count(this.solution) === undefined
        ? this.graph.cheapestPath(this.root, (to) => to === state)
        : this.solution.slice(0, count(this.solution));
    const isHere = steps.length === this.made && steps.every((step, place) => step.move === this.steps[place].move);
    if (!isHere) this.#leap(steps, steps.length);
  }
}
