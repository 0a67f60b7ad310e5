import { execSync } from "node:child_process";
import { chmodSync, existsSync, rmSync } from "node:fs";

const run = (command) => execSync(command, { stdio: ["ignore", 2, 2] });

try {
  rmSync("dist", { recursive: true, force: true });
  run("tsc");
  run("node scripts/bundle-ask.mjs");
  run("node scripts/bundle-scorer.mjs");
  chmodSync("dist/cli/main.js", 0o755);
  if (existsSync("web")) run("vite build web --logLevel warn");
} catch {
  process.exitCode = 1;
}
