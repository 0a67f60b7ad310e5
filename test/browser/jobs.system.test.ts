import { cpSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { Catalog, evaluate } from "../../src/index.ts";
import { ownedName } from "../../src/support/lock.ts";
import { NO_BROWSER, PATIENTLY, SCREEN, workbench } from "./workbench.ts";

const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");
const NESTED = {
  table: "screen",
  let: { typical: { steps: [{ filter: "Support = 'Silica'" }], value: "median(`Yield (%)`)" } },
  steps: [{ filter: "`Yield (%)` > $typical" }],
  value: "count()",
};

describe.skipIf(NO_BROWSER)("the jobs of the workbench", () => {
  const bench = workbench(
    {
      "screen.csv": SCREEN,
      "lab/may/ovens.csv": "Oven,Width\nA,1\nB,2\n",
      "lab/kilns.csv": "Kiln,Draught\nA,3\nB,4\n",
    },
    ["screen.csv"],
  );
  const { open, region, field, click, shows, enter } = bench;
  const report = () => bench.page.frameLocator('iframe[title="Report"]');
  const reportShows = (place: string, text: RegExp) =>
    expect.poll(() => report().locator(place).innerText().catch(String), PATIENTLY).toMatch(text);

  test("a conversation keeps its earlier questions, follows them up, and outlasts a reload and another page", async () => {
    await open("ask");
    await enter("Question", "What is the mean yield where the support is Alumina?");
    await enter("Question", "And for Silica?");
    await shows(region("Answer"), "29.75 %");
    await click("link", "Tables");
    await bench.page.reload();
    await click("link", "Ask");
    await shows("main", /Alumina\?\s+29\.25 %.*And for Silica\?.*29\.75 %/s);
    const { name } = await bench.downloaded(() => field("Export").selectOption("csv"));
    expect(name).toBe("And-for-Silica.csv");
  });

  test("an edited answer is not exported or kept under the question that it no longer answers", async () => {
    await open("ask", { q: "What is the mean yield where the support is Alumina?" });
    await enter("Value", "Silica");
    await shows(region("Answer"), "29.75 %");
    const { name } = await bench.downloaded(() => field("Export").selectOption("csv"));
    expect(name).toBe("In-screen-the-mean-of-Yield-where-Support-is-Silica.csv");
    await click("button", "Keep in the study");
    await field("Its name").press("Enter");
    await shows(":focus", /^\s*In the study$/);
    const [kept] = (await bench.server.get("/api/study")).body.questions;
    expect([kept.name, kept.question]).toEqual(["In screen: the mean of Yield (%) where Support is Silica", undefined]);
  });

  test("an inner plan is edited in place, and a menu waits for Enter", async () => {
    await open("ask", { plan: NESTED });
    await shows(region("Answer"), /^Answer\s+60\b/);
    const inner = region("Reading").locator(".inner");
    await inner.getByLabel("Calculation").selectOption("min");
    await shows(region("Answer"), /^Answer\s+118\b/);
    const [address, operator] = [bench.page.url(), field("Operator").first()];
    for (const key of ["ArrowDown", "ArrowDown"]) await operator.press(key);
    expect([bench.page.url(), await operator.inputValue()]).toEqual([address, "<"]);
    await operator.press("Enter");
    await shows(region("Answer"), /^Answer\s+1\b/);
    await field("Condition column").first().selectOption("Pressure (bar)");
    await shows(region("Answer"), "Pressure (bar) is below [the minimum of Pressure (bar) where Support is Silica]");
  });

  test("a value that occurs nowhere offers near ones, and a converted unit does not follow to another column", async () => {
    const count = (condition) => ({
      table: "screen",
      tool: "calculate_data",
      aggregate: "count",
      conditions: [condition],
    });
    await open("ask", { plan: count({ column: "Support", op: "=", value: "Silika" }) });
    await click("button", "Silica");
    await shows(region("Answer"), /^Answer\s+40\b/);
    await open("ask", { plan: count({ column: "Temperature (°C)", op: "=", value: 600, unit: "K" }) });
    await shows(region("Answer"), /600 occurs nowhere.*598\.15.*623\.15/s);
    await field("Condition column").selectOption("Pressure (bar)");
    await shows(region("Answer"), /^Answer\s+12\b/);
  });

  test("a declined question is rescued by one click", async () => {
    await open("ask", { q: "What is the mean yield per zorblat?" });
    await shows(region("Reading"), "not used");
    await region("Other readings").getByRole("button").first().click();
    await shows(region("Answer"), /rows matched/);
  });

  test("a sort and a filter outlast another tab and a reload", async () => {
    await open("tables", { name: "screen" });
    await field("Add condition").selectOption("Support");
    await enter("Value", "Silica");
    for (const _ of [1, 2]) await click("button", "Yield (%)");
    await click("link", "Profiles");
    await bench.page.reload();
    await click("link", "Rows");
    await shows(region("Rows").locator("tbody tr").first(), "K218x");
    await shows("main", "40 rows");
  });

  test("one path leads from templates to a downloaded question set, and on to a run", async () => {
    await click("link", "Its templates");
    await click("button", "Draft for this table");
    await shows(region("Filled examples"), "See the rows");
    for (const key of "aaa") await bench.page.keyboard.press(key);
    await click("link", "Next: make a question set");
    await shows("main", "Use only the 3 approved templates");
    await click("button", "Generate");
    const { name, path } = await bench.downloaded(() => click("button", "Download"));
    const lines = readFileSync(path, "utf8").trim().split("\n");
    expect(name).toBe("questions-1.jsonl");
    await click("button", "Run the built-in solver");
    await shows("aside", `${lines.length} questions, complete`);
    await reportShows("#count", new RegExp(` of ${lines.length}$`));
  });

  test("a task is cancelled", async () => {
    const { body: task } = await bench.server.post("/api/question-sets", { perType: 100_000 });
    const { body } = await bench.server.post("/api/tasks/cancel", { id: task.id });
    expect(body.state).toBe("cancelled");
    await open("questions");
    await shows("main", "questions-2 was cancelled");
    expect((await bench.server.get("/api/question-sets")).body.sets).toHaveLength(1);
  });

  test("a live report keeps its view and takes the theme, a dead run says so and resumes, and a lost one is named", async () => {
    const [first, folder] = [1, 2].map((number) => join(bench.catalog, `runs/questions-1-run-${number}`));
    cpSync(first, folder, { recursive: true });
    rmSync(join(folder, "summary.json"));
    // This process holds the run, and writes its log at a pace that the test controls.
    mkdirSync(join(folder, "lock"), { recursive: true });
    const ticket = join(folder, "lock", ownedName());
    writeFileSync(ticket, "");
    const results = readFileSync(join(folder, "log.jsonl"), "utf8")
      .split("\n")
      .filter((line) => line.includes('"entry":"result"'));
    const grow = (count: number) => writeFileSync(join(folder, "log.jsonl"), `${results.slice(0, count).join("\n")}\n`);
    grow(2);
    await open("runs", { runs: "questions-1-run-2" });
    await shows("aside", /2 of \d+ questions, running/);
    await report().getByLabel("Search questions").fill("screen");
    await report().locator("details.question summary").first().click();
    await click("button", "Use the dark theme");
    grow(4);
    await reportShows("#count", / of 4$/);
    await reportShows("details.question[open]", /Gold/);
    expect(await report().getByLabel("Search questions").inputValue()).toBe("screen");
    expect(
      await report()
        .locator("html")
        .evaluate((root) => getComputedStyle(root).colorScheme),
    ).toBe("dark");
    await click("button", "Use the light theme");
    await report().locator("details.question[open] > summary").focus();
    for (const count of [5, 6]) {
      grow(count);
      await reportShows("#count", new RegExp(` of ${count}$`));
      await reportShows("details.question[open] > summary:focus", /./);
    }

    // No process has an id this high, so the run is left as a killed one leaves it.
    renameSync(ticket, ticket.replace(`${process.pid}@`, `${2 ** 22 + 1}@`));
    await shows("main", /stopped early.*stopped before its end/s);
    await click("button", "Resume");
    await expect
      .poll(async () => (await bench.server.get("/api/runs")).body.runs.map(({ state }) => state), PATIENTLY)
      .toEqual(["finished", "finished"]);

    await open("runs", { runs: "gone" });
    await shows("main", "There is no run “gone”");
    expect(await bench.page.locator("iframe").count()).toBe(0);
  });

  test("a comparison lists gains and losses apart", async () => {
    const catalog = await Catalog.open(bench.catalog);
    const solver = { name: "silent", solve: async () => ({}) };
    await evaluate(catalog, [join(bench.catalog, "questions/questions-1.jsonl")], {
      solver,
      out: join(bench.folder, "silent"),
    });
    await catalog.close();
    await open("runs", { runs: "silent\nquestions-1-run-1" });
    await report().getByLabel("Outcome").selectOption("gained");
    await reportShows("#count", /^1–/);
    await report().getByLabel("Outcome").selectOption("lost");
    await reportShows("#count", /No question/);
    await expect.poll(() => bench.page.url(), PATIENTLY).toContain("lost");
    await bench.page.reload();
    await reportShows("#count", /No question/);
  });

  test("a folder is added whole, and a pasted table is previewed", async () => {
    await open("tables");
    await bench.page.locator("input[webkitdirectory]").setInputFiles(join(bench.folder, "lab"));
    await click("button", "Save 2 tables");
    await shows("aside", /kilns.*ovens/s);
    await field("Find a table").fill("draught");
    await shows("aside", /1 table found\s+kilns/);
    await bench.page.evaluate(() => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", "Metal\tTOF\nPt\t12\nPd\t7\n");
      document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    });
    await enter("Skip rows", "two");
    await shows("main [role=alert]", /^“Skip rows” cannot be used: expected a whole number from 1 up\./);
    await enter("Skip rows", "");
    await enter("Header rows", "900");
    await shows("main [role=alert]", /Correct the header rows\.\s*$/);
    await enter("Header rows", "");
    await shows(region("First rows of pasted"), /Pt\s+12/);
  });

  const preview = async () => open("tables", { ...(await bench.server.upload("a.csv", SCREEN)).body, file: "a.csv" });
  const conversation = { plan: NESTED, earlier: [{ question: "What is the highest yield?" }] };
  test.each([
    ["Ask", () => open("ask"), ".examples"],
    ["a conversation", () => open("ask", conversation), ".sources td"],
    ["Rows", () => open("tables", { name: "screen" }), ".rows td"],
    ["Profiles", () => open("tables", { name: "screen", tab: "profiles" }), ".profile svg"],
    ["Annotations", () => open("tables", { name: "screen", tab: "annotations" }), ".annotations"],
    ["a preview", preview, ".preview td"],
    ["Study", () => open("study"), ".kept"],
    ["Templates", () => open("templates"), ".filled"],
    ["Questions", () => open("questions"), "section.card"],
    ["Runs", () => open("runs", { runs: "gone" }), ".notice"],
    [
      "a report",
      () => bench.page.goto(`${bench.server.url}/api/report?runs=silent%0Aquestions-1-run-1`),
      "details.question",
    ],
  ])("%s passes an accessibility check in both themes, and fits a phone", async (_, visit, last) => {
    const { page } = bench;
    await visit();
    await page.locator(last).first().waitFor();
    // A part that is still loading would make the check differ from run to run.
    await expect.poll(() => page.locator(".loading, [aria-busy=true]").count(), PATIENTLY).toBe(0);
    await page.evaluate(AXE);
    for (const [colorScheme, width] of [
      ["light", 1366],
      ["dark", 360],
    ] as const) {
      await page.emulateMedia({ colorScheme });
      await page.setViewportSize({ width, height: 800 });
      const violations = await page.evaluate(async () =>
        (await window.axe.run({ resultTypes: ["violations"] })).violations.flatMap(({ id, nodes }) =>
          nodes.map(({ html }) => `${id}: ${html.slice(0, 120)}`),
        ),
      );
      expect(violations).toEqual([]);
      const clipped = () => {
        const isPastTheEdge = (one) => one.getBoundingClientRect().right > innerWidth + 1;
        // Text with no room falls to a letter a line.
        const isSqueezed = (one) => one.offsetWidth < 30 && one.offsetHeight > 100 && one.textContent.length > 5;
        return [...document.querySelectorAll("header *, main *")]
          .filter(
            (one) => (isPastTheEdge(one) || isSqueezed(one)) && !one.closest(".grid table, .scroll, svg, .unseen"),
          )
          .map((one) => one.outerHTML.slice(0, 120));
      };
      await expect.poll(() => page.evaluate(clipped), PATIENTLY).toEqual([]);
    }
  });
});
