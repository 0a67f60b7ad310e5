import { join } from "node:path";
import { expect, test } from "vitest";
import { folderOf } from "../../../test/support.ts";
import { Catalog } from "../../catalog/catalog.ts";
import { seededRandom } from "../../support/random.ts";
import { addPaths } from "../add.ts";

const FILES = Number(process.env.LAYOUT_FILES ?? 150);
const LABELS = [
  ["Catalyst", ["Pt/C", "Pd/C", "Ni/MgO", "Ru"]],
  ["Site", ["North", "South", "Old mill", "East"]],
];
const MEASURES = ["Yield (%)", "Rate (mol/h)", "Area (m2/g)", "TON", "Mass (g)"];

/** Up to nine rows: a group's label, a series that starts again in each group, and measurements. */
function knownTable({ int, pick }) {
  const [[name, labels], first] = [pick(LABELS), int(3)];
  const names = [name, "T (K)", ...MEASURES.slice(first, first + 1 + int(3))];
  const rows = labels
    .slice(0, 2 + int(2))
    .flatMap((label) =>
      Array.from({ length: 2 + int(2) }, (_, step) => [
        label,
        300 + 25 * step,
        ...names.slice(2).map(() => (10 + int(900)) / 10),
      ]),
    );
  return { names, rows };
}

const isRepeat = (rows, at) => rows[at][0] === rows[at - 1]?.[0];
const sumOf = (rows, at) => Number(rows.reduce((sum, row) => sum + (row[at] ?? 0), 0).toFixed(1));

/** Each writes one thing into `file`, and changes `rows` only where the thing changes what is true. */
const LAYOUTS = {
  "labels written once": (file, { rows }, { pick }) => {
    const mark = pick(["", "", "〃", "ditto"]);
    for (const [at, line] of file.body.entries()) if (isRepeat(rows, at)) line[0] = mark;
  },
  "a footnote letter": (file, _, { int }) => {
    file.body[int(file.body.length)][2] += "a";
    file.below.push(["a Measured twice."]);
  },
  "a declared code": (file, { rows }, { int, pick }) => {
    const [at, code] = [int(rows.length), pick(["-9999", "-999", "9999"])];
    [rows[at][rows[at].length - 1], file.body[at][rows[at].length - 1]] = [null, code];
    file.above.push([pick([`# missing value: ${code}`, `# ${code} = no data`])]);
  },
  subtotals: (file, { rows, names }, { pick }) => {
    const label = pick([(group) => `${group} Total`, () => "Subtotal", (group) => `Sum of ${group}`]);
    for (const [at, [group]] of rows.entries()) {
      const own = rows.filter((row) => row[0] === group);
      if (rows[at + 1]?.[0] !== group)
        file.after[at].push([label(group), "", ...names.slice(2).map((_, column) => String(sumOf(own, column + 2)))]);
    }
  },
  "a grand total": (file, { rows, names }) => {
    file.after.at(-1).push(["Total", "", ...names.slice(2).map((_, column) => String(sumOf(rows, column + 2)))]);
  },
  "a row switched off": (file, { names }, { int }) => {
    file.after[int(file.after.length)].push(names.map((_, at) => (at === 0 ? "#Fe" : "555")));
    file.above.push(["# rig 2"]);
  },
  "a title": (file) => file.above.unshift(["Screening of the second series"]),
  settings: (file) => file.above.push(["Operator:", "AB"], ["Flow:", "20"]),
  "a second page": (file, { names }, { int }) => file.after[int(file.after.length - 1)].push(names),
};

function written(file, { pick }) {
  const lines = [
    ...file.above,
    file.names,
    ...file.body.flatMap((line, at) => [line, ...file.after[at]]),
    ...file.below,
  ];
  const style = pick([",", "\t", ";", "aligned", "markdown"]);
  const isFull = (line) => line.length === file.names.length;
  if (style === "aligned")
    return lines.map((line) =>
      line
        .map((cell) => (isFull(line) ? cell.padEnd(18) : `${cell} `))
        .join("")
        .trimEnd(),
    );
  if (style === "markdown") {
    const drawn = lines.map((line) => (isFull(line) ? `| ${line.join(" | ")} |` : line.join(" ")));
    return drawn.toSpliced(file.above.length + 1, 0, `|${file.names.map(() => "--:").join("|")}|`);
  }
  return lines.map((line) =>
    line.map((cell) => (style === ";" ? cell.replace(/(?<=\d)\.(?=\d)/, ",") : cell)).join(style),
  );
}

async function readAll(texts) {
  const folder = folderOf(Object.fromEntries(texts.map((text, at) => [`${String(at).padStart(5, "0")}.txt`, text])));
  const { tables, failures } = await addPaths(await Catalog.open(join(folder, "c")), [folder], { dryRun: true });
  return texts.map((_, at) => {
    const name = String(at).padStart(5, "0");
    const { columns, firstRows, doubts } = tables.find((table) => table.name === name) ?? {};
    const failure = failures.find(({ file }) => file.includes(name))?.message;
    return { got: failure ?? { names: columns.map(({ name }) => name), rows: firstRows }, doubts };
  });
}

const fileOf = ({ names, rows }) => ({
  above: [],
  names,
  body: rows.map((row) => row.map((cell) => String(cell ?? ""))),
  after: rows.map(() => []),
  below: [],
});

test("a table written in a random mix of layouts comes back, or raises a doubt", { timeout: 600_000 }, async () => {
  const random = seededRandom(process.env.LAYOUT_SEED ?? "mixed layouts");
  const cases = Array.from({ length: FILES }, () => {
    const table = knownTable(random);
    const file = fileOf(table);
    for (const write of Object.values(LAYOUTS)) if (random.int(3) === 0) write(file, table, random);
    return { table, text: `${written(file, random).join("\n")}\n` };
  });
  const results = await readAll(cases.map(({ text }) => text));
  const misread = cases.flatMap(({ table, text }, at) => {
    const { got, doubts } = results[at];
    return doubts || JSON.stringify(got) === JSON.stringify(table) ? [] : [`${text}${JSON.stringify(got)}`];
  });
  expect(misread).toEqual([]);
  expect(results.filter(({ doubts }) => doubts).length).toBeLessThan(FILES / 20);
});

test("a clean table gets no doubt and loses no row", { timeout: 600_000 }, async () => {
  const random = seededRandom(process.env.LAYOUT_SEED ?? "clean tables");
  const tables = Array.from({ length: FILES / 2 }, () => {
    const { names, rows } = knownTable(random);
    const [named, blank, negative] = [0, 1, 2].map(() => random.int(rows.length));
    for (const [at, row] of rows.entries()) row.push(at === negative ? -999 : -600 - random.int(900));
    [rows[blank][0], rows[named][0]] = [null, "Total"];
    return { names: [...names, "E (mV)"], rows };
  });
  const results = await readAll(tables.map((table) => `${written(fileOf(table), random).join("\n")}\n`));
  expect(results).toEqual(tables.map((table) => ({ got: table, doubts: undefined })));
});
