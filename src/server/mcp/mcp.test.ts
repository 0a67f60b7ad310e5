import { execFileSync } from "node:child_process";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { afterAll, expect, test } from "vitest";
import { COMMAND, catalogOf } from "../../../test/support.ts";
import { MOST_CHARACTERS } from "./bounds.ts";

const wide = Array.from({ length: 400 }, (_, at) => `Channel ${at}`);
const catalog = await catalogOf({
  "metals.csv": "Name,Group,Density (g/cm3)\nPlatinum,noble,21.45\nGold,noble,19.3\nIron,base,7.87\n",
  "essays.csv": `Title,Essay\n${Array.from({ length: 300 }, (_, at) => `t${at},${"word ".repeat(200)}${at}`).join("\n")}`,
  "wide.csv": `${wide.join()}\n${wide.map((_, at) => at + 0.5).join()}\n${wide.map((_, at) => at).join()}\n`,
});
const args = [COMMAND, "mcp", "--catalog", catalog.folder];
const client = new Client({ name: "test", version: "1" });
await client.connect(new StdioClientTransport({ command: process.execPath, args }));
afterAll(() => client.close());
// Once it has the list, the client checks every result against its tool's output schema.
const { tools } = await client.listTools();

async function call(name: string, input: object) {
  const result = await client.callTool({ name, arguments: { ...input } });
  const [{ text }] = result.content;
  if (result.isError) throw new Error(text);
  expect(text.length).toBeLessThanOrEqual(MOST_CHARACTERS);
  expect(JSON.parse(text)).toEqual(result.structuredContent);
  return JSON.parse(text);
}

test("there are nine tools, all read-only and typed", () => {
  expect(tools.map(({ name }) => name).join(" ")).toBe(
    "list_tables describe_table find_values ask search_value data_filtering making_judge calculate_data run_plan",
  );
  for (const tool of tools)
    expect(tool).toMatchObject({ annotations: { readOnlyHint: true }, outputSchema: { type: "object" } });
});

test("tool schemas are in the protocol's default dialect, 2020-12", () => {
  expect(JSON.stringify(tools)).toContain('"$ref":"#/$defs/');
  expect(JSON.stringify(tools)).not.toMatch(/draft-07|"definitions"/);
});

test("tables are listed and described, and values are found", async () => {
  expect((await call("list_tables", {})).tables).toContainEqual(
    expect.objectContaining({ name: "metals", rows: 3, columns: 3 }),
  );
  expect((await call("describe_table", { table: "metals" })).columns[2]).toMatchObject({
    type: "number",
    profile: { max: 21.45 },
  });
  expect((await call("find_values", { text: "plat" })).values).toEqual([
    { table: "metals", column: "Name", value: "Platinum", rows: 1 },
  ]);
  expect((await call("find_values", { text: "19.30" })).values).toMatchObject([{ table: "metals", value: 19.3 }]);
});

test("ask answers with evidence, and declines without an error", async () => {
  expect(await call("ask", { question: "What is the density of Gold?" })).toMatchObject({
    status: "answered",
    answer: [{ "Density (g/cm3)": 19.3 }],
    evidence: { source: "metals.csv", rows: [{ row: 3 }] },
  });
  expect(await call("ask", { question: "Who won the cup?" })).toMatchObject({ status: "unanswerable", answer: null });
});

test("the four answer tools run plans", async () => {
  const named = (value: string) => ({ column: "Name", op: "=", value });
  const run = async (tool: string, input: object) => (await call(tool, { table: "metals", ...input })).answer;
  expect(await run("search_value", { select: ["Group"], conditions: [named("Iron")] })).toEqual([{ Group: "base" }]);
  const conditions = [{ not: { any: [named("Iron"), named("Gold")] } }];
  expect(await run("data_filtering", { select: ["Name"], conditions })).toEqual([{ Name: "Platinum" }]);
  expect(await run("making_judge", { conditions: [named("Tin")] })).toBe(false);
  expect(await run("calculate_data", { aggregate: "median", column: "Density (g/cm3)" })).toBe(19.3);
});

test("a plan in steps runs, shows its inner values, and is told where it is wrong", async () => {
  const plan = { table: "metals", let: { typical: { value: "median(`Density (g/cm3)`)" } } };
  const steps = [{ filter: "`Density (g/cm3)` > $typical" }, { select: ["Name"] }];
  expect(await call("run_plan", { ...plan, steps })).toMatchObject({
    answer: [{ Name: "Platinum" }],
    reading: "In metals: Name where Density (g/cm3) is above the median of Density (g/cm3) (19.3 g/cm3)",
  });
  await expect(call("run_plan", { ...plan, steps: [...steps, { filter: "Group = 'base'" }] })).rejects.toThrow(
    /In steps\[2\].filter: .* only Name/,
  );
  await expect(call("run_plan", { ...plan, steps: [{ top: 1, by: ["Name"] }] })).rejects.toThrow(/"column": NAME/);
  await expect(call("run_plan", { ...plan, steps: [{ where: "x" }] })).rejects.toThrow("exactly one of filter, derive");
  await expect(call("run_plan", { ...plan, filter: "Group = 'base'" })).rejects.toThrow("filter");
});

test("a zero that comes of a label which is not there says so", async () => {
  const count = (name) => call("run_plan", { table: "metals", value: `count(where Name = '${name}')` });
  expect(await count("Aurum")).toMatchObject({
    answer: 0,
    warnings: [expect.stringContaining("Aurum occurs nowhere in Name")],
  });
  expect(await count("gold")).toMatchObject({ answer: 1, warnings: [], evidence: { matched: 1 } });
});

test("a wrong call says how to correct it, and a misspelled argument is not ignored", async () => {
  await expect(call("search_value", { table: "metals", select: ["Nane"] })).rejects.toThrow('The nearest is "Name"');
  await expect(call("calculate_data", { table: "metals", aggregate: "count", where: [] })).rejects.toThrow("where");
});

test("a large answer is cut and says so, and a wide table comes in pages", async () => {
  const reply = await call("data_filtering", { table: "essays", select: ["Essay"], limit: 500 });
  expect(reply).toMatchObject({ truncated: true, evidence: { matched: 300 } });
  expect(reply.warnings.join()).toMatch(/Cells are cut.*Only the first \d+ rows/);
  const pages = [await call("describe_table", { table: "wide" })];
  while (pages.at(-1).nextOffset)
    pages.push(await call("describe_table", { table: "wide", offset: pages.at(-1).nextOffset }));
  expect(pages.length).toBeGreaterThan(1);
  expect(pages.flatMap(({ columns }) => columns.map(({ name }) => name))).toEqual(wide);
});

test("a call is still answered when the input ends right after it", () => {
  const params = { name: "calculate_data", arguments: { table: "metals", aggregate: "count" } };
  const input = `${JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params })}\n`;
  expect(JSON.parse(execFileSync(process.execPath, args, { input }).toString()).result.structuredContent.answer).toBe(
    3,
  );
});

test("another process's change shows at the next call", async () => {
  await catalog.remove("wide");
  expect((await call("list_tables", {})).total).toBe(2);
});
