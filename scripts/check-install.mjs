// Installs the last commit as users would, from a tarball and from Git, and runs what they would run first.
import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";

const QUESTION = "What is the melting point of platinum?";
const ANSWER = [{ meltingPoint: 2041 }];
const PROGRAM = `import { ask, Catalog, type Reply } from "catatqa";

const catalog: Catalog = await Catalog.open("catatqa-demo/catalog");
const reply: Reply = await ask(catalog, ${JSON.stringify(QUESTION)});
// @ts-expect-error This would compile if the types had decayed to any.
reply.status satisfies number;
console.log(JSON.stringify(reply.answer));
await catalog.close();
`;

const run = async (cwd, program, ...args) =>
  (await promisify(execFile)(program, args, { cwd, maxBuffer: 2 ** 26 })).stdout;
const scratch = mkdtempSync(join(tmpdir(), "catatqa-install-"));

async function checkServe(folder) {
  const command = join(folder, "node_modules", ".bin", "catatqa");
  const args = ["serve", "--port", "0", "--json", "--catalog", "catatqa-demo/catalog"];
  const server = spawn(command, args, { cwd: folder, stdio: ["ignore", "pipe", "inherit"] });
  const ended = once(server, "exit");
  try {
    const [line] = await Promise.race([once(createInterface({ input: server.stdout }), "line"), ended]);
    const { url, token } = JSON.parse(line);
    const headers = { authorization: `Bearer ${token}` };
    const page = await (await fetch(url, { headers })).text();
    const script = /<script[^>]* src="([^"]+)"/.exec(page)?.[1];
    assert.match((await fetch(new URL(script, url), { headers })).headers.get("content-type"), /javascript/);
    const request = {
      method: "POST",
      headers: { ...headers, "content-type": "application/json" },
      body: JSON.stringify({ question: QUESTION }),
    };
    assert.deepEqual((await (await fetch(new URL("/api/ask", url), request)).json()).answer, ANSWER);
  } finally {
    server.kill();
    await ended;
  }
}

async function checkInstall(name, source) {
  const folder = join(scratch, `${name} mës données 表`);
  mkdirSync(folder);
  writeFileSync(join(folder, "package.json"), '{ "private": true, "type": "module" }');
  await run(folder, "npm", "install", "--no-audit", "--no-fund", "--prefer-offline", source);
  const { packages } = JSON.parse(readFileSync(join(folder, "package-lock.json"), "utf8"));
  const scripted = Object.keys(packages).filter((path) => packages[path].hasInstallScript);
  assert.deepEqual(scripted, [], "An install script could download something other than npm packages.");

  assert.match(await run(folder, "npx", "--no", "catatqa", "demo"), /2041[\s\S]*Try next/);
  await checkServe(folder);
  writeFileSync(join(folder, "program.ts"), PROGRAM);
  await run(
    folder,
    resolve("node_modules/.bin/tsc"),
    "--strict",
    "--module",
    "nodenext",
    "--target",
    "es2023",
    "program.ts",
  );
  assert.deepEqual(JSON.parse(await run(folder, process.execPath, "program.js")), ANSWER);
  console.log(`Installed from ${name}: demo, serve and a TypeScript program ran.`);
}

try {
  const clone = join(scratch, "clone");
  await run(".", "git", "clone", "--quiet", ".", clone);
  symlinkSync(resolve("node_modules"), join(clone, "node_modules"));
  const tarball = (await run(clone, "npm", "pack", "--silent")).trim().split("\n").at(-1);
  const results = await Promise.allSettled([
    checkInstall("a tarball", join(clone, tarball)),
    checkInstall("Git", `git+${pathToFileURL(clone)}`),
  ]);
  for (const { status, reason } of results) if (status === "rejected") throw reason;
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
