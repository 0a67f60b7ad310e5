// Loaded before the command, it sends the process SIGKILL at its Nth change to the disk.
// Counting changes, not time, puts the points where a crash matters, and the same ones on every machine.
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { isMainThread } from "node:worker_threads";

const fatalStep = isMainThread ? Number(process.env.KILL_AT_STEP) : 0;
const { writeSync } = fs;
let steps = 0;

const die = () => process.kill(process.pid, "SIGKILL");

/** `tear` leaves half of a write behind, as a crash in the middle of one does. */
function count(owner, name, tear) {
  const original = owner[name];
  owner[name] = function (...args) {
    if (++steps === fatalStep) {
      tear?.(this, ...args);
      die();
    }
    return original.apply(this, args);
  };
}

function writeHalf(descriptor, data) {
  if (descriptor > 2 && (typeof data === "string" || data instanceof Uint8Array)) {
    writeSync(descriptor, data.slice(0, data.length >> 1));
  }
}

const handle = await fs.promises.open(new URL(import.meta.url));
const handles = Object.getPrototypeOf(handle);
await handle.close();

for (const name of ["rename", "rm", "unlink", "mkdir", "writeFile", "appendFile", "truncate"]) {
  count(fs.promises, name);
  count(fs, `${name}Sync`);
}
for (const name of ["write", "writeFile", "appendFile"]) count(handles, name, (file, data) => writeHalf(file.fd, data));
for (const name of ["write", "writeSync"]) count(fs, name, (_, descriptor, data) => writeHalf(descriptor, data));
syncBuiltinESMExports();

if (isMainThread) process.on("exit", () => writeSync(2, `steps ${steps}\n`));
