// A week of work on synthetic instrument files, through the built command. The expected numbers use none of its code.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { catatqa, folderOf } from "./support.ts";

const CATALYSTS = ["Ni/SiO2", "Pd/CeO2", "Pt/Al2O3"];

function runOf(number) {
  const [catalyst, celsius] = [CATALYSTS[number % 3], 200 + 10 * Math.floor(number / 3)];
  const points = Array.from({ length: 12 }, (_, at) => ({
    minutes: 30 * at,
    conversion: Number((10 + 2 * number - at / 3).toFixed(2)),
    selectivity: Number((90 - 5 * (number % 3) + Math.sin(number * at)).toFixed(2)),
  }));
  // Every seventh comes from a second instrument, with its own order, units and decimal mark.
  const text =
    number % 7 === 3
      ? `Catalyst;${catalyst}\nTemperature (K);${celsius + 273.15}\n\nSelectivity (%);Time (h);Conversion (%)\n${points.map((one) => `${one.selectivity};${one.minutes / 60};${one.conversion}\n`).join("")}`.replaceAll(
          ".",
          ",",
        )
      : `# Synthetic run\n# Catalyst: ${catalyst}\n# Temperature (°C): ${celsius}\nTime (min),Conversion (%),Selectivity (%)\n${points.map((one) => `${Object.values(one)}\n`).join("")}`;
  const file = `run${number}.csv`;
  return {
    file,
    text,
    rows: points.map((one) => ({ ...one, file, catalyst, celsius, yield: (one.conversion * one.selectivity) / 100 })),
  };
}

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const sd = (values) =>
  Math.sqrt(values.reduce((sum, value) => sum + (value - mean(values)) ** 2, 0) / (values.length - 1));

test("stack, derive, ask, draw, save, add more runs, refresh and run again", async () => {
  const runs = Array.from({ length: 35 }, (_, number) => runOf(number));
  const cwd = folderOf(Object.fromEntries(runs.slice(0, 30).map(({ file, text }) => [`runs/${file}`, text])));
  const json = async (...args) => {
    const { status, stdout, stderr } = await catatqa([...args, "--json"], {
      cwd,
      env: { CATATQA_CATALOG: join(cwd, "catalog") },
    });
    expect(status, stderr).toBe(0);
    return JSON.parse(stdout);
  };
  const rowsOf = (count) => runs.slice(0, count).flatMap(({ rows }) => rows);
  const bestOf = (count) => rowsOf(count).sort((a, b) => b.yield - a.yield)[0];
  const nickelOf = (count) => rowsOf(count).flatMap((row) => (row.catalyst === "Ni/SiO2" ? row.yield : []));

  expect(await json("add", "runs", "--stack", "--name", "runs")).toMatchObject({
    tables: [{ rows: 360 }],
    skipped: [],
  });
  await json("derive", "runs", "Yield = Conversion × Selectivity / 100");
  const best = await json("ask", "What is the highest yield?", "--save", "best");
  expect(best).toMatchObject({
    answer: expect.closeTo(bestOf(30).yield, 9),
    unit: "%",
    details: { rows: [{ File: bestOf(30).file, Catalyst: bestOf(30).catalyst }] },
  });
  expect(best.evidence.rows).toMatchObject([{ file: bestOf(30).file, row: 5 + bestOf(30).minutes / 30 }]);
  const nickel = await json("ask", "What is the mean yield of Ni/SiO2?", "--save", "nickel");
  expect(nickel).toMatchObject({
    answer: expect.closeTo(mean(nickelOf(30)), 9),
    details: { rows: [{ SD: expect.closeTo(sd(nickelOf(30)), 9), n: 120 }] },
  });
  await json("ask", "What is the lowest temperature?", "--save", "coldest");

  const curves = await json(
    "ask",
    "plot conversion against temperature for each catalyst where time is 60 min",
    "--figure",
    "curves.svg",
    "--save",
    "curves",
  );
  const expected = rowsOf(30)
    .filter(({ minutes }) => minutes === 60)
    .sort((a, b) => a.catalyst.localeCompare(b.catalyst) || a.celsius - b.celsius);
  expect(curves.answer.map(Object.values)).toEqual(
    expected.map(({ catalyst, celsius, conversion }) => [catalyst, celsius, conversion]),
  );
  expect(readFileSync(join(cwd, "curves.svg"), "utf8")).toMatch(
    /Pt\/Al<tspan[^>]*>2<.*>Temperature \(°C\)<.*>Conversion \(%\)</,
  );

  for (const { file, text } of runs.slice(30)) writeFileSync(join(cwd, "runs", file), text);
  const stale = await json("study");
  expect(stale.answers.map(({ status }) => status)).toEqual(["same", "same", "same", "same"]);
  expect(stale.answers[0].warnings).toEqual([expect.stringContaining("it has 5 new files")]);
  expect((await json("refresh")).tables).toMatchObject([
    { rowsBefore: 360, rows: 420, files: { added: runs.slice(30).map(({ file }) => file) } },
  ]);

  const { answers } = await json("study");
  expect(answers.map(({ name, status }) => `${name} ${status}`)).toEqual([
    "best changed",
    "nickel changed",
    "coldest same",
    "curves changed",
  ]);
  expect(Number.parseFloat(answers[0].now.answer)).toBeCloseTo(bestOf(35).yield, 6);
  expect(answers[1].now.answer).toBe(
    `${mean(nickelOf(35)).toPrecision(4)} % (SD ${sd(nickelOf(35)).toPrecision(3)} %, n = 144)`,
  );
  const report = readFileSync(join(cwd, "study.html"), "utf8");
  expect(report.match(/<svg /g)).toHaveLength(4);
  expect(report).toContain("runs (35 files)");
  expect(report).not.toMatch(/ (src|href)="[^#]/);
}, 180_000);
