// Draws the game and takes its input. The rules, the levels and the hints are in the WebAssembly module.

import init, { Game, pars, titles } from "./sokoban_web.js";

const CLASSES = { "#": "wall", $: "box", "*": "box target", ".": "target", "@": "player", "+": "player target" };
const STEPS = { Up: [0, -1], Down: [0, 1], Left: [-1, 0], Right: [1, 0] };
const SWIPE_PIXELS = 24;

const element = (id) => document.getElementById(id);
const picker = element("level");
const arrows = document.querySelectorAll("[data-move]");
/** The `level` and the `moves` that each restart or change of level left. Undo returns there. */
const left = [];
let game, level;

// A browser may refuse storage, and then saves last until the page is closed.
const saves = new Map();
function read(key) {
  try {
    return saves.get(key) ?? localStorage.getItem(`sokoban ${key}`) ?? "";
  } catch {
    return "";
  }
}

function write(key, text) {
  saves.set(key, text);
  try {
    localStorage.setItem(`sokoban ${key}`, text);
  } catch {
    return;
  }
}

/** A save goes by its level's title, which outlasts the numbering, unless another level has it too. */
function keyOf(level) {
  const all = titles();
  return all.indexOf(all[level]) === all.lastIndexOf(all[level]) ? `"${all[level]}"` : `${level}`;
}

/** Whether the moves that once won a level still do. */
function isWon(level) {
  const replay = new Game(level, read(`win ${keyOf(level)}`));
  const distance = replay.distance();
  replay.free();
  return distance === 0;
}

function labelLevel(level) {
  const name = `${level + 1}. ${titles()[level] || "Level"}, par ${pars()[level]}`;
  picker.options[level].text = isWon(level) ? `✓ ${name}` : name;
}

function open(to, moves = read(`moves ${keyOf(to)}`)) {
  game?.free();
  game = new Game(to, moves);
  picker.selectedIndex = level = to;
  write("level", keyOf(level));
  update();
}

function leave(to, moves) {
  left.push({ level, moves: game.save() });
  open(to, moves);
}

function update() {
  write(`moves ${keyOf(level)}`, game.save());
  if (game.distance() === 0) write(`win ${keyOf(level)}`, game.save());
  labelLevel(level);
  draw();
}

function step(...moves) {
  for (const move of moves) game.step(move);
  update();
}

/** A key that is held down stops at the level's start. */
function undo({ repeat }) {
  const earlier = game.moves() === 0 && !repeat && left.pop();
  if (earlier) return open(earlier.level, earlier.moves);
  game.undo();
  update();
}

const isLast = () => level === picker.length - 1;
const hint = () => draw(game.hint());
const restart = () => game.moves() > 0 && leave(level, "");
const next = () => !isLast() && leave(level + 1);
const towards = (dx, dy) => (Math.abs(dx) > Math.abs(dy) ? (dx > 0 ? "Right" : "Left") : dy > 0 ? "Down" : "Up");

/** The fewest moves to each square, as "x,y", that the player can reach past the `obstacles`. Its own comes first. */
function routes(rows, obstacles) {
  const top = rows.findIndex((row) => /[@+]/.test(row));
  const found = new Map([[`${rows[top].search(/[@+]/)},${top}`, []]]);
  for (const [square, moves] of found) {
    const [x, y] = square.split(",").map(Number);
    for (const [move, [dx, dy]] of Object.entries(STEPS)) {
      const to = `${x + dx},${y + dy}`;
      if (!obstacles.includes(rows[y + dy]?.[x + dx] ?? "#") && !found.has(to)) found.set(to, [...moves, move]);
    }
  }
  return found;
}

/** Walks to a square if the way is free, and else makes one step towards it, which may push. */
function tap(square) {
  const found = routes(game.board().split("\n"), "#$*");
  const [[x, y], [toX, toY]] = [found.keys().next().value, square].map((text) => text.split(",").map(Number));
  step(...(found.get(square) ?? [towards(toX - x, toY - y)]));
}

function drawBoard(text) {
  const rows = text.split("\n");
  const floor = routes(rows, "#");
  const squares = rows.flatMap((row, y) =>
    [...row].map((character, x) => {
      const square = document.createElement("div");
      square.className = CLASSES[character] ?? "";
      square.classList.toggle("floor", floor.has(`${x},${y}`));
      square.dataset.square = `${x},${y}`;
      square.style.gridArea = `${y + 1} / ${x + 1}`;
      return square;
    }),
  );
  const board = element("board");
  board.style.setProperty("--rows", rows.length);
  board.style.setProperty("--columns", Math.max(...rows.map((row) => row.length)));
  board.ariaLabel = text;
  board.replaceChildren(...squares);
}

function describe(hinted) {
  const [moves, distance, par] = [game.moves(), game.distance(), pars()[level]];
  if (distance === undefined) return "Stuck: this can no longer be won. Undo or restart.";
  if (distance > 0) return hinted ? `Go ${hinted.toLowerCase()}. You can win in ${distance}.` : `Moves: ${moves}`;
  const solved = `Solved in ${moves} moves. ${moves === par ? "That is the fewest!" : `It can be done in ${par}.`}`;
  if ([...pars().keys()].every(isWon)) return `${solved} You have won every level.`;
  return isLast() ? `${solved} That was the last level.` : solved;
}

function draw(hinted) {
  const [won, stuck] = [game.distance() === 0, game.distance() === undefined];
  drawBoard(game.board());
  element("status").textContent = describe(hinted);
  element("status").classList.toggle("won", won);
  element("status").classList.toggle("stuck", stuck);
  element("hint").disabled = won || stuck;
  element("undo").disabled = game.moves() === 0 && left.length === 0;
  element("restart").disabled = game.moves() === 0;
  element("next").disabled = isLast();
  element("undo").classList.toggle("suggested", stuck);
  element("next").classList.toggle("suggested", won && !isLast());
  for (const arrow of arrows) arrow.classList.toggle("suggested", arrow.dataset.move === hinted);
}

function listenToKeys() {
  const actions = { h: hint, z: undo, backspace: undo, r: restart, n: next };
  for (const [move, letter] of Object.entries({ Up: "w", Left: "a", Down: "s", Right: "d" })) {
    actions[letter] = actions[`arrow${move.toLowerCase()}`] = () => step(move);
  }
  // The picker has the arrow keys from when the tab key comes to it until it is opened. Then they are the game's.
  let wasOpened = false;
  picker.addEventListener("pointerdown", () => (wasOpened = true));
  picker.addEventListener("blur", () => (wasOpened = false));
  addEventListener("keydown", (event) => {
    const [action, isArrow] = [actions[event.key.toLowerCase()], event.key.startsWith("Arrow")];
    if (event.target === picker) wasOpened ||= event.altKey ? isArrow : [" ", "Enter", "F4"].includes(event.key);
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    if (isArrow && event.target === picker && !wasOpened) return;
    if (isArrow) picker.blur();
    event.preventDefault();
    action(event);
  });
}

function listenToPointer() {
  const table = element("table");
  let from;
  table.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    from = event;
    table.setPointerCapture(event.pointerId);
  });
  table.addEventListener("pointerup", (to) => {
    if (to.pointerId !== from?.pointerId) return;
    const [dx, dy] = [to.clientX - from.clientX, to.clientY - from.clientY];
    const { square } = from.target.dataset;
    from = undefined;
    if (Math.hypot(dx, dy) >= SWIPE_PIXELS) step(towards(dx, dy));
    else if (square) tap(square);
  });
}

await init().catch((error) => {
  element("status").textContent = `The game did not load: ${error.message}`;
  throw error;
});

for (const level of pars().keys()) {
  picker.add(new Option());
  labelLevel(level);
}
picker.addEventListener("change", () => leave(picker.selectedIndex));
for (const [id, action] of Object.entries({ hint, undo, restart, next })) element(id).addEventListener("click", action);
for (const arrow of arrows) arrow.addEventListener("click", () => step(arrow.dataset.move));
listenToKeys();
listenToPointer();
open(Math.max([...pars().keys()].map(keyOf).indexOf(read("level")), 0));
