import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { beforeAll, describe, expect, test } from "vitest";
import { COMMAND, catalogOf, catatqa, folderOf } from "../../test/support.ts";
import type { Catalog } from "../catalog/catalog.ts";
import { ask } from "./ask.ts";

// Synthetic, apart from the rounded element properties.
const folder = new URL("../../training/cases-screen/tables/", import.meta.url);
const FILES = Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(new URL(name, folder))]));

let catalog: Catalog;
beforeAll(async () => {
  catalog = await catalogOf(FILES);
});

describe("answers", () => {
  test("say how sure they are, and what was linked loosely", async () => {
    const { answer, confidence, reading } = await ask(catalog, "What is the median convresion?");
    expect(answer).toBe(35.5);
    expect(confidence).toBeGreaterThan(0.5);
    expect(reading).toContain('"convresion" as "conversion"');
  });

  test("use the given table alone", async () => {
    const question = "How many catalysts have an M1 element with a melting point above 1500 K?";
    expect(await ask(catalog, question, { table: "screen" })).toMatchObject({ answer: null, tables: ["screen"] });
  });

  test("carry their source rows, with the row number and DOI as typed", async () => {
    const { evidence, unit } = await ask(catalog, "What is the mean yield on Al2O3?");
    expect(unit).toBe("%");
    expect(evidence).toMatchObject({ matched: 2, skipped: 1, source: "screen.csv" });
    expect(evidence?.rows).toMatchObject([{ row: 5, cells: { "Yield (%)": "18", DOI: "10.1000/c" } }]);
  });

  test("are refused quickly where a question names too many columns", async () => {
    const { reason } = await ask(catalog, `List ${"yield, conversion, ".repeat(40)}`);
    expect(reason).toContain("too many values and names");
  });

  test("warn when a zero comes of a value that occurs nowhere", async () => {
    const reply = await ask(catalog, "How many catalysts have Rh as M1?");
    expect(reply.warnings).toEqual([expect.stringContaining("Rh occurs nowhere in M1.")]);
    expect(reply.answer ?? reply.alternatives[0]?.answer).toBe(0);
    const { alternatives, warnings } = await ask(catalog, "How many rows have support Al2O4?");
    expect(warnings).toEqual([expect.stringContaining("Al2O4 occurs nowhere in Support.")]);
    expect(alternatives.map(({ reading }) => reading)).toContainEqual(expect.stringContaining("Support is Al2O3"));
  });
});

describe("refusals", () => {
  test("an absent value is not swapped for its neighbour, which is offered", async () => {
    const reply = await ask(catalog, "What is the band gap of Fe2O3?");
    expect(reply).toMatchObject({ status: "no_match", answer: null });
    expect(reply.alternatives[0]?.plan.conditions).toEqual([{ column: "Formula", op: "=", value: "Fe3O4" }]);
  });

  test.each([
    ["What is the hardness of CaO?", "hardness"],
    ["What is the mean yield of catalysts reduced in a microwave?", "microwave"],
    ["Which solvent gave the highest yield?", "solvent"],
    ["What is the yield and selectivity of K-1?", "selectivity"],
    ["Why does K-6 have a low yield?", "Why"],
    ["How many catalysts have a band gap above 3 K?", "K"],
    ["What is the band gap of CaO in nm?", "nm"],
    ["What is the Heck yield of K-1?", "Heck"],
    ["", "empty"],
    ["yield ".repeat(20_000), "limit"],
    ["哪种催化剂最便宜？", "English"],
  ])("%#: a part that cannot be expressed is never dropped", async (question, cause) => {
    const reply = await ask(catalog, question);
    expect(reply, reply.reading ?? "").toMatchObject({ status: "unanswerable", answer: null });
    expect(reply.reason).toContain(cause);
  });

  test("numbers in different units are neither pooled nor ranked", async () => {
    const rows = ["A,Lead,12,ug/L", "B,Lead,0.5,mg/L", "C,Lead,30,ug/L", "A,Zinc,2,mg/L", "B,Zinc,4,mg/L"];
    const water = await catalogOf({ "water.csv": ["Well,Analyte,Value,Unit", ...rows].join("\n") });
    for (const question of ["What is the mean value for Lead?", "Which well has the highest value for Lead?"])
      expect(await ask(water, question)).toMatchObject({
        answer: null,
        reason: "These rows give Value in mg/L and ug/L. Ask for one of those, or by Unit.",
      });
    expect((await ask(water, "What is the mean value for Zinc?")).answer).toBe(3);
    expect((await ask(water, "mean value for Lead by unit")).answer).toHaveLength(2);
  });

  test("tables that fit equally are ambiguous only where they disagree", async () => {
    const twins = await catalogOf({
      "a.csv": "Sample,Mass (g)\nS-1,2\nS-2,3",
      "b.csv": "Sample,Mass (g)\nS-1,2\nS-2,4",
    });
    expect((await ask(twins, "What is the mass of S-1?")).answer).toEqual([{ "Mass (g)": 2 }]);
    const reply = await ask(twins, "What is the mass of S-2?");
    expect(reply.status).toBe("ambiguous");
    expect(reply.alternatives.map(({ option }) => option)).toEqual(["--table a", "--table b"]);
    expect((await ask(twins, "What is the mass of S-2?", { table: "b" })).answer).toEqual([{ "Mass (g)": 4 }]);
  });

  test("many runs of one shape are all heard, whichever has a number of the question in its name", async () => {
    const run = (at: number) => [
      `run${at}.csv`,
      `Temperature (°C),Conversion (%)\n200,${at % 3 === 0 ? 9 : 4}\n250,20`,
    ];
    const runs = await catalogOf(Object.fromEntries(Array.from({ length: 12 }, (_, at) => run(at + 1))));
    expect((await ask(runs, "Is any conversion above 8% at 200 °C?")).status).toBe("ambiguous");
    expect((await ask(runs, "Is any conversion above 8% at 250 °C?")).answer).toBe(true);
    expect((await ask(runs, "In run9, is any conversion above 8% at 200 °C?")).answer).toBe(true);
  });

  test("the closest reading is offered, and says what it leaves out", async () => {
    const question = "What is the mean yield of catalysts reduced in a microwave?";
    const [closest] = (await ask(catalog, question)).alternatives;
    expect(closest).toMatchObject({
      answer: 12.4,
      option: "--reading 1",
      leavesOut: expect.arrayContaining(["microwave"]),
    });
    expect(await ask(catalog, question, { reading: 1 })).toMatchObject({
      answer: 12.4,
      warnings: [expect.stringContaining("microwave")],
    });
  });

  test("columns that fit equally are picked by number", async () => {
    const gaps = await catalogOf({ "gaps.csv": "Formula,PBE gap (eV),HSE gap (eV)\nGaAs,0.5,1.3\nGaN,1.7,3.2" });
    const reply = await ask(gaps, "What is the gap of GaN?");
    expect(reply.alternatives.map(({ option }) => option)).toEqual(["--reading 1", "--reading 2"]);
    expect((await ask(gaps, "What is the gap of GaN?", { reading: 2 })).answer).toEqual(reply.alternatives[1]?.answer);
  });

  test("a table without data answers nothing", async () => {
    const entry = { "tabular name": "magnets", "field description": "1.[Alloy] - []\n2.[Coercivity] - []" };
    const empty = await catalogOf({ "parameters.json": JSON.stringify({ tabular_parameters: [entry] }) });
    expect(await ask(empty, "What is the mean coercivity?")).toMatchObject({
      status: "unanswerable",
      tables: ["magnets"],
    });
  });
});

describe("a conversation", () => {
  test("follows up batch lines by their ids, and runs plans and picks", async () => {
    const lines = [
      { id: "a", question: "mean conversion on MgO" },
      { id: "b", plan: { table: "screen", tool: "calculate_data", aggregate: "max", column: "Conversion (%)" } },
      { id: "c", question: "and on SiO2?", after: "a" },
      { id: "d", question: "median instead", after: "b" },
      { id: "e", question: "median instead", after: "nowhere" },
      { id: "f", question: "mean yield of catalysts reduced in a microwave" },
      { id: "g", question: "median instead", after: "f" },
      { id: "h", question: "median instead", after: "f", reading: 1 },
      { id: "i", plan: { table: "screen", tool: "guess" } },
    ];
    const file = join(folderOf({ "q.jsonl": lines.map((line) => JSON.stringify(line)).join("\n") }), "q.jsonl");
    const { stdout } = await catatqa(["ask", "--batch", file, "--catalog", catalog.folder]);
    const answers = stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line).answer);
    expect(answers).toEqual([45.5, 61, 26.5, 35.5, null, null, null, 12.5, null]);
  });

  test("is what ask without a question opens", () => {
    const input = "mean conversion on MgO\nand on SiO2?\nWhat is the highest yield?\n";
    const output = execFileSync(process.execPath, [COMMAND, "ask", "--json", "--catalog", catalog.folder], { input });
    expect(
      String(output)
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line).answer),
    ).toEqual([45.5, 26.5, 18]);
  });
});

test("any jumble of words gets a reply, with an answer only when it says so", async () => {
  const words =
    `what which is the of how many mean highest top 3 -1.5 1e400 yield Mn MgO K-1 not or and between than per
    % °C in K ( ) ' " , ? all contain density constructor __proto__ 2024-13-45 温度 support denser no`.split(/\s+/);
  await fc.assert(
    fc.asyncProperty(fc.array(fc.constantFrom(...words), { maxLength: 14 }), async (parts) => {
      const { status, answer, reason } = await ask(catalog, parts.join(" "));
      expect(answer !== null).toBe(status === "answered");
      expect(Boolean(reason)).toBe(status !== "answered");
    }),
    { numRuns: 300 },
  );
});
