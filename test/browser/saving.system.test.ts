import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { NO_BROWSER, PATIENTLY, SCREEN, workbench } from "./workbench.ts";

const template = (id: string, statistic = "mean", aggregate = "avg") => ({
  id,
  table: "screen",
  tool: "calculate_data",
  aggregate,
  answer: ["Yield (%)"],
  text: `What is the ${statistic} yield where the pressure is above {Pressure (bar) >} bar?`,
  origin: "built-in",
});
const TEMPLATES = { format: 1, templates: [..."abcdefgh"].map((id) => template(id)) };

describe.skipIf(NO_BROWSER)("no work is lost", () => {
  const bench = workbench(
    {
      "screen.csv": SCREEN,
      "new.csv": "Run,Rate\na,1.5\nb,-999\n",
      "catalog/templates.yaml": JSON.stringify(TEMPLATES),
    },
    ["screen.csv"],
  );
  const { open, region, field, click, shows, enter, hold, cut } = bench;
  const stored = async (id: string) =>
    (await bench.server.get("/api/templates")).body.templates.find((one) => one.id === id);
  const columns = async () => (await bench.server.get("/api/table?name=screen")).body.columns;
  const status = () => bench.page.getByRole("status", { name: "Changes" });

  test("an annotation whose save failed says so on every page and after a reload, until it is saved", async () => {
    await open("tables", { name: "screen", tab: "annotations" });
    const mend = await cut("/api/annotations");
    await enter("Meaning of Support", "carrier");
    await shows(region("Columns"), /Support.*Not saved.*Temperature/s);
    await bench.page.reload();
    await shows(region("Columns"), /Support.*Not saved.*Temperature/s);
    expect(await field("Meaning of Support").inputValue()).toBe("carrier");
    await click("link", "Ask");
    await shows(status(), "Not saved");
    await mend();
    await click("button", "Try again");
    await shows(status(), "Saved");
    expect((await columns())[1].meaning).toBe("carrier");
  });

  test("a refused annotation names no flag, and its correction takes its place", async () => {
    await open("tables", { name: "screen", tab: "annotations" });
    await enter("Values that mean missing in Yield (%)", "none");
    await shows(region("Not saved"), /among the missing marks\. Discard/);
    await enter("Values that mean missing in Yield (%)", "0");
    await shows(status(), "Saved");
    await click("link", "Profiles");
    await shows(region("Yield (%)"), /Missing\s+1\s+Distinct\s+119\s+Least\s+0\.5/);
  });

  test("text that was typed and not yet left is saved by a reload", async () => {
    await open("tables", { name: "screen", tab: "annotations" });
    await field("Meaning of Sample").click();
    await field("Meaning of Sample").fill("batch code");
    await bench.page.reload();
    await expect.poll(async () => (await columns())[0].meaning, PATIENTLY).toBe("batch code");
  });

  test("annotations that changed unseen are not approved", async () => {
    const seen = { columns: { "Pressure (bar)": { unit: "kPa" } } };
    const { status, body } = await bench.server.post("/api/annotations/approve", {
      table: "screen",
      columns: ["Pressure (bar)"],
      seen,
    });
    expect([status, body.error.message]).toEqual([409, expect.stringContaining('Its unit is now "bar"')]);
  });

  test("the first click after typing saves a table, and copies the link, with what was typed", async () => {
    await open("tables");
    await bench.page.locator("input[type=file]").first().setInputFiles(join(bench.folder, "new.csv"));
    await shows(region("First rows of new"), "-999");
    const release = await hold("/api/preview");
    await field("Missing marks").fill("-999");
    await click("button", "Save table");
    release();
    await shows(region("Rows"), "1.5");
    expect((await bench.server.get("/api/table?name=new")).body.columns[1].profile.missing).toBe(1);

    await open("ask", { q: "What is the mean yield where the support is Alumina?" });
    await hold("/api/plan");
    await field("Value").fill("Silica");
    await click("button", "Copy link");
    await shows("article", "Copied");
    expect(await bench.page.evaluate(() => navigator.clipboard.readText())).toContain("Silica");
  });

  test("verdicts that wait for a slow server, and a typed note, outlast a reload", async () => {
    await open("templates", { id: "a" });
    await shows(region("Template"), "1 of 8");
    await hold("/api/templates/status");
    await enter("Note", "Too plain");
    for (const key of "ra") await bench.page.keyboard.press(key);
    await field("Note").fill("Half a thought");
    await shows(status(), "Saving");
    await bench.page.reload();
    await shows(status(), "Saving");
    expect([(await stored("a")).status, await field("Note").inputValue()]).toEqual(["draft", "Half a thought"]);
    await bench.page.unrouteAll({ behavior: "ignoreErrors" });
    await bench.page.reload();
    await expect.poll(async () => (await stored("b")).status, PATIENTLY).toBe("approved");
    expect(await stored("a")).toMatchObject({ status: "rejected", note: "Too plain" });
  });

  test("a double click approves one template", async () => {
    await open("templates", { id: "d" });
    await bench.page.getByRole("button", { name: "Approve", exact: true }).dblclick();
    await shows(status(), "Saved");
    expect([(await stored("d")).status, (await stored("e")).status]).toEqual(["approved", "draft"]);
  });

  test("a stale page cannot judge text that it has not shown, and then shows it", async () => {
    await open("templates", { id: "f" });
    await shows(region("Filled examples"), "See the rows");
    await bench.server.post("/api/templates/edit", { id: "f", text: template("f", "average").text });
    await bench.page.keyboard.press("r");
    await shows(region("Not saved"), /changed meanwhile.*average yield/);
    await shows("aside", "average yield");
    expect((await stored("f")).status).toBe("approved");
    await click("button", "Discard");
  });

  test("a rewording that contradicts its query is refused and kept, and a sound one is undone whole", async () => {
    const before = await stored("h");
    await open("templates", { id: "h" });
    await click("button", "Reword");
    await enter("Wording", before.text.replace("above", "below"));
    await shows(region("Template"), "Change the words or the query");
    await bench.page.reload();
    await enter("Wording", (await field("Wording").inputValue()).replace("below", "higher than"));
    await shows(region("Template"), /^Approved.*higher than/s);
    await bench.page.keyboard.press("u");
    await expect.poll(() => stored("h"), PATIENTLY).toEqual(before);
    await shows(region("Template"), /^Draft.*above/s);
  });

  test("a rename takes the templates along, and a removal asks first", async () => {
    await open("tables", { name: "screen" });
    await click("button", "Rename");
    await enter("New name", "new");
    await shows("dialog", "already a table");
    await enter("New name", "screen of May");
    await shows("h1", "screen of May");
    expect(readFileSync(join(bench.catalog, "templates.yaml"), "utf8")).toContain("screen of May");

    await field("Find a table").fill("may scr");
    await shows("aside", "1 table found");
    await click("button", "Remove");
    await bench.page.keyboard.press("Escape");
    await click("button", "Remove");
    expect((await bench.server.get("/api/tables")).body.tables).toHaveLength(2);
    await bench.page.getByRole("dialog").getByRole("button", { name: "Remove" }).click();
    await shows(".pane h1", /^new$/);
  });
});
