import { readFileSync } from "node:fs";
import { join } from "node:path";
import { SaxesParser } from "saxes";
import { expect, test } from "vitest";
import { catalogOf, folderOf } from "../../../test/support.ts";
import { typeset, typesetTitle } from "../../figure/labels.ts";
import { figureSvg } from "../../figure/render.ts";
import { FIGURE_KINDS } from "../../figure/spec.ts";
import { ask, askPlan } from "../ask.ts";
import { figureOf } from "./figure-of.ts";
import { figureRequest } from "./request.ts";
import { writeFigure } from "./write-figure.ts";

const HOSTILE = "</text><script>&amp;";
const catalog = await catalogOf({
  "runs.csv": `Catalyst,Temperature (°C),Pressure (bar),Conversion (%),Rate (mol g-1 h-1)
Pt/Al2O3,300,1,60,10\nPt/Al2O3,100,1,20,0.1\nPt/Al2O3,200,1,80,1\nPt/Al2O3,200,5,40,0
${HOSTILE},100,1,10,<0.01\n${HOSTILE},200,1,30,2\n${HOSTILE},300,5,50,4\n`,
});
const drawn = async (question, changes) => figureOf(catalog, await ask(catalog, question), changes);
const ofPlan = async (plan, changes) => figureOf(catalog, await askPlan(catalog, { table: "runs", ...plan }), changes);

test.each([
  ["Plot a against b for each c.", { y: "a", x: "b", series: "c" }],
  ["could you draw a of Pt vs. b at 5 bar, coloured by c, please", { y: "a of Pt", x: "b at 5 bar", series: "c" }],
  ["plot a for each c as a function of b on a log-log scale", { y: "a", x: "b", series: "c", logX: true, logY: true }],
  ["make a scatter plot of a and b with a trend line", { kind: "scatter", y: "a", x: "b", fit: true }],
  ["graph a over b where b is over 3, with a log x axis", { y: "a", x: "b where b is over 3", logX: true }],
  [
    "bar chart of mean a by b and c with error bars",
    { kind: "bars", y: "mean a", x: "b", series: "c", hasErrorBars: true },
  ],
  ["plot the distribution of a for each c", { kind: "box", y: "a", x: "c" }],
  ["histogram of a by c", { kind: "histogram", y: "a", series: "c" }],
  ["heatmap of a against b and c at 1 bar", { kind: "heatmap", y: "a", x: "b", series: "c at 1 bar" }],
  ["plot the Pareto front of a and b", { isPareto: true, y: "a", x: "b" }],
  ["plot b on the x axis and a on the y axis for each c", { y: "a", x: "b", series: "c" }],
  ["show a by b in a box plot", { kind: "box", y: "a", x: "b" }],
  ["plot how a changes with b as bars", { kind: "bars", y: "a", x: "b" }],
])("the parts of: %s", (question, parts) => {
  expect(JSON.parse(JSON.stringify(figureRequest(question)))).toEqual(parts);
});

test.each([
  "Give me the figure for 2010",
  "Figure out which is best",
  "The chart lists how many songs?",
  "What is the mean of a vs b?",
])("no figure is asked for in: %s", (question) => {
  expect(figureRequest(question, true)).toBeUndefined();
});

test("a curve goes in the order of its x axis, with its units", async () => {
  const figure = await drawn("plot conversion against temperature for each catalyst where pressure is 1 bar");
  expect(figure).toMatchObject({
    kind: "line",
    x: { title: "Temperature (°C)" },
    y: { title: "Conversion (%)" },
    series: [HOSTILE, "Pt/Al2O3"],
  });
  expect(figure.points.map(({ x, y, series }) => [series, x, y].join())).toEqual([
    "0,100,10",
    "0,200,30",
    "1,100,20",
    "1,200,80",
    "1,300,60",
  ]);
  const means = await ofPlan({
    tool: "calculate_data",
    aggregate: "avg",
    column: "Conversion (%)",
    groupBy: ["Temperature (°C)"],
  });
  expect(means.points).toMatchObject([
    { x: 100, y: 15 },
    { x: 200, y: 50, error: expect.closeTo(Math.sqrt(700)) },
    { x: 300, y: 55 },
  ]);
});

test.each([
  "plot conversion against temperature in rainy weather",
  "plot conversion against humidity",
  "plot conversion against temperature for each catalyst and pressure",
  "plot catalyst against temperature",
  "heat map of conversion by catalyst",
])("no word is dropped, so it declines: %s", async (question) => {
  expect((await ask(catalog, question)).status).toBe("unanswerable");
});

test("different samples are not averaged into one curve unasked", async () => {
  const metals = await catalogOf({
    "m.csv": "Metal,Temperature (K),Rate\nPt,400,1\nPt,500,2\nNi,400,5\nNi,500,6\nFe,400,9\nFe,500,9\n",
  });
  const figure = async (question, options) => figureOf(metals, await ask(metals, question, options));
  expect((await figure("rate vs temperature", { wantsFigure: true })).points).toHaveLength(6);
  expect(await figure("plot ln rate against 1000/T for Pt and Ni")).toMatchObject({
    series: ["Ni", "Pt"],
    points: [{ x: 2, y: expect.closeTo(Math.log(6)) }, { x: 2.5 }, { x: 2 }, { x: 2.5, y: 0 }],
  });
});

test("a column called Plot is still asked about", async () => {
  const fields = await catalogOf({ "fields.csv": "Plot,Yield\nA7,3\nB2,5\n" });
  expect((await ask(fields, "Plot with the highest yield?")).figure).toBeUndefined();
});

test("a log scale says what it cannot show, and a fit is straight on it", async () => {
  const { points, notes, fits } = await drawn(
    "scatter plot of rate against temperature for each catalyst with a log scale and a linear fit",
  );
  expect(points).toHaveLength(5);
  expect(notes.join(" ")).toMatch(
    /Pt\/Al2O3: log10\(y\) = 0.01 x - 2 \(R² = 1, n = 3\).*1 limit or word.*1 point at or below zero/,
  );
  expect(fits.slice(2).map(({ y }) => y)).toEqual([expect.closeTo(0.1), expect.closeTo(10)]);
  expect((await drawn("box plot of conversion by catalyst", { fit: true })).notes.at(-1)).toContain(
    "No line is fitted",
  );
});

test("boxes, bins and a front agree with the engine", async () => {
  const { boxes } = await drawn("box plot of conversion by catalyst");
  const quartile = await askPlan(catalog, {
    table: "runs",
    value: "percentile(`Conversion (%)`, 25 where Catalyst = 'Pt/Al2O3')",
  });
  expect(boxes[1].levels).toEqual([20, quartile.answer, 50, 65, 80]);
  expect((await drawn("histogram of conversion")).bins.map(({ from, rows }) => [from, rows].join())).toEqual([
    "10,1",
    "20,1",
    "30,1",
    "40,1",
    "50,1",
    "60,1",
    "80,1",
  ]);
  const keys = [
    { column: "Conversion (%)", order: "highest" },
    { column: "Temperature (°C)", order: "lowest" },
  ];
  const { front } = await ofPlan({ steps: [{ pareto: keys }] });
  expect(front.map(({ x, y }) => [x, y])).toEqual([
    [100, 20],
    [200, 80],
  ]);
});

test("thinning keeps a spike", async () => {
  const long = await catalogOf({
    "trace.csv": `t,signal\n${Array.from({ length: 20_000 }, (_, t) => `${t},${t === 12_345 ? 900 : t % 7}\n`).join("")}`,
  });
  for (const kind of ["line", "scatter"]) {
    const { points } = await figureOf(long, await ask(long, "plot signal against t"), { kind });
    expect(points.length).toBeLessThan(3000);
    expect(points).toContainEqual({ x: 12_345, y: 900, series: 0 });
  }
});

test.each(FIGURE_KINDS)("%s is sound SVG in which labels stay text", async (kind) => {
  const svg = figureSvg(await drawn("plot conversion against temperature for each catalyst", { kind }));
  const [parser, tags, texts] = [new SaxesParser(), new Set(), []];
  parser.on("opentag", ({ name }) => tags.add(name));
  parser.on("text", (text) => texts.push(text));
  parser.write(svg).close();
  expect([...tags].filter((name) => !/^(svg|title|desc|rect|g|path|text|tspan|line)$/.test(name))).toEqual([]);
  expect(texts.join("")).toMatch(/<\/text>.*Pt\/Al2O3/);
  expect(svg).toContain('width="85mm"');
  expect(svg).not.toMatch(/NaN|undefined/);
});

test("every kind of answer has a figure, and a PNG is at 600 dpi", async () => {
  const plans = [
    { value: "count()" },
    { value: "max(`Conversion (%)`)" },
    { value: "some(Catalyst = 'Ni')" },
    { steps: [{ select: ["Catalyst"] }] },
    { steps: [] },
  ];
  for (const plan of plans) expect(figureSvg(await ofPlan(plan))).not.toMatch(/NaN|undefined/);
  const path = join(folderOf(), "figure.PNG");
  await writeFigure(catalog, await ask(catalog, "histogram of conversion"), path);
  const png = readFileSync(path);
  expect([
    png.toString("latin1", 1, 4),
    png.readUInt32BE(16),
    png.toString("latin1", 37, 41),
    png.readUInt32BE(41),
  ]).toEqual(["PNG", 2008, "pHYs", 23_622]);
});

test("formulas have subscripts, and names do not", () => {
  expect(["Pt/Al2O3", "La0.6Sr0.4CoO3", "Ni(OH)2", "H2 uptake", "CO2"].map(typeset)).toEqual([
    "Pt/Al₂O₃",
    "La₀.₆Sr₀.₄CoO₃",
    "Ni(OH)₂",
    "H₂ uptake",
    "CO₂",
  ]);
  for (const name of ["P25", "S2", "SBA-15", "run2.csv", "CS07", "NP12", "Sample3"]) expect(typeset(name)).toBe(name);
  expect(typesetTitle("Rate (mol g-1 h^-1), area (m2/g)")).toBe("Rate (mol g⁻¹ h⁻¹), area (m²/g)");
});
