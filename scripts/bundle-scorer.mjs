// Makes the fair scorer one file that needs only Node, since every dataset folder carries a copy of it.
import { resolve } from "node:path";
import { build } from "rolldown";
import { licencesOf } from "./licences.mjs";

const SCORER = resolve("dist/evaluate/fair/score-lines.js");

await build({
  input: SCORER,
  platform: "node",
  plugins: [{ name: "packages", transform: (code) => code.replaceAll('requirePackage("', 'require("') }],
  output: {
    file: SCORER,
    format: "esm",
    comments: false,
    postBanner: ({ moduleIds }) =>
      `/* The scorer of catatqa (Apache-2.0), which includes:\n\n${licencesOf(moduleIds)}*/`,
  },
});
