// Runs the WebAssembly program that its argument names. A panic is a trap, which ends Node.js with an error.

import { readFileSync } from "node:fs";
import process from "node:process";

function write(start, length) {
  process.stdout.write(new Uint8Array(instance.exports.memory.buffer, start, length));
}

const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]), { host: { write } });
instance.exports.main();
