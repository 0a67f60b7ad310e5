// Stores what this version writes and offers in test/fixtures/released/VERSION, for later versions to keep working.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { VERSION } from "../dist/support/version.js";
import { documented, publicNames } from "../test/compatibility/interface.mjs";

const TABLE = `Synthetic data
Sample,Formula,Support,Made,Temp. (°C),Yield (%),Leached (ppm)
007,TiO2,MgO,2024-01-05,700,12.5,<0.1
008,ZnO,SiO2,2024-02-11,800,18 ± 1,3
009,CeO2,SiO2,2024-03-20,750,9,5
010,ZrO2,MgO,2024-04-02,850,21,n.d.
011,SnO2,SiO2,2024-05-17,650,n.d.,2
012,NiO,MgO,2024-06-30,900,4.5,8
`;

const folder = resolve("test/fixtures/released", VERSION);
if (existsSync(folder)) throw new Error(`${folder} exists, and a release's files are never rewritten`);
mkdirSync(folder, { recursive: true });
const write = (name, text) => writeFileSync(join(folder, name), text);
const catatqa = (...args) =>
  execFileSync(process.execPath, [resolve("dist/cli/main.js"), ...args, "--catalog", "catalog"], { cwd: folder });

write("runs.csv", TABLE);
catatqa("add", "runs.csv");
catatqa("annotate", "runs", "--column", "Yield (%)", "--alias", "productivity");
catatqa("annotate", "runs", "--out", "annotations.yaml");
catatqa("export", "--out", "parameters.json");
catatqa("templates", "draft", "--file", "templates.yaml");
catatqa("generate", "--out", "questions.jsonl", "--templates", "templates.yaml", "--per-type", "2", "--no-dataset");
catatqa("eval", "questions.jsonl", "--out", "run");
// The reply's SQL names a file by its whole path, which is this machine's alone.
write("reply.json", String(catatqa("ask", "mean productivity on SiO2", "--json")).replaceAll(`${folder}/`, ""));
write("tables.json", catatqa("tables", "runs", "--json"));
write("templates.json", catatqa("templates", "--file", "templates.yaml", "--json"));
write("scores.json", catatqa("rescore", "run", "--json"));
write("names.txt", `${documented(await publicNames(), ".").join("\n")}\n`);
for (const leftover of ["catalog/lock", "catalog/staging", "run/lock", "lock"])
  rmSync(join(folder, leftover), { recursive: true, force: true });
