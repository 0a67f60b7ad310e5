import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { NO_BROWSER, workbench } from "./workbench.ts";

const MARKUP = "<i class=injected>";
const run = (catalyst: string, top: number) =>
  `# Catalyst: ${catalyst}\nTemperature (°C),Conversion (%),Selectivity (%)\n200,10,90\n250,40,80\n300,${top},50\n`;

describe.skipIf(NO_BROWSER)("a study in the workbench", () => {
  const bench = workbench({
    "runs/a.csv": run("Pt/Al2O3", 70),
    "runs/b.csv": run(MARKUP, 104),
    "c.csv": run("Ni", 160),
  });
  const { click, enter, field, region, shows } = bench;

  test("a folder is stacked, looked at, and given a derived column", async () => {
    await bench.open("tables");
    await bench.page.locator("input[webkitdirectory]").setInputFiles(join(bench.folder, "runs"));
    await click("button", "Stack them into one");
    await shows(region("Preview of runs"), /6 rows · 5 columns/);
    await click("button", "Save table");
    await shows("main", '"Conversion (%)" has 1 value above 100 %: 104 in row 5 of b.csv');
    await click("link", "Derived columns");
    await enter("Definition", "Yield = Conversion * Selectivity / 100");
    await shows(region("Derived columns"), "9 to 52 %");
  });

  test("a figure is changed, saved as a file, and kept in the study", async () => {
    await bench.open("ask", { q: "plot yield against temperature for each catalyst" });
    await region("Plot").getByText(MARKUP, { exact: true }).waitFor();
    await field("Kind of figure").selectOption("box");
    await shows(region("Plot"), "Boxes are the quartiles");
    const { path } = await bench.downloaded(() => field("Save the figure").selectOption("svg"));
    expect(readFileSync(path, "utf8")).toMatch(/<desc>Boxes.*Yield \(%\)/);
    await click("button", "Keep in the study");
    await enter("Its name", "boxes");
    await shows("main", "In the study");

    await bench.open("ask", { plan: { table: "runs", value: "max(Yield)" } });
    await shows(region("Answer"), /52 %.*File: b\.csv/s);
    await shows(region("Source rows"), /5\s+b\.csv\s+52.*300\s+104\s+50/s);
    await click("button", "Keep in the study");
    await enter("Its name", "best");
    await shows("main", "In the study");
  });

  test("more files join, and the study shows what that changed", async () => {
    await bench.open("tables", { name: "runs" });
    await field("More files").setInputFiles(join(bench.folder, "c.csv"));
    await shows("main", /refreshed, 9 rows \(it had 6\)\s+New files: c\.csv/);
    await click("link", "Study");
    await click("button", "Run again");
    await shows(
      bench.page.getByRole("list", { name: "Kept questions" }),
      /best\s+80 % \(File: c\.csv.*the maximum of Yield\s+changed/s,
    );
    await shows(bench.page.frameLocator("iframe").locator("main"), /Of 2 answers, 2 changed.*Boxes are the quartiles/s);
  });
});
