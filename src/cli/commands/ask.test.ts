import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { startModelServer } from "../../../test/model-server.ts";
import { catalogOf, catatqa, folderOf } from "../../../test/support.ts";

let where: string[];
beforeAll(async () => {
  const catalog = await catalogOf({ "films.csv": "Film,Thickness (nm),Note\nF-1,10,=1+1\nF-2,20,a|b\nF-3,,c" });
  where = ["--catalog", catalog.folder];
});

test("a mean shows its unit, its SD and n, its reading and its source rows", async () => {
  const { stdout } = await catatqa(["ask", "mean thickness", "--explain", ...where]);
  expect(stdout).toMatch(/^15 nm {2}\(SD 7.07 nm, n = 2\)\n/);
  for (const part of ["the mean of Thickness (nm)", "3 matched, 1 skipped", "films.csv", "SELECT"])
    expect(stdout).toContain(part);
});

test("an export holds every row past the limit, as text", async () => {
  const question = ["ask", "List the film and note where the thickness is above 5 nm", "--limit", "1", ...where];
  const [csv, markdown, json] = await Promise.all(
    ["csv", "markdown", "json"].map((format) => catatqa([...question, "--format", format])),
  );
  expect(csv.stdout).toBe("Film,Note\nF-1,'=1+1\nF-2,a|b\n");
  expect(markdown.stdout).toContain("| F-2 | a\\|b |");
  expect(JSON.parse(json.stdout)).toMatchObject({ truncated: false, answer: [{ Film: "F-1" }, { Film: "F-2" }] });
});

test("a saved reply runs again, and a wrong column names the nearest", async () => {
  const saved = (await catatqa(["ask", "highest thickness", "--json", ...where])).stdout;
  const folder = folderOf({ "good.json": saved, "bad.json": saved.replaceAll("Thickness", "Thikness") });
  const [good, bad] = await Promise.all(
    ["good.json", "bad.json"].map((name) => catatqa(["ask", "--plan", join(folder, name), "--json", ...where])),
  );
  expect(JSON.parse(good.stdout).answer).toBe(20);
  expect(bad).toMatchObject({
    status: 1,
    stdout: "",
    stderr: expect.stringContaining('The nearest is "Thickness (nm)"'),
  });
});

test("a batch replies to each line, and stops at a broken one with its number", async () => {
  const lines = [
    '{"id":"a","question":"highest thickness"}',
    '{"id":7,"question":"highest thickness","table":"flims"}',
    "{",
  ];
  const { status, stdout, stderr } = await catatqa([
    "ask",
    "--batch",
    join(folderOf({ "q.jsonl": lines.join("\n") }), "q.jsonl"),
    ...where,
  ]);
  expect(
    stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line)),
  ).toMatchObject([
    { id: "a", answer: 20 },
    { id: 7, status: "unanswerable", reason: expect.stringContaining('"films"') },
  ]);
  expect({ status, stderr }).toEqual({ status: 1, stderr: expect.stringContaining("q.jsonl line 3") });
});

test("a declined question is work done, and an export of no question is a wrong call", async () => {
  expect((await catatqa(["ask", "mean hardness", ...where])).status).toBe(0);
  expect((await catatqa(["ask", "--format", "csv", ...where])).status).toBe(2);
});

test("with no question, each line of the input is a turn of a conversation", async () => {
  const { status, stdout } = await catatqa(["ask", "--json", ...where], { input: "mean thickness\nmaximum instead\n" });
  const replies = stdout.trim().split("\n");
  expect({ status, answers: replies.map((line) => JSON.parse(line).answer) }).toEqual({ status: 0, answers: [15, 20] });
});

test("a model's plan is repaired and run, though its solver lies outside the command's bundle", async () => {
  const plan = { table: "films", tool: "calculate_data", aggregate: "avg", column: "Thickness (nm)" };
  const server = await startModelServer([{ ...plan, column: "Thikness" }, plan].map((one) => JSON.stringify(one)));
  const model = ["--model", "openai-compatible/scripted", "--base-url", server.url];
  const { stdout } = await catatqa(["ask", "How thick on average?", "--json", ...model, ...where]);
  expect(JSON.parse(stdout)).toMatchObject({ status: "answered", answer: 15 });
  expect(server.requests).toHaveLength(2);
});
