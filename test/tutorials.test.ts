import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { catatqa, folderOf } from "./support.ts";

const folder = folderOf();
cpSync(new URL("../examples", import.meta.url), join(folder, "examples"), { recursive: true });
const page = readFileSync(new URL("../docs/tutorials.md", import.meta.url), "utf8");
const steps = [...page.matchAll(/```console\n(.+?)\n```/gs)]
  .flatMap(([, block]) => block.split(/^\$ catatqa /m).slice(1))
  .map((step) => step.trim().split("\n"));

test.each(steps)("catatqa %s", async (command, ...shown) => {
  const args = [...command.matchAll(/"([^"]*)"|\S+/g)].map(([word, quoted]) => quoted ?? word);
  const { status, stdout, stderr } = await catatqa(args, { cwd: folder, env: { CATATQA_CATALOG: "" } });
  expect(status, stderr).toBe(0);
  for (const line of shown) expect(stdout + stderr).toContain(line);
});

test("the tutorials end with a figure, a study and a report", () => {
  const read = (name: string) => readFileSync(join(folder, name), "utf8");
  expect(read("yield.svg")).toContain("Yield (%)");
  expect(read("study.html")).toContain("<svg");
  expect(read("report.html")).toContain("Gains over yes");
});
