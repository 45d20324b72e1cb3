// Draws the game and takes its input. The rules, the levels and the hints are in the WebAssembly module.

import init, { Game, pars } from "./sokoban_web.js";

const CLASSES = { "#": "wall", $: "box", "*": "box target", ".": "target", "@": "player", "+": "player target" };
const SWIPE_PIXELS = 24;

const element = (id) => document.getElementById(id);
const picker = element("level");
const arrows = document.querySelectorAll("[data-move]");
let game;

function start(level) {
  game?.free();
  game = new Game(level);
  picker.selectedIndex = level;
  draw();
}

function step(move) {
  game.step(move);
  draw();
}

function undo() {
  game.undo();
  draw();
}

const hint = () => draw(game.hint());
const restart = () => start(picker.selectedIndex);
const next = () => start((picker.selectedIndex + 1) % picker.length);

/** The squares within the walls, as "x,y": those that the player could reach if there were no boxes. */
function floorOf(rows) {
  const top = rows.findIndex((row) => /[@+]/.test(row));
  const floor = new Set();
  const visit = (x, y) => {
    if ((rows[y]?.[x] ?? "#") === "#" || floor.has(`${x},${y}`)) return;
    floor.add(`${x},${y}`);
    for (const [dx, dy] of [
      [1, 0],
      [-1, 0],
      [0, 1],
      [0, -1],
    ])
      visit(x + dx, y + dy);
  };
  visit(rows[top].search(/[@+]/), top);
  return floor;
}

function drawBoard(text) {
  const rows = text.split("\n");
  const floor = floorOf(rows);
  const squares = rows.flatMap((row, y) =>
    [...row].map((character, x) => {
      const square = document.createElement("div");
      square.className = CLASSES[character] ?? "";
      square.classList.toggle("floor", floor.has(`${x},${y}`));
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
  const [moves, left, par] = [game.moves(), game.distance(), pars()[picker.selectedIndex]];
  if (left === undefined) return "Stuck: this can no longer be won. Undo or restart.";
  if (left > 0) return hinted ? `Go ${hinted.toLowerCase()}. You can win in ${left}.` : `Moves: ${moves}`;
  return `Solved in ${moves} moves. ${moves === par ? "That is the fewest!" : `It can be done in ${par}.`}`;
}

function draw(hinted) {
  const [won, stuck] = [game.distance() === 0, game.distance() === undefined];
  drawBoard(game.board());
  element("status").textContent = describe(hinted);
  element("status").classList.toggle("won", won);
  element("status").classList.toggle("stuck", stuck);
  element("hint").disabled = won || stuck;
  element("undo").disabled = element("restart").disabled = game.moves() === 0;
  element("undo").classList.toggle("suggested", stuck);
  element("next").classList.toggle("suggested", won);
  for (const arrow of arrows) arrow.classList.toggle("suggested", arrow.dataset.move === hinted);
}

function listenToKeys() {
  const actions = { h: hint, z: undo, backspace: undo, r: restart, n: next };
  for (const [move, letter] of Object.entries({ Up: "w", Left: "a", Down: "s", Right: "d" })) {
    actions[letter] = actions[`arrow${move.toLowerCase()}`] = () => step(move);
  }
  addEventListener("keydown", (event) => {
    const action = actions[event.key.toLowerCase()];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  });
}

function listenToSwipes() {
  const table = element("table");
  let from;
  table.addEventListener("pointerdown", (event) => {
    from = event;
    table.setPointerCapture(event.pointerId);
  });
  table.addEventListener("pointerup", (to) => {
    if (to.pointerId !== from?.pointerId) return;
    const [dx, dy] = [to.clientX - from.clientX, to.clientY - from.clientY];
    from = undefined;
    if (Math.hypot(dx, dy) < SWIPE_PIXELS) return;
    if (Math.abs(dx) > Math.abs(dy)) step(dx > 0 ? "Right" : "Left");
    else step(dy > 0 ? "Down" : "Up");
  });
}

await init().catch((error) => {
  element("status").textContent = `The game did not load: ${error.message}`;
  throw error;
});

pars().forEach((par, level) => picker.add(new Option(`Level ${level + 1}, par ${par}`)));
picker.addEventListener("change", restart);
for (const [id, action] of Object.entries({ hint, undo, restart, next })) element(id).addEventListener("click", action);
for (const arrow of arrows) arrow.addEventListener("click", () => step(arrow.dataset.move));
listenToKeys();
listenToSwipes();
start(0);
