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

const pages = new Map();
function pageOf(command) {
  const [example, ...args] = command.split(" ");
  if (!pages.has(command)) {
    const { stdout, stderr } = runExample(example, [...args, "--format", "html"]);
    assert.ok(stdout, stderr);
    pages.set(command, stdout);
  }
  return pages.get(command);
}

function withData(page, edit) {
  return page.replace(/(?<=id="data">)[^<]*/, (text) => {
    const data = JSON.parse(text);
    edit(data);
    return JSON.stringify(data);
  });
}

const PHONE = { viewport: { width: 390, height: 664 }, hasTouch: true, isMobile: true };
const clicks = (module) => `refal-solver graph puzzles/clicks.puzzle --module ${module}`;
const checks = (module) => `refal-solver check puzzles/checks.puzzle --module ${module}`;

/** A test of the page that a command writes. It fails too if the page reports an error or asks for anything. */
function pageTest(name, command, body, options = {}) {
  test(name, async () => {
    const file = join(directory, "page.html");
    const write = (command, edit) => writeFileSync(file, edit ? withData(pageOf(command), edit) : pageOf(command));
    write(command);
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
    const click = async (places) => {
      for (const place of places.split(" ")) await page.click(`#state [data-place='${place}']`);
    };
    const places = (selector) => page.$$eval(`#state ${selector}`, (all) => all.map((it) => it.dataset.place));
    const isInView = (selector) =>
      page.$eval(selector, (element) => {
        const { x, y, height } = element.getBoundingClientRect();
        return [y + 2, y + height - 2].every((at) => element.contains(document.elementFromPoint(x + 12, at)));
      });
    await body({ page, press, says, texts, click, places, isInView, write });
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
  await says("#advice", "No goal can be reached from here, if Estimate is right. Undo 2 moves.");
  await press("b");
  assert.equal(await board(), "#######\n#  @  #\n#  $ .#\n#     #\n#######");
  await page.selectOption("#level", { index: 2 });
  await says("#status", "22 moves left");
  await press("[ [");
  assert.equal(await board(), "#######\n#  @  #\n#  $ .#\n#     #\n#######");
});

pageTest("the keyboard alone reaches everything", "puzzles missionaries graph", async ({ page, press, says }) => {
  const focused = () => page.evaluate(() => document.activeElement.closest("[id]").id);
  await press("Tab Tab Tab Tab Tab Enter");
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
  await page.click("#state .grid .offered:text('5')");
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
  assert.match(await page.textContent("#notes"), /It fails for s\.p = 0/);
  assert.equal(await page.locator("#map .arc.loop").count(), 3);
  await says("#advice", "A loop of 3 steps begins here, and repeats for ever.");
  await press("n n n n");
  await says("#status", "Step 2 of 4");
  await page.click("#moves button:has-text('Enter(0)')");
  await says("#advice", "Off the trace: undo to return to it.");
  await press("u n");
  await says("#status", "Step 3 of 4");
});

pageTest("a click presses a light", "puzzles lights_out graph", async ({ page, press, places, click, texts }) => {
  const left = async () => parseInt(await page.textContent("#status"));
  const before = await left();
  await press("h");
  const [place] = await places(".suggested");
  await click(place);
  assert.equal(await left(), before - 1);
  await click("1,0");
  assert.equal((await texts("#steps .step")).at(-1), "2Press(1)");
});

pageTest("a click places a queen", "puzzles queens graph", async ({ says, click, places }) => {
  await click("3,0 3,1 5,5");
  await says("#text", "{3}");
  assert.deepEqual(await places(".offered"), ["0,1", "1,1", "5,1", "6,1", "7,1"]);
});

pageTest("a click leaps", "puzzles knight graph", async ({ says, click, texts }) => {
  assert.deepEqual(await texts("#key > span"), ["Nknight", "Fflag"]);
  await click("1,5");
  await says("#text", "41 7");
});

pageTest("a triangle has no other squares", "puzzles pegs graph", async ({ click, places, texts }) => {
  assert.equal((await places("[data-place]")).length, 15);
  await click("0,2 2,2");
  assert.deepEqual(await texts("#steps .step"), ["start", "1Jump(10 North)", "2Jump(12 West)"]);
});

pageTest("a second click says where to", clicks("solitaire"), async ({ press, says, click, places, texts }) => {
  await click("0,0");
  assert.deepEqual([await places(".picked"), await places(".target")], [["0,0"], ["2,0", "0,2"]]);
  await press("Escape");
  assert.deepEqual(await places(".picked"), []);
  await click("0,0 0,2");
  await says("#text", "{1 8} 1");
  assert.deepEqual(await texts("#key > span"), ["pegs", "jumps1"]);
});

pageTest("moves with the same cells are told apart", clicks("stones"), async ({ page, says, click, texts }) => {
  await click("1,0 0,0");
  await says("#text", "{0 0}");
  assert.deepEqual(await texts("#state text"), ["2"]);
  await click("0,0");
  assert.deepEqual(await texts("#key button"), ["Carry(0 1)", "Carry(0 2)", "Take(0)"]);
  await page.click("#key button:text('Take(0)')");
  await says("#text", "{0}");
});

for (const [module, offered, clicked, moves] of [
  ["lamps", "1,1 2,1 1,2 2,2", "1,1 2,2", "1Flip(0) 2Flip(6)"],
  ["lamps.upside", "0,0 1,0 0,1 1,1", "0,1 1,0", "1Flip(0) 2Flip(6)"],
  ["lamps.wide", "0,0 1,0 2,0 3,0 0,1 1,1 2,1 3,1", "1,0 2,1", "1Flip(0) 2Flip(6)"],
  ["lamps.tally", "", "0,0 1,0 2,0", ""],
  ["row", "1,0 2,0 3,0 4,0", "0,0 2,0", "1Flip(1)"],
  ["jumps", "0,2 1,2 0,3", "1,2 1,4", "1Jump(7 Up)"],
]) {
  const acts = async ({ click, places, texts }) => {
    assert.equal((await places(".offered")).join(" "), offered);
    await click(clicked);
    assert.equal((await texts("#steps .step")).slice(1).join(" "), moves);
  };
  const command = `refal-solver graph puzzles/shows.puzzle --module ${module}`;
  pageTest(`a click finds the cell that ${module} draws there`, command, acts);
}

pageTest("a pile of layers has one character", clicks("meadow"), async ({ click, texts }) => {
  assert.deepEqual(await texts("#state text"), ["@", "F", "P", "s"]);
  assert.deepEqual((await texts("#key > span")).slice(-2), ["Fgrass + fog", "Pplate + ice"]);
  await click("1,0");
  assert.deepEqual(await texts("#state text"), ["@", "P", "s"]);
});

pageTest("arrows play the first name with a direction", clicks("bomber"), async ({ press, texts }) => {
  await press("ArrowRight ArrowRight");
  assert.deepEqual(await texts("#moves kbd"), ["←", "3"]);
  await press("3 ArrowRight");
  assert.deepEqual(await texts("#steps .step"), ["start", "1Go(Right)", "2Bomb(Right)", "3Go(Right)"]);
});

pageTest("the goal's dot is the goal", "puzzles hanoi graph", async ({ page, press, says }) => {
  for (const width of [1280, 700, 390]) {
    await page.setViewportSize({ width, height: 800 });
    await page.waitForFunction(
      () => document.querySelector("#map svg").clientWidth === document.querySelector("#map").clientWidth,
    );
    await page.locator("#map .goal").last().click({ force: true });
    await says("#advice", "In 63 moves. No solution is better.");
    await press("r");
  }
});

pageTest("the map plays the cheapest way", "puzzles bridge graph", async ({ page, says }) => {
  for (const move of ["Pair(1 10)", "Solo(1)", "Pair(1 5)", "Solo(1)", "Pair(1 2)"]) {
    await page.click(`#moves button:has-text('${move}')`);
  }
  await says("#advice", "In 5 moves, at a cost of 19. The best is 17.");
  await page.click("#map .best", { force: true });
  await says("#advice", "In 5 moves, at a cost of 17. No solution is better.");
  await page.click("#undo");
  await says("#advice", "In 5 moves, at a cost of 19. The best is 17.");
});

pageTest("a picker that was opened leaves the arrows", "puzzles sokoban graph", async ({ page, press, says }) => {
  await page.click("#level");
  await press("Escape ArrowDown");
  await says("#advice", "1 move made.");
  await page.focus("#level");
  await press("Space Escape ArrowRight");
  await says("#advice", "2 moves made.");
  await page.focus("#level");
  await press("ArrowDown");
  assert.match(await page.inputValue("#level"), /^2\. Round the corner/);
});

pageTest("no move is lost", "puzzles missionaries graph", async ({ page, press, says, texts }) => {
  await press("h h h h ] [");
  const moves = await texts("#steps .step");
  assert.equal(moves.length, 3);
  for (const lose of [() => page.click("#map .best", { force: true }), () => press("r")]) {
    await lose();
    await page.reload();
    assert.notEqual(await page.textContent("#advice"), "2 moves made.");
    await press("u");
    await says("#advice", "2 moves made.");
    assert.deepEqual(await texts("#steps .step"), moves);
  }
  await press("u");
  await page.getByRole("button", { name: "Redo" }).click();
  await says("#advice", "2 moves made.");
});

pageTest("a reload keeps the game", "puzzles sokoban graph", async ({ page, press, says, texts, write }) => {
  await press("ArrowRight ArrowRight ArrowRight ] ArrowLeft ArrowDown");
  await page.reload();
  await says("#advice", "2 moves made.");
  assert.match(await page.inputValue("#level"), /^2\. Round the corner/);
  assert.equal((await texts("#level option"))[0], "✓ 1. First push (3 moves)");

  // The levels have changed places, and each has another wall.
  const pack = join(directory, "edited.xsb");
  writeFileSync(
    pack,
    "; First push\n#######\n#@$  .#\n##$. ##\n#######\n\n; New\n#####\n#@$.#\n#####\n\n" +
      "; Round the corner\n######\n#.$ @#\n######\n",
  );
  write(`puzzles sokoban graph --board ${pack}`);
  await page.reload();
  assert.match(await page.inputValue("#level"), /^3\. Round the corner/);
  await says("#advice", "1 move made.");
  assert.doesNotMatch((await texts("#level option"))[0], /✓/);
});

for (const titles of ["ABCD", "TTTT", ""]) {
  const isFound = async ({ page, press, says, texts, write }) => {
    const edit = async (boards, names = titles) => {
      const level = (board, at) => `${names[at] ? `; ${names[at]}\n` : ""}${board}\n`;
      const pack = join(mkdtempSync(join(directory, "pack-")), "levels.txt");
      writeFileSync(pack, boards.map(level).join("\n"));
      write(`refal-solver graph puzzles/checks.puzzle --module corridor --board ${pack}`);
      await page.reload();
    };
    const shows = async (marks, place, advice) => {
      assert.equal((await texts("#level option")).map((text) => (text[0] === "✓" ? "✓" : "-")).join(""), marks);
      assert.equal(await page.$eval("#level", (picker) => picker.selectedIndex), place);
      await says("#advice", advice);
    };
    await edit(["@E", "@...E"]);
    await press("ArrowRight ] ArrowRight ArrowRight");
    await edit(["@E", "@...E"], "XY");
    await shows("✓-", 1, "2 moves made.");
    await edit(["@..E", "@E", "@...E"]);
    await shows("-✓-", 2, "2 moves made.");
    await edit(["@..E", "@E", ".@..E"]);
    await shows("-✓-", 2, "2 moves made.");
    await edit(["@..E"]);
    await shows("-", 0, "At the start.");
    await edit(["@..E", "@.E", "@E"], titles && "AZW");
    await shows("--✓", 0, "At the start.");
  };
  pageTest(`edited levels keep their games, titled "${titles}"`, "puzzles hanoi graph", isFound);
}

pageTest("the puzzle's words are shown", "puzzles dungeon graph", async ({ texts }) => {
  assert.deepEqual(await texts("#about p"), [
    "Reach the exit. Each door uses up a key.",
    "Goal  if state.hero == state.exit",
  ]);
  assert.deepEqual((await texts("#key > span")).sort(), ["@hero", "Ddoors", "Eexit", "held0", "kkeys", "walls"]);
});

pageTest("the puzzle's words stay text", clicks("markup"), async ({ page, texts }) => {
  assert.deepEqual(await texts("#about p"), [
    "<img src=x onerror=alert(1)> and </script>.",
    "Goal <b>There</b>. if 0 < state.man",
  ]);
  assert.deepEqual([await texts("#state text"), await page.locator("img").count()], [["<"], 0]);
});

for (const puzzle of ["hanoi", "pegs", "two_phase_commit"]) {
  const staysPut = async ({ page, isInView }) => {
    await page.$eval("#map", (map) => map.scrollIntoView({ block: "end" }));
    const box = await page.locator("#map").boundingBox();
    const seen = new Set();
    for (const share of [0, 0.9, 0.3, 0.6, 0.1]) {
      const dots = page.locator("#map .dot");
      const dot = await dots.nth(Math.floor(share * (await dots.count()))).boundingBox();
      await page.touchscreen.tap(dot.x + dot.width / 2, dot.y + dot.height / 2);
      assert.ok(Math.abs((await page.locator("#map").boundingBox()).y - box.y) <= 1);
      seen.add(await page.textContent("#text"));
    }
    assert.ok(seen.size > 3);
    assert.ok(await isInView("#key:not(:empty), #controls"));
  };
  pageTest(`the map of ${puzzle} stays put on a phone`, `puzzles ${puzzle} graph`, staysPut, PHONE);
}

for (const [screen, options] of Object.entries({ laptop: {}, phone: PHONE })) {
  const follows = async ({ page, press, says, texts, isInView, write }) => {
    const showsStep = async () => {
      for (const part of ["#status", "#next", "#steps [aria-current]"]) assert.ok(await isInView(part), part);
    };
    await says("#status", "Step 250 of 400");
    assert.ok(await isInView("#steps .loop .repeat"));
    assert.deepEqual(await texts("#steps .cut"), ["… 179 earlier steps", "… 40 later steps"]);
    for (let presses = 0; presses < 15; presses++) {
      await press("n");
      await showsStep();
    }
    assert.ok(await isInView("#loop"));
    await page.getByRole("button", { name: "The loop begins after step 250" }).click();
    await says("#status", "Step 250 of 400");

    write(checks("counter.stopped"));
    await page.reload();
    await says("#status", "Step 50 of 50");
    await showsStep();
    // The check looks past the first failure, so it refutes the inherited claim and proves the last.
    assert.equal(await page.locator("#failures button").count(), 2);
    assert.ok(await page.isHidden("#unchecked"));
  };
  pageTest(`a long trace is in view on a ${screen}`, checks("counter"), follows, options);
}

const isReadable = async ({ page, says, isInView, write }) => {
  assert.ok((await page.locator("#state [data-place='0,0']").boundingBox()).height > 20);
  assert.ok((await isInView("#state")) && (await isInView("#next")));

  write(checks("tall.short"));
  await page.reload();
  assert.ok(await isInView("#state .name:text('log')"));

  write(checks("tall"));
  await page.reload();
  assert.ok(await isInView("#next"));
  await page.$eval("#steps", (pane) => pane.scrollIntoView());
  await says("#steps [aria-current]", "3Tick");
  assert.ok(await isInView("#steps [aria-current]"));
};
pageTest("a trace's states can be read on a phone", checks("hall"), isReadable, PHONE);

for (const command of ["puzzles sokoban graph --level 5", "puzzles queens graph", checks("hall")]) {
  const fits = async ({ isInView }) => {
    for (const part of ["#status", "#state", "#undo"]) assert.ok(await isInView(part), part);
  };
  pageTest(`${command} fits a phone held sideways`, command, fits, { ...PHONE, viewport: { width: 664, height: 340 } });
}

pageTest("each false claim is named and played", checks("corridor"), async ({ page, press, says, texts }) => {
  assert.deepEqual(await texts("#failures button"), [
    "assert level 1 => states == 7 level 1. Short",
    'assert level 2 => never {man: 3} level 2. <i>Long</i> & "far"',
  ]);
  await says("#status", "Step 2 of 2");
  await press("u ArrowLeft ArrowLeft");
  await says("#advice", "Off the trace: undo to return to it.");
  await page.getByRole("button", { name: "To the trace" }).click();
  await says("#status", "Step 1 of 2");
  await page.click("#failures button");
  assert.match(await page.textContent("#headline"), /states/);
  await press("ArrowRight ArrowRight");
  await says("#status", "Solved");
});

pageTest("a fault beside a trace is told", checks("overflow"), async ({ page }) => {
  assert.match(await page.textContent("#advice"), /^The rules go wrong here: /);
  assert.doesNotMatch(await page.textContent("#summary"), /1 deadlock/);
  assert.match(await page.textContent("#unchecked"), /assert eventually 1;/);
});

pageTest("what rests on an estimate says so", "puzzles sokoban graph", async ({ page, press, says }) => {
  assert.match(await page.textContent("#omitted"), /rest on Estimate/);
  await press("ArrowRight ArrowRight ArrowRight");
  await says("#advice", "In 3 moves. No solution is better, if Estimate is right.");
});

pageTest("a solution that may not be the best says so", "puzzles missionaries graph", async (tools) => {
  const { page, press, says, texts, write } = tools;
  // To spend a search's budget takes minutes, so the data is edited: only one solution is known, and not as the best.
  write("puzzles missionaries graph", (data) => {
    data.unproved = [...data.hints.keys()].filter((state) => state < 11);
    data.distances = data.distances.map((distance, state) => (state <= 11 ? distance : null));
    data.hints = data.hints.map((hint, state) => (state <= 11 ? hint : null));
  });
  await page.reload();
  assert.match(await page.textContent("#omitted"), /may not be the best/);
  await says("#status", "At most 11 moves left");
  assert.ok((await texts("#legend li")).includes("a solution"));
  await page.click("#moves b:text-is('MC')");
  await says("#status", "Distance not known");
  await press("h");
  assert.match(await page.textContent("#advice"), /towards a solution that is known/);
  await press(Array(23).fill("h").join(" "));
  await says("#advice", "In 11 moves. There may be a better solution.");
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
