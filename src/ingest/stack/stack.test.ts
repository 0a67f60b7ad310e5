import { readFileSync, renameSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { utils, write } from "@e965/xlsx";
import { describe, expect, test } from "vitest";
import { folderOf } from "../../../test/support.ts";
import { editAnnotations } from "../../annotate/edit.ts";
import { askPlan } from "../../ask/ask.ts";
import { Catalog } from "../../catalog/catalog.ts";
import { addPaths } from "../add.ts";
import { refreshTables } from "../refresh.ts";
import { settleDoubt } from "../settle.ts";
import { keepMoreFiles } from "./kept-files.ts";

const BODY = "Time (min),Conversion (%)\n0,10.5\n10,20.5\n20,30.5\n";
const run = (catalyst, temperature = 250, body = BODY) =>
  `# Rig: 2\n# Catalyst: ${catalyst}\n# Temperature: ${temperature} °C\n${body}`;

async function stacked(files, options = {}) {
  const folder = folderOf(files);
  const catalog = await Catalog.open(join(folderOf(), "catalog"));
  const result = await addPaths(catalog, [folder], { stack: true, name: "runs", ...options });
  const reply = (plan = {}) => askPlan(catalog, { table: "runs", steps: [], ...plan });
  const cells = async (name) => (await reply({ steps: [{ select: [name] }] })).answer.map((row) => row[name]);
  const names = () => catalog.table("runs").columns.map(({ name }) => name);
  return { folder, catalog, result, reply, cells, names };
}

describe("settings above the header", () => {
  const kinds = {
    comments: [(c, t) => `# Rig: 2\n# Catalyst: ${c}\n# Temperature: ${t} K\n`, "Temperature"],
    "pairs of cells": [(c, t) => `Rig,2\nCatalyst,${c}\nTemperature (K),${t}\n\n`, "Temperature (K)"],
    "a unit in a third cell": [(c, t) => `Catalyst,${c},\nTemperature,${t},K\n`, "Temperature"],
    "several on a line": [(c, t) => `# Catalyst=${c}; T=${t} K; p=1 bar\n`, "T"],
    "several in a row": [(c, t) => `Catalyst:,${c},,Oven:,${t} K\n\n`, "Oven"],
    "names over values": [(c, t) => `Catalyst,T (K),Operator\n${c},${t},AB\n\n`, "T (K)"],
    "no mark after the name": [(c, t) => `Catalyst ${c}\nOven ${t} K\n`, "Oven"],
  };
  test.each(Object.entries(kinds))("%s", async (_, [head, name]) => {
    const { names, cells, catalog } = await stacked({
      "a.csv": head("Pt/C", 500) + BODY,
      "b.csv": head("Ni-5", 550) + BODY,
    });
    expect(names()).toEqual(["File", "Catalyst", name, "Time (min)", "Conversion (%)"]);
    expect(await cells("Catalyst")).toEqual(["Pt/C", "Pt/C", "Pt/C", "Ni-5", "Ni-5", "Ni-5"]);
    expect(await cells(name)).toEqual([500, 500, 500, 550, 550, 550]);
    expect(catalog.table("runs").columns[2].annotation.unit).toBe("K");
  });

  test("one that alone would pass for a part of the header", async () => {
    const { names, result } = await stacked({ "a.csv": `Catalyst,Pt\n${BODY}`, "b.csv": `Catalyst,Ni\n${BODY}` });
    expect([names(), result.skipped]).toEqual([["File", "Catalyst", "Time (min)", "Conversion (%)"], []]);
  });

  test("a temperature such as 250C, and a header in capitals", async () => {
    const { cells } = await stacked({ "a.csv": `Temp: 250C\n${BODY}`, "b.csv": `Temp: 300C\n${BODY.toUpperCase()}` });
    expect(await cells("Temp")).toEqual([250, 250, 250, 300, 300, 300]);
  });

  test("one that has a column's name, or differs only in how it is written", async () => {
    const head = (time, flow) => `Time (min): ${time}\nFlow: ${flow}\n${BODY}`;
    const { names } = await stacked({ "a.csv": head(1, "50"), "b.csv": head(2, "50.0") });
    expect(names()).toEqual(["File", "Set Time (min)", "Time (min)", "Conversion (%)"]);
  });
});

test("columns line up by name, in one unit, and evidence names each row's file and line", async () => {
  const { cells, reply } = await stacked({
    "run2.csv": "T (°C): 250\nT_wall (°C),Time (min),X (%),ΔT (°C)\n100,30,1.5,5\n110,60,2.5,5\n",
    "run10.csv": "T (K): 573.15\n\nx (%);time (h);T_wall (K);ΔT (K)\n<0,5;2;400;7\n4,5 ± 0,2;3;410,5;7\n".replace(
      "x (%)",
      "X (%)",
    ),
    "run1.csv": "T (°C): 200\nT_wall (°C),Time (min),X (%),ΔT (°C)\n90,30,0.7,5\n95,60,0.9,5\n",
  });
  expect(await cells("T (°C)")).toEqual([200, 200, 250, 250, 300, 300]);
  expect(await cells("T_wall (°C)")).toEqual([90, 95, 100, 110, 126.85, 137.35]);
  expect(await cells("ΔT (°C)")).toEqual([5, 5, 5, 5, 7, 7]);
  expect(await cells("Time (min)")).toEqual([30, 60, 30, 60, 120, 180]);
  expect(await cells("X (%)")).toEqual([0.7, 0.9, 1.5, 2.5, "<0,5", 4.5]);
  const { evidence } = await reply({ steps: [{ filter: "`Time (min)` = 180" }] });
  expect(evidence.rows).toMatchObject([
    { file: "run10.csv", row: 5, cells: { "Time (min)": "3 h", "X (%) uncertainty": "0.2" } },
  ]);
});

test("only a name that says a difference converts with no offset", async () => {
  const levels = ["Diffusion temperature", "Drop temperature", "Phase change T", "T of the drop", "Std temperature"];
  const differences = [
    "Temperature difference",
    "T_diff",
    "Temperature drop",
    "Rise in temperature",
    "Delta T",
    "T std",
  ];
  const all = [...levels, ...differences];
  const file = (unit, value) => `${all.map((name) => `${name} (${unit})`)}\n${all.map(() => value)}\n`;
  const { reply } = await stacked({ "a.csv": file("°C", 20), "b.csv": file("K", 573.15) });
  const [, row] = (await reply()).answer;
  expect(all.map((name) => row[`${name} (°C)`])).toEqual([...levels.map(() => 300), ...differences.map(() => 573.15)]);
});

test("more files never overwrite a kept one", async () => {
  const { catalog, cells } = await stacked({ "a.csv": run("Pt"), "b.csv": run("Ni") }, { isTemporary: true });
  const clashing = folderOf({ "0.csv": run("Ru"), "a.csv": run("Pd") });
  for (const path of [clashing, join(clashing, "a.csv")])
    await expect(keepMoreFiles(catalog, "runs", path)).rejects.toThrow(/"a.csv" with other content.*Rename/);
  await keepMoreFiles(catalog, "runs", folderOf({ "a.csv": run("Pt"), "c.csv": run("Co") }));
  await refreshTables(catalog, { tables: ["runs"] });
  expect([...new Set(await cells("Catalyst"))]).toEqual(["Pt", "Ni", "Co"]);
});

test("a file that does not fit is named, and gives no row", async () => {
  const { result, cells, reply } = await stacked({
    "a.csv": run("Pt"),
    "b.csv": run("Ni"),
    "c.csv": run("Co"),
    "other.csv": "Time (min),Area\n0,1\n1,2\n",
    "unit.csv": run("Fe", 250, BODY.replace("(min)", "(bar)")),
    "words.csv": run("Cu", 250, "Time (min),Conversion (%)\n0,low\n10,high\n"),
  });
  expect(result.skipped.map(({ file, reason }) => `${file.split("/").at(-1)}: ${reason}`)).toEqual([
    'other.csv: It lacks "Conversion (%)" and has "Area", unlike the others, so it is not in the stack.',
    'unit.csv: It gives "Time (bar)" in bar, and the others in min, so it is not in the stack.',
    'words.csv: It has text in "Conversion (%)", where the others have numbers, so it is not in the stack.',
  ]);
  expect(new Set(await cells("File"))).toEqual(new Set(["a.csv", "b.csv", "c.csv"]));
  expect((await reply()).warnings).toEqual(["runs leaves out what did not fit in other.csv and 2 other files."]);
});

test("a file that is like the first but for a summary, a code or a gap is read with care", async () => {
  const { cells } = await stacked({
    "a.csv": "Step,T (K)\nheat,300.5\nhold,310.5\ncool,320.5\n",
    "b.csv": "Step,T (K)\nheat,300\nhold,310\ncool,320\nMean,310\n",
    "c.csv": "Step,T (K)\nheat,300\nhold,-999\ncool,320\n",
    "d.csv": "Step,T (K)\r\nheat,1.5e+02\r\nhold,n.d.\r\n",
    "e.csv": "\ufeffStep,T (K)\r\nheat,1.5e+02\r\nhold,7",
  });
  expect(await cells("T (K)")).toEqual([300.5, 310.5, 320.5, 300, 310, 320, 300, null, 320, 150, null, 150, 7]);
});

test("labels that look like numbers in some files are labels in all", async () => {
  const { cells } = await stacked({
    "a.csv": "Vial,m (g)\n1,2.5\n2,3.5\n3,1\n",
    "b.csv": "Vial,m (g)\n4b,2.5\n5b,3.5\n",
  });
  expect(await cells("Vial")).toEqual(["1", "2", "3", "4b", "5b"]);
});

test("the sheets of a workbook, and the parts of a file's name", async () => {
  const book = utils.book_new();
  for (const [sheet, gas] of [
    ["first", "N2"],
    ["second", "Ar"],
  ])
    utils.book_append_sheet(
      book,
      utils.aoa_to_sheet([["Gas:", gas], [], ["t (s)", "p (bar)", "n"], [1, 2, 1], [2, 3, 1]]),
      sheet,
    );
  const bytes = write(book, { type: "buffer", bookType: "xlsx" });
  const { reply, result } = await stacked(
    { "Pt_300K.xlsx": bytes, "old.xlsx": bytes },
    { pattern: "{Metal}_{T (K)}K" },
  );
  const { answer, evidence } = await reply({ steps: [{ filter: "Gas = 'Ar' and `t (s)` = 2" }] });
  expect(answer).toEqual([
    { File: "Pt_300K.xlsx", Sheet: "second", Metal: "Pt", "T (K)": 300, Gas: "Ar", "t (s)": 2, "p (bar)": 3, n: 1 },
  ]);
  expect(evidence.rows).toMatchObject([{ file: "Pt_300K.xlsx, sheet second", row: 5 }]);
  expect(result.skipped[0].reason).toContain("does not match the pattern");
});

test("a doubt is settled by another file, or else travels with the table", async () => {
  const log = (day) => `Day,n (mol)\n${day}/03/2024,1\n${day}/04/2024,2\n`;
  expect(await (await stacked({ "a.csv": log("01"), "b.csv": log("25") })).cells("Day")).toContain("2024-03-01");
  const { catalog, reply, cells } = await stacked({ "a.csv": log("01"), "b.csv": log("02") });
  expect((await reply({ value: "max(Day)" })).status).toBe("ambiguous");
  expect((await reply({ value: "sum(`n (mol)`)" })).answer).toBe(6);
  await settleDoubt(catalog, "runs", "date-order", "mdy");
  expect(await cells("Day")).toEqual(["2024-01-03", "2024-01-04", "2024-02-03", "2024-02-04"]);
});

test("a number finds the cells that a file typed with fewer digits in its own unit", async () => {
  const { reply, folder, catalog } = await stacked({
    "a.csv": "Oven: 300 °C\nT (°C),X (%)\n299.85,1\n300,2\n",
    "b.csv": "Oven: 200 °C\nT (°C),X (%)\n200,3\n350,4\n",
    "k.csv": "Oven: 573 K\nT (K),X (%)\n473,5\n573,6\n",
  });
  const found = async (filter) =>
    (await reply({ steps: [{ filter }, { select: ["X (%)"] }] })).answer.map((row) => row["X (%)"]);
  const check = async () => {
    expect(await found("`T (°C)` = 300 °C")).toEqual([2, 6]);
    expect(await found("`T (°C)` >= 300")).toEqual([2, 4, 6]);
    expect(await found("`T (°C)` < 300 °C")).toEqual([1, 3, 5]);
    expect(await found("Oven = 300 °C")).toEqual([1, 2, 5, 6]);
    expect(catalog.table("runs").notes).toContain('k.csv: "T (K)" was converted from K to °C.');
  };
  await check();
  writeFileSync(join(folder, "b.csv"), "Oven: 210 °C\nT (°C),X (%)\n200,3\n350.0,4\n");
  await refreshTables(catalog);
  await check();
});

test("a setting is a number whatever each file's unit and decimal mark, and beside a word", async () => {
  const file = (pressure, body = BODY) => `# Pressure: ${pressure}\n${body}`;
  const semicolons = "Time (min);Conversion (%)\n0;10\n10;20\n20;30\n";
  const { cells, reply } = await stacked({
    "a.csv": file("1 bar"),
    "b.csv": file("100 kPa"),
    "c.csv": file("2,5 bar", semicolons),
    "d.csv": file("0.5 MPa"),
    "e.csv": file("ambient"),
    "f.csv": file("1,250 bar", semicolons),
  });
  expect([...new Set(await cells("Pressure"))]).toEqual([1, 2.5, 5, "ambient", 1.25]);
  expect((await reply({ value: "count(where Pressure = 1 bar)" })).answer).toBe(6);
});

test("plain add suggests stacking", async () => {
  const { result } = await stacked(
    { "a.csv": run("Pt"), "b.csv": run("Ni"), "c.csv": "x,y\n1,2\n3,4\n" },
    { stack: false, name: undefined },
  );
  expect(result.stackable).toEqual(["a", "b"]);
});

describe("refresh", () => {
  test("a settled doubt holds for like files, and others raise their own", async () => {
    const semicolons = "T (°C);Area\n200;1,250\n250;2,125\n";
    const { folder, catalog, reply, cells } = await stacked({
      "a.csv": semicolons,
      "b.csv": "T (°C),Area\n200,1100\n250,2200\n",
    });
    await settleDoubt(catalog, "runs", "decimal", "comma");
    writeFileSync(join(folder, "c.csv"), semicolons.replace("1,250", "1,500"));
    writeFileSync(join(folder, "d.csv"), 'T (°C),Area\n200,"1,250"\n250,"3,750"\n');
    await refreshTables(catalog);
    expect(catalog.table("runs").doubts.map(({ id }) => id)).toEqual(["decimal@commas"]);
    expect((await reply({ value: "max(Area)" })).status).toBe("ambiguous");
    await settleDoubt(catalog, "runs", "decimal@commas", "point");
    expect(await cells("Area")).toEqual([1.25, 2.125, 1100, 2200, 1.5, 2.125, 1250, 3750]);
    expect((await reply({ value: "max(Area)" })).answer).toBe(3750);
  });

  test("a setting that no longer differs keeps its column", async () => {
    const { folder, catalog, cells, names } = await stacked({ "a.csv": run("Pt"), "b.csv": run("Ni", 300) });
    const before = names();
    rmSync(join(folder, "b.csv"));
    await refreshTables(catalog, { prune: true });
    expect([names(), await cells("Temperature")]).toEqual([before, [250, 250, 250]]);
  });

  test("answers name a changed file that no longer fits, until it changes again", async () => {
    const { folder, catalog, reply } = await stacked({ "a.csv": run("Pt"), "b.csv": run("Ni") });
    writeFileSync(join(folder, "a.csv"), run("Pt", 250, "Time (min),Conversion (%),Note\n0,1,x\n10,2,y\n"));
    await refreshTables(catalog);
    expect((await reply()).warnings).toEqual([
      'a.csv no longer fits runs, which keeps its earlier rows. It has "Note", unlike the others. Correct the file, and then refresh.',
    ]);
    writeFileSync(join(folder, "a.csv"), run("Co"));
    expect((await reply()).warnings).toEqual([expect.stringContaining("1 changed file")]);
    await refreshTables(catalog);
    expect((await reply()).warnings).toEqual([]);
  });

  test("takes in new and changed files, and reads no other", async () => {
    const { folder, catalog, reply, cells, names } = await stacked({ "b.csv": run("Pt"), "d.csv": run("Ni") });
    await editAnnotations(catalog, "runs", { columns: { Catalyst: { meaning: "The metal" } } });
    // Other bytes under the same size and time would show if the file were read.
    const { modified } = catalog.table("runs").data.stack.files[0];
    writeFileSync(join(folder, "b.csv"), run("XX"));
    utimesSync(join(folder, "b.csv"), 1000, 1000);
    await catalog.change((tables) =>
      JSON.parse(JSON.stringify(tables).replace(`"modified":${modified}`, '"modified":1000000')),
    );
    writeFileSync(join(folder, "a.csv"), run("Co", 300, "Conversion (%),Time (h)\n5,1\n6,2\n"));
    writeFileSync(join(folder, "d.csv"), `${run("Ni")}30,40.5\n`);
    expect((await reply()).warnings[0]).toMatch(/has changed since it was read: it has 1 new file and 1 changed file/);

    const { tables } = await refreshTables(catalog);
    expect(tables).toMatchObject([
      { status: "refreshed", rowsBefore: 6, rows: 9, files: { added: ["a.csv"], changed: ["d.csv"] } },
    ]);
    expect(names()).toEqual(["File", "Catalyst", "Temperature", "Time (min)", "Conversion (%)"]);
    expect(await cells("Catalyst")).toEqual(["Co", "Co", "Pt", "Pt", "Pt", "Ni", "Ni", "Ni", "Ni"]);
    expect(await cells("Temperature")).toEqual([300, 300, ...Array(7).fill(250)]);
    expect(await cells("Time (min)")).toEqual([60, 120, 0, 10, 20, 0, 10, 20, 30]);
    expect(catalog.table("runs").columns[1].annotation.meaning).toBe("The metal");
    expect((await reply()).warnings).toEqual([]);
    expect((await refreshTables(catalog)).tables[0].status).toBe("unchanged");
  });

  test("keeps the rows of a file that is gone or spoilt, and follows one that is renamed", async () => {
    const { folder, catalog, cells } = await stacked({ "a.csv": run("Pt"), "b.csv": run("Ni"), "c.csv": run("Co") });
    const files = async () => [...new Set(await cells("File"))];
    rmSync(join(folder, "a.csv"));
    renameSync(join(folder, "b.csv"), join(folder, "z.csv"));
    writeFileSync(join(folder, "c.csv"), "");
    const { tables, failures } = await refreshTables(catalog);
    expect(tables[0].files).toEqual({ added: ["z.csv"], changed: [], gone: ["a.csv"], removed: ["b.csv"] });
    expect(failures[0].message).toContain("keeps its earlier rows");
    expect(await files()).toEqual(["a.csv", "c.csv", "z.csv"]);
    await refreshTables(catalog, { prune: true });
    expect(await files()).toEqual(["c.csv", "z.csv"]);
    rmSync(folder, { recursive: true });
    expect((await refreshTables(catalog, { prune: true })).tables).toMatchObject([{ status: "gone", rows: 6 }]);
  });

  test("reads one file again with its options and its name", async () => {
    const path = join(folderOf({ "log.csv": "id,x\n1,5\n2,-1\n" }), "log.csv");
    const catalog = await Catalog.open(join(folderOf(), "catalog"));
    await addPaths(catalog, [path], { name: "mine", missing: ["-1"] });
    const sum = () => askPlan(catalog, { table: "mine", value: "sum(x)" });
    writeFileSync(path, readFileSync(path));
    expect((await sum()).warnings).toEqual([]);
    writeFileSync(path, "id,x\n1,5\n2,-1\n3,7\n4,-1\n");
    expect(await sum()).toMatchObject({
      answer: 5,
      warnings: ["log.csv has changed since it was read. Refresh the table (catatqa refresh mine)."],
    });
    expect((await refreshTables(catalog)).tables).toMatchObject([{ name: "mine", status: "refreshed", rows: 4 }]);
    expect(await sum()).toMatchObject({ answer: 12, warnings: [] });
    rmSync(path);
    expect((await refreshTables(catalog)).tables).toMatchObject([{ status: "gone", rows: 4 }]);
  });
});
