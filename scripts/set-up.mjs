// Lets `npm start` and `npm test` work in a fresh clone: installs if the lock file is newer, then builds.
import { execSync } from "node:child_process";
import { statSync } from "node:fs";

const changed = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const run = (command) => execSync(command, { stdio: ["ignore", 2, 2] });

try {
  if (changed("node_modules/.package-lock.json") < changed("package-lock.json")) {
    run("npm ci --include=dev --ignore-scripts --no-audit --no-fund");
  }
  run("npm run --silent build");
} catch {
  process.exitCode = 1;
}
