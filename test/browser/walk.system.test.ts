import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { csvLine } from "../../src/support/table-formats.ts";
import { catatqa } from "../support.ts";
import { NO_BROWSER, workbench } from "./workbench.ts";

// If any of this became markup, the page would gain an element with this class, or open a dialog.
const MARKUP = ['<img class=injected src=x onerror="alert(1)">', "</script><b class=injected>", "=1+1"];
const HEADER = "<i class=injected>Label</i>";
const SUPPORTS = ["Alumina", "Silica", "Titania"];

const rows = Array.from({ length: 120 }, (_, at) => [
  `K${at + 100}x`,
  SUPPORTS[at % 3],
  300 + (at % 8) * 25,
  at === 1 ? -999 : at + 0.5,
  MARKUP[Math.floor(at / 3) % 3],
]);
const table = [["Sample", "Support", "Temperature (K)", "Y", HEADER], ...rows].map(csvLine).join("");

describe.skipIf(NO_BROWSER)("a walk through the workbench", () => {
  const bench = workbench({ "screen.csv": table, "rival.csv": "Sample,Temperature (K)\nK100x,999\nK101x,998\n" });
  const { folder, catalog, open, region, field, click, shows, enter } = bench;
  const run = async (...args: string[]) => {
    const { status, stderr } = await catatqa([...args, "--catalog", catalog], { cwd: folder });
    expect(status, stderr).toBe(0);
  };

  test("upload: a dropped file is previewed, corrected and saved", async () => {
    await open("ask");
    await click("link", "Add a table");
    const dataTransfer = await bench.page.evaluateHandle((text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], "screen.csv"));
      return transfer;
    }, table);
    await bench.page.getByText("Drop a file or a folder here").dispatchEvent("drop", { dataTransfer });
    await shows(region("First rows of screen"), "-999");
    await shows(region("First rows of screen"), MARKUP[0]);
    expect(existsSync(join(catalog, "catalog.json"))).toBe(false);
    await enter("Missing marks", "-999");
    await shows(region("First rows of screen"), /K101x\s+Silica\s+325\s+<img/);
    await click("button", "Save table");
    await shows("main", "1–100 of 120 rows");
  });

  test("browse: rows sort and page, and columns have profiles", async () => {
    await click("button", "Y");
    await click("button", "Y");
    await shows(region("Rows").locator("tbody tr").first(), "K219x");
    await click("button", "Last rows");
    await shows(region("Rows").locator("tbody tr").last(), "K101x");
    await click("link", "Profiles");
    await shows(region("Y"), /Missing\s+1\b/);
    await expect
      .poll(() => region(HEADER).locator("svg").allTextContents(), { timeout: 60_000 })
      .toEqual([expect.stringContaining("</script>")]);
  });

  test("annotate: edits are saved as reviewed", async () => {
    await click("link", "Annotations");
    await enter("Description", `Synthetic catalyst screen ${MARKUP[1]}`);
    await enter("Meaning of Y", "methanol yield");
    await enter("Unit of Y", "%");
    await shows("main", "1 of 5 columns reviewed");
    await click("button", "Approve all");
    await shows("main", "5 of 5 columns reviewed");
    const { stdout } = await catatqa(["tables", "screen", "--json", "--catalog", catalog]);
    expect(JSON.parse(stdout).tables[0].columns[3]).toMatchObject({
      meaning: "methanol yield",
      unit: "%",
      origin: "reviewed",
    });
  });

  test("ask: an example is answered, and so is a question that needs the annotation", async () => {
    await click("link", "Ask");
    await region("Examples").getByRole("link").first().click();
    await shows(region("Answer"), "matched");
    await click("link", "New conversation");
    await enter("Question", "What is the mean methanol yield where the support is Alumina?");
    await shows(region("Answer"), /\b59 %/);
    await shows(region("Source rows").locator("td.used-answer"), /^0\.5\n3\.5\n/);
    await shows(region("Source rows"), MARKUP[1]);
    await region("Plot").getByText("mean 59").waitFor();
  });

  test("correct: each changed part reruns, and the link and the export reproduce the result", async () => {
    await field("Operator").selectOption("!=");
    await shows(region("Answer"), /80 rows matched\s+1 row skipped/);
    await field("Calculation").selectOption("max");
    await shows(region("Answer"), "119.5 %");
    await field("Answer column").selectOption("Temperature (K)");
    await shows(region("Answer"), "475 K");
    await field("Add group").selectOption(HEADER);
    await shows(region("Answer rows"), MARKUP[0]);

    await click("button", "Copy link");
    const link = await bench.page.evaluate(() => navigator.clipboard.readText());
    await bench.page.goto("about:blank");
    await bench.page.goto(link);
    await shows(region("Answer rows"), /=1\+1\s+475/);
    await region("Plot").getByText("=1+1").first().waitFor();
    const { path } = await bench.downloaded(() => field("Export").selectOption("csv"));
    expect(readFileSync(path, "utf8")).toContain("\n'=1+1,475\n");
    await click("button", /Back to the question/);
    await shows(region("Answer"), /\b59 %/);
  });

  test("steps: a plan is rewritten to say more, and an error names its place", async () => {
    await click("button", "Edit as text");
    const plan = (value) => JSON.stringify({ table: "screen", let: { all: { value: "median(Y)" } }, value });
    await field("Plan in steps").fill(plan("share(Y > $al)"));
    await shows(region("Reading"), /In value: .* The nearest is \$all/);
    await field("Plan in steps").fill(plan("count(where Y > $all)"));
    await click("button", "Run");
    await shows(region("Answer"), /\b59\s.*above the median of Y \(60.5 %\)/s);
    await region("Plot").locator("svg").first().waitFor();
    await click("button", /Back to the question/);
    await shows(region("Answer"), /\b59 %/);
  });

  test("choose: tables that disagree are offered as readings, and the table can be changed", async () => {
    await run("add", "rival.csv");
    await open("ask");
    await enter("Question", "What is the temperature of K100x?");
    await shows(region("Answer"), "several ways");
    await region("Other readings").getByRole("button").first().click();
    await shows(region("Answer"), "1 row matched");
    for (const [name, answer] of [
      ["screen", "300 K"],
      ["rival", "999 K"],
    ]) {
      await field("Table").selectOption(name);
      await shows(region("Answer"), answer);
    }
  });

  test("review: templates are approved, rejected, restored and reworded by keyboard", async () => {
    await click("link", "Templates");
    await click("button", "Draft templates");
    await shows(region("Filled examples"), "See the rows");
    for (const key of "arru") await bench.page.keyboard.press(key);
    await shows(region("Template"), /^Draft.*\b3 of/s);
    await bench.page.keyboard.press("e");
    await enter("Wording", `Please: ${await field("Wording").inputValue()}`);
    await shows(region("Filled examples"), "Please: ");
    await shows(".save-status", "Saved");
    await shows("aside", /^3 of \d+ reviewed/i);
    const { templates } = (await bench.server.get("/api/templates")).body;
    expect(templates.slice(0, 4).map(({ status }) => status)).toEqual(["approved", "rejected", "approved", "draft"]);
  });

  test("report: a run appears, and its report follows the log", async () => {
    await click("link", "Runs");
    await shows("main", "No runs yet");
    await run("generate", "--out", "questions.jsonl", "--per-type", "10");
    await run("eval", "questions.jsonl", "--out", "runs/first");
    // Cutting the log short and then restoring it replays the run at a pace that the test controls.
    const path = join(folder, "runs/first/log.jsonl");
    const log = readFileSync(path, "utf8");
    const results = log.split("\n").filter((line) => line.includes('"entry":"result"'));
    const report = bench.page.frameLocator('iframe[title="Report"]');
    const listed = report.locator("#questions");
    const counts = (count: number) =>
      expect.poll(() => listed.innerText().catch(String), { timeout: 60_000 }).toMatch(new RegExp(` of ${count}\\b`));
    writeFileSync(path, `${results.slice(0, 7).join("\n")}\n`);
    await shows("aside", `7 of ${results.length} questions`);
    await counts(7);
    writeFileSync(path, log);
    await shows("aside", "complete");
    await counts(results.length);
    expect(await listed.innerText()).toContain("class=injected");
    expect(await report.locator(".injected").count()).toBe(0);
  });

  test("doubt: an answer waits for one click", async () => {
    writeFileSync(join(folder, "counts.csv"), 'Vial,Colonies\nV1,"1,200"\nV2,"2,500"\n');
    await run("add", "counts.csv");
    await open("ask");
    await enter("Question", "What is the mean colonies?");
    await shows("main", /decimal mark or a thousands mark.*Gives 1,?850.*Gives 1\.85/s);
    await click("button", /^Decimal commas/);
    await shows("main", /^(?!.*thousands mark).*1\.85/s);
  });
});
