// Puts the `ask` command and what it imports in one file, since loading hundreds of modules took longer than answering.
// The other files of dist/ stay as they are, and the command works unbundled too, as after a bare `tsc`.

import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, isAbsolute, relative, resolve } from "node:path";
import { build } from "rolldown";
import { licencesOf } from "./licences.mjs";

const COMMAND = resolve("dist/cli/commands/ask.js");
const LICENCES = resolve("dist/cli/licences.txt");
const require = createRequire(import.meta.url);
// It derives its short list from a long table of isotopes, so its result is bundled in its place.
const ELEMENTS = require.resolve("chemical-elements/lib/src/elements.js");
const BINDINGS = "@duckdb/node-bindings";
// The native library is a dependency of DuckDB's API, and some package managers let only that package find it.
const LOAD_BINDINGS = `module.exports = require("node:module")
  .createRequire(require("node:module").createRequire(import.meta.url).resolve("@duckdb/node-api"))("${BINDINGS}");`;

const isOwn = (path) => !relative(resolve("dist"), path).startsWith("..");
const fromCommand = (path) => `./${relative(dirname(COMMAND), path).replaceAll("\\", "/")}`;
/** A second copy of an error class would fail `instanceof` in the rest of the program. */
const definesError = (path) => /^export class \w+ extends \w*Error\b/m.test(readFileSync(path, "utf8"));

const ownModules = {
  name: "own-modules",
  resolveId(source, importer, { kind }) {
    if (source === BINDINGS) return `\0${BINDINGS}`;
    if (!importer || !source.startsWith(".") || !isOwn(importer)) return null;
    const path = resolve(dirname(importer), source);
    return kind === "dynamic-import" || definesError(path) ? { id: fromCommand(path), external: true } : null;
  },
  load(id) {
    if (id === ELEMENTS) return `module.exports = ${JSON.stringify(require(id))};`;
    return id === `\0${BINDINGS}` ? LOAD_BINDINGS : null;
  },
  transform(code, id) {
    if (!isAbsolute(id) || !isOwn(id)) return null;
    // A module finds its assets from the place of its own file.
    const ownUrl = `new URL(${JSON.stringify(fromCommand(id))}, import.meta.url).href`;
    return code.replaceAll('requirePackage("', 'require("').replaceAll("import.meta.url", ownUrl);
  },
};

const { output } = await build({
  input: COMMAND,
  platform: "node",
  external: ["commander"],
  makeAbsoluteExternalsRelative: false,
  plugins: [ownModules],
  output: { file: COMMAND, format: "esm", comments: false },
});
writeFileSync(LICENCES, licencesOf(output[0].moduleIds));
