// Plays the pages that `graph --format html` and `check --format html` write, from files and with no network.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import { launch, runExample } from "./browser.js";

const directory = mkdtempSync(join(tmpdir(), "pages-"));
const browser = await launch();
after(async () => {
  await browser.close();
  rmSync(directory, { recursive: true });
});

/** A test of the page that a command writes. It fails too if the page reports an error or asks for anything. */
function pageTest(name, command, body, options = {}) {
  test(name, async () => {
    const [example, ...args] = command.split(" ");
    const file = join(directory, `${args[0]}.html`);
    writeFileSync(file, runExample(example, [...args, "--format", "html"]).stdout);
    const [page, url, troubles] = [await browser.newPage(options), pathToFileURL(file).href, []];
    page.on("pageerror", (error) => troubles.push(error.stack));
    page.on("console", (message) => troubles.push(message.text()));
    page.on("request", (request) => request.url() !== url && troubles.push(request.url()));
    await page.goto(url);
    const press = async (keys) => {
      for (const key of keys.split(" ")) await page.keyboard.press(key);
    };
    const says = async (selector, expected) => assert.equal(await page.textContent(selector), expected);
    const texts = (selector) => page.locator(selector).allTextContents();
    await body({ page, press, says, texts });
    await page.close();
    assert.deepEqual(troubles, []);
  });
}

pageTest("hints lead to the goal", "puzzles missionaries graph", async ({ page, press, says, texts }) => {
  await says("#summary", "16 states · 1 goal · 0 dead ends");
  await says("#status", "11 moves left");
  assert.deepEqual(await texts("#moves .outlook"), ["10 left", "10 left", "12 left"]);
  await page.click("#hint");
  await says("#advice", "Hint: CC.");
  await says(".move.suggested b", "CC");
  await press(Array(21).fill("h").join(" "));
  await says("#advice", "In 11 moves. No solution is better.");
  await says("#text", 'R () ("MMMCCC")');
  await press("u");
  await says("#status", "1 move left");
  await page.click("#restart");
  await says("#status", "11 moves left");
});

pageTest("fields are named and changes marked", "puzzles two_phase_commit graph", async ({ page, says, texts }) => {
  await page.click("#moves button:has-text('Prepare(1)')");
  assert.deepEqual(await texts("#state .name"), ["rms", "deciding", "heard", "sent"]);
  assert.deepEqual(await texts("#state .changed"), ["rms", "Prepared", "sent", "Ready 1"]);
  await says("#summary", "288 states · 0 deadlocks");
  assert.equal(await page.isVisible("#hint"), false);
});

pageTest("costs are counted", "puzzles bridge graph", async ({ press, says, texts }) => {
  await says("#status", "Cost of 17 left");
  await press("h h");
  await says("#status", "Cost of 15 left");
  assert.deepEqual(await texts("#state del"), ["1", "2"]);
});

pageTest("a pack is played on its boards", "puzzles sokoban graph", async ({ page, press, says }) => {
  const board = () => page.getAttribute("#state svg", "aria-label");
  await press("ArrowLeft ArrowRight");
  assert.equal(await board(), "#######\n#     #\n# @$ .#\n#     #\n#######");
  await page.click("#state [data-place='2,1']");
  await press("ArrowRight ArrowDown ArrowLeft");
  await says("#status", "Stuck");
  await says("#advice", "No goal can be reached from here. Undo 2 moves.");
  await press("b");
  assert.equal(await board(), "#######\n#  @  #\n#  $ .#\n#     #\n#######");
  await page.selectOption("#level", { index: 2 });
  await says("#status", "22 moves left");
  await press("[ [");
  await says("#status", "3 moves left");
});

pageTest("the keyboard alone reaches everything", "puzzles missionaries graph", async ({ page, press, says }) => {
  const focused = () => page.evaluate(() => document.activeElement.closest("[id]").id);
  await press("Tab Tab Tab Tab Enter");
  await says("#status", "10 moves left");
  assert.equal(await focused(), "moves");
  await press("Tab Tab");
  assert.equal(await focused(), "map");
  await press("ArrowRight ArrowRight");
  await says("#caption", "1 state at depth 3 and distance 8.");
  await press("Enter");
  await says("#advice", "3 moves made.");
});

pageTest("the map leads to dead ends", "puzzles pegs graph", async ({ page, says }) => {
  await says("#summary", "3,016 states · 4 goals · 2,247 dead ends");
  await page.locator("#map .dot.dead").first().click();
  await says("#status", "Stuck");
  await page.locator("#map .dot.goal").last().click({ force: true });
  await says("#advice", "In 13 moves. No solution is better.");
});

pageTest("a cut graph says what it lacks", "puzzles sliding graph --limit 32", async ({ page, press, says, texts }) => {
  assert.match(await page.textContent("#omitted"), /holds 32 of 181,440 states/);
  assert.deepEqual(await texts("#moves .outlook"), ["30 left", "left out", "left out"]);
  await press("ArrowLeft");
  await says("#status", "31 moves left");
  await page.click("#state .grid [data-move]:text('5')");
  await says("#text", "(8 6 7 2 0 4 3 5 1)");
});

pageTest("a large graph has a small map", "puzzles sliding graph", async ({ page, press, says }) => {
  await says("#summary", "181,440 states · 1 goal · 0 dead ends");
  assert.equal(await page.isVisible("#omitted"), false);
  assert.ok((await page.locator("#map *").count()) < 1000);
  await press("h h");
  await says("#status", "30 moves left");
});

pageTest("a trace goes round its loop", "pages spin_lock check", async ({ page, press, says, texts }) => {
  assert.match(await page.textContent("#notes"), /Whoever waits gets the lock/);
  assert.deepEqual(await texts("#steps .step.loop"), ["2Ask(1)", "3Enter(1)", "4Leave(1)"]);
  assert.equal(await page.locator("#map .arc.loop").count(), 3);
  await says("#advice", "A loop of 3 steps repeats for ever.");
  await press("n n n n");
  await says("#status", "Step 2 of 4");
  await page.click("#moves button:has-text('Enter(0)')");
  await says("#advice", "Off the trace: undo to return to it.");
  await press("u n");
  await says("#status", "Step 3 of 4");
});

for (const puzzle of ["markup", "shown"]) {
  pageTest(`text stays text in ${puzzle}`, `pages ${puzzle} graph`, async ({ page, press, texts }) => {
    const drawn = async () => (await texts("#state .atom, #state text")).join("").replaceAll(" ", "");
    assert.equal(await drawn(), "</script><imgsrc=xonerror=alert(1)>");
    assert.deepEqual(await texts("#moves b"), ["Next", "Write('&')", `Write('"')`]);
    await press("h h h h");
    assert.equal(await drawn(), "/*data*/&amp;");
    assert.equal(await page.locator("img").count(), 0);
  });
}

for (const command of ["puzzles sokoban graph --level 5", "pages spin_lock check", "pages markup graph"]) {
  const fits = async ({ page }) => {
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
    assert.equal(await page.evaluate(() => getComputedStyle(document.body).backgroundColor), "rgb(20, 22, 26)");
  };
  pageTest(`${command} fits a dark phone`, command, fits, {
    viewport: { width: 320, height: 600 },
    colorScheme: "dark",
  });
}
