import { expect, test } from "vitest";
import { catalogOf, catatqa, folderOf } from "../../../test/support.ts";

const lines = Array.from({ length: 10_050 }, (_, at) => `L${at},${at}`);
const catalog = await catalogOf({
  "years.csv": "Site,2020,Note\nNorth,5,\x1b]0;title\x07red\x9b31m\nSouth,7,plain\n",
  "lots.csv": `Lot,Mass\n${lines.join("\n")}\n`,
});
const run = (plan: object, ...flags: string[]) =>
  catatqa(["ask", "--plan", "p.json", "--catalog", catalog.folder, ...flags], {
    cwd: folderOf({ "p.json": JSON.stringify(plan) }),
  });
const years = (...select: string[]) => ({ table: "years", tool: "data_filtering", select });

test.each([
  ["csv", 10_051],
  ["markdown", 10_052],
])("a grouped answer as %s has every group", async (format, count) => {
  const plan = { table: "lots", tool: "calculate_data", aggregate: "max", column: "Mass", groupBy: ["Lot"] };
  expect((await run(plan, "--format", format)).stdout.trimEnd().split("\n")).toHaveLength(count);
});

test("a column named as a number keeps its place", async () => {
  const plan = years("Site", "2020");
  expect((await run(plan, "--format", "csv")).stdout).toBe("Site,2020\nNorth,5\nSouth,7\n");
  expect((await run(plan, "--format", "json")).stdout).toContain('{"Site":"North","2020":5}');
  expect((await run(plan)).stdout).toMatch(/^Site +2020\n.*\nNorth +5\n.*row +Site +2020/s);
});

test.each(["csv", "markdown", "json"])("no control character of a cell is printed as %s", async (format) => {
  const { stdout } = await run(years("Note"), "--format", format);
  expect(stdout).toContain("red");
  expect(stdout).not.toMatch(/(?!\n)\p{Cc}/u);
});

test("an export with no answer fails, and says why", async () => {
  const plan = { ...years("Site"), conditions: [{ column: "Site", op: "=", value: "West" }] };
  expect(await run(plan, "--format", "csv")).toEqual({
    status: 1,
    stdout: "",
    stderr: expect.stringContaining("No row"),
  });
});
