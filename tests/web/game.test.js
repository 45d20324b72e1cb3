// Plays examples/web, built and served by its documented command, with the Rust that `.ci/install` provides.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, before, test } from "node:test";
import { launch } from "./browser.js";

const ROOT = join(import.meta.dirname, "../..");
const FIRST_LEVEL = ["#######", "#     #", "#@ $ .#", "#     #", "#######"];

let server, address, browser;

before(async () => {
  const command = ["cargo", "run", "--quiet", "--manifest-path", "examples/web/Cargo.toml", "--", "0"];
  server = spawn(join(ROOT, ".ci/oldest"), command, { cwd: ROOT, stdio: ["ignore", "pipe", "inherit"] });
  for await (const line of createInterface(server.stdout)) {
    address = line.match(/http:\S+$/)[0];
    break;
  }
  assert.ok(address, "the game was not served");
  browser = await launch();
});

after(async () => {
  server.kill();
  await browser?.close();
});

/** A test on a fresh page, which fails on any error in that page. */
function playing(name, options, body) {
  test(name, async () => {
    const page = await browser.newPage(options);
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    await page.goto(address);
    await page.locator(".player").waitFor();
    await body(page);
    assert.deepEqual(errors, []);
    await page.close();
  });
}

const rows = async (page) => (await page.locator("#board").getAttribute("aria-label")).split("\n");
const status = (page) => page.getByRole("status").textContent();
const button = (page, name) => page.getByRole("button", { name, exact: true });

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

playing("the hints win a level in its par", {}, async (page) => {
  await page.getByLabel("Level").selectOption("3. Pillar, par 22");
  for (let left = 22; left > 0; left--) {
    await press(page, "h");
    const move = await page.locator(".pad .suggested").getAttribute("aria-label");
    assert.equal(await status(page), `Go ${move.toLowerCase()}. You can win in ${left}.`);
    await press(page, `Arrow${move}`);
  }
  assert.equal(await status(page), "Solved in 22 moves. That is the fewest!");
  assert.equal(await page.locator(".box.target").count(), 2);

  await press(page, "w", "a", "s", "d");
  assert.equal(await status(page), "Solved in 22 moves. That is the fewest!");
  await button(page, "Next").click();
  assert.match(await page.getByLabel("Level").inputValue(), /^4\. In the way,/);
  assert.equal(await status(page), "Moves: 0");
});

playing("a box against the wall is stuck until that push is undone", {}, async (page) => {
  await press(page, "ArrowLeft");
  assert.deepEqual([await rows(page), await status(page)], [FIRST_LEVEL, "Moves: 0"]);

  await press(page, "s", "d", "d", "w");
  assert.match(await status(page), /^Stuck/);
  assert.ok(await button(page, "Hint").isDisabled());

  await press(page, "z");
  assert.deepEqual((await rows(page)).slice(2, 4), ["#  $ .#", "#  @  #"]);
  assert.equal(await status(page), "Moves: 3");
  await press(page, "r");
  assert.deepEqual(await rows(page), FIRST_LEVEL);
  await press(page, "z");
  assert.equal(await status(page), "Moves: 3");
});

const level = (page) => page.getByLabel("Level").inputValue();

playing("undo comes back from the next level, and a reload keeps everything", {}, async (page) => {
  await press(page, "d", "d");
  await button(page, "Next").click();
  await button(page, "Undo").click();
  assert.deepEqual([await level(page), await status(page)], ["1. First push, par 3", "Moves: 2"]);

  await press(page, "d", "r", "n", "a");
  await page.reload();
  await page.locator(".player").waitFor();
  assert.match(await level(page), /^2\. Round the corner/);
  assert.equal(await status(page), "Moves: 1");
  assert.equal(await page.locator("option").first().textContent(), "✓ 1. First push, par 3");
});

playing("a save from before a level was edited is played as far as it is legal", {}, async (page) => {
  await page.evaluate(() => {
    localStorage.setItem('sokoban moves "First push"', "Up Up Right");
    localStorage.setItem('sokoban win "First push"', "Right Right");
  });
  await page.reload();
  await page.locator(".player").waitFor();
  assert.deepEqual([await level(page), await status(page)], ["1. First push, par 3", "Moves: 1"]);
  await press(page, "h");
  assert.equal(await status(page), "Go down. You can win in 4.");
});

playing("the picker takes the arrows until it is opened", {}, async (page) => {
  await press(page, "Tab", "ArrowDown");
  assert.match(await level(page), /^2\./);
  await page.getByLabel("Level").click();
  await press(page, "Escape", "ArrowDown");
  assert.match(await level(page), /^2\./);
  assert.equal(await status(page), "Moves: 1");
});

playing("the last level ends", {}, async (page) => {
  await page.getByLabel("Level").selectOption({ index: 5 });
  for (let left = 21; left > 0; left--) {
    await press(page, "h");
    await press(page, `Arrow${await page.locator(".pad .suggested").getAttribute("aria-label")}`);
  }
  await press(page, "n");
  assert.equal(await status(page), "Solved in 21 moves. That is the fewest! That was the last level.");
  assert.ok(await button(page, "Next").isDisabled());
});

for (const viewport of [
  { width: 568, height: 280 },
  { width: 844, height: 390 },
  { width: 360, height: 560 },
]) {
  playing(
    `a phone ${viewport.width} wide shows it all, and a tap moves`,
    { viewport, hasTouch: true, isMobile: true },
    async (page) => {
      for (const part of await page.locator("button, select, #board, #status").all()) {
        const { x, y, width, height } = await part.boundingBox();
        assert.ok(x >= 0 && y >= 0 && x + width <= viewport.width && y + height <= viewport.height);
      }
      for (const square of ["2,2", "3,2", "5,3"]) await page.tap(`[data-square="${square}"]`);
      assert.deepEqual((await rows(page)).slice(2, 4), ["#   $.#", "#    @#"]);
    },
  );
}

const phone = { viewport: { width: 320, height: 640 }, hasTouch: true, isMobile: true };

playing("a phone plays by taps and swipes", phone, async (page) => {
  await button(page, "Up").tap();
  await button(page, "Down").tap();

  const { x, y } = await page.locator(".player").boundingBox();
  const session = await page.context().newCDPSession(page);
  for (let swipes = 0; swipes < 3; swipes++) {
    await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x, y }] });
    await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [{ x: x + 80, y: y + 10 }] });
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  }
  await page.locator("#status.won").waitFor();
  assert.equal(await status(page), "Solved in 5 moves. It can be done in 3.");
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), phone.viewport.width);
});

playing("the colours follow the system's", { colorScheme: "light" }, async (page) => {
  const red = () => page.evaluate(() => Number(getComputedStyle(document.body).backgroundColor.match(/\d+/)[0]));
  assert.ok((await red()) > 200);
  await page.emulateMedia({ colorScheme: "dark" });
  assert.ok((await red()) < 50);
});
