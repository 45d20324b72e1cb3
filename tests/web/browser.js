// Starts the Chromium that is on PATH, or the one that CHROMIUM names, and runs the examples.

import { execFileSync, spawnSync } from "node:child_process";
import { join } from "node:path";
import { chromium } from "playwright-core";

const metadata = execFileSync("cargo", ["metadata", "--no-deps", "--format-version=1"], { cwd: import.meta.dirname });
export const TARGET_DIRECTORY = JSON.parse(metadata).target_directory;

export function launch() {
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** Runs an example, or the command `refal-solver`, that `.ci/web` has built. Gives its `status`, `stdout` and `stderr`. */
export function runExample(name, args) {
  const ran = spawnSync(join(TARGET_DIRECTORY, name === "refal-solver" ? "debug" : "debug/examples", name), args, {
    cwd: import.meta.dirname,
    encoding: "utf8",
    maxBuffer: Infinity,
  });
  if (ran.error) throw ran.error;
  return ran;
}
