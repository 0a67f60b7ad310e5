import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { catalogOf, catatqa, folderOf } from "../../test/support.ts";

test("the demo runs the loop, gives the same again, and leaves a user's catalog alone", async () => {
  const [own, cwd] = [await catalogOf({ "mine.csv": "Metal,Yield\nPt,1\n" }), folderOf()];
  const place = { cwd, env: { CATATQA_CATALOG: own.folder } };
  const read = (...path: string[]) => readFileSync(join(...path), "utf8");
  const manifest = read(own.folder, "catalog.json");

  const first = await catatqa(["demo"], place);
  expect([first.status, first.stdout]).toEqual([
    0,
    expect.stringMatching(/not measurements[\s\S]*self-check[\s\S]*Try next/),
  ]);
  const questions = read(cwd, "catatqa-demo", "questions.jsonl");

  const { tables, records, summary, replies } = JSON.parse((await catatqa(["demo", "--json"], place)).stdout);
  expect(read(cwd, "catatqa-demo", "questions.jsonl")).toBe(questions);
  expect([tables.length, records.length, summary.complete]).toEqual([4, 96, true]);
  expect(replies.map(({ reply }) => reply.status)).toEqual([...Array(4).fill("answered"), "unanswerable"]);
  expect(replies[0].reply.answer).toEqual([{ meltingPoint: 2041 }]);
  expect([read(own.folder, "catalog.json"), readdirSync(cwd)]).toEqual([manifest, ["catatqa-demo"]]);

  const audit = await catatqa(["audit", "questions.jsonl", "--catalog", "catalog", "--json"], {
    cwd: join(cwd, "catatqa-demo"),
  });
  expect(JSON.parse(audit.stdout)).toMatchObject({ findings: [], recomputed: 96 });
});

test("the demo refuses a folder or a catalog that is a user's own", async () => {
  const [own, cwd] = [await catalogOf({ "elements.csv": "Metal,Yield\nPt,1\n" }), folderOf({ "notes.txt": "mine" })];
  const runs = await Promise.all([
    catatqa(["demo", "--out", cwd]),
    catatqa(["demo", "--catalog", own.folder], { cwd }),
  ]);
  expect(runs).toMatchObject(Array(2).fill({ status: 2, stderr: expect.stringContaining("of your own") }));
  expect([existsSync(join(cwd, "catatqa-demo")), own.refresh()]).toEqual([false, false]);
});

test("the demo's help gives its own default for --catalog, and a new catalog can be named", async () => {
  const cwd = folderOf();
  const { stdout } = await catatqa(["demo", "--help"]);
  expect(stdout).toMatch(/--catalog <folder> +a new catalog/);
  expect(stdout).not.toContain("CATATQA_CATALOG");
  expect((await catatqa(["demo", "--catalog", "named"], { cwd })).status).toBe(0);
  expect([existsSync(join(cwd, "named", "catalog.json")), existsSync(join(cwd, "catatqa-demo", "catalog"))]).toEqual([
    true,
    false,
  ]);
});
