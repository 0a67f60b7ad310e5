import fc from "fast-check";
import { beforeAll, describe, expect, test } from "vitest";
import { catalogOf } from "../../test/support.ts";
import type { Catalog } from "../catalog/catalog.ts";
import { ask } from "./ask.ts";

// Synthetic, apart from the rounded element properties.
const FILES = {
  "screen.csv": `Catalyst,M1,M2,Support,Method,Temp. (°C),Time (h),Yield (%),Conversion (%),DOI
K-1,Li,Mn,MgO,impregnation,700,2,12.5,30,10.1000/a
K-2,Na,W,SiO2,sol-gel,800,4,18,41,10.1000/b
K-3,Mn,,SiO2,impregnation,750,1,9,12,10.1000/b
K-4,Li,Na,Al2O3,sol-gel,850,0.5,18,52,10.1000/c
K-5,Pt,Au,Al2O3,hydrothermal,650,8,,5,
K-6,Au,Mn,MgO,impregnation,900,3,4.5,61,10.1000/d`,
  "oxides.csv": `Formula,Band gap (eV),Lattice constant (Å),Space group
O2Ti,3.2,3.78,I41/amd
Fe3O4,0.1,8.39,Fd-3m
Co3O4,1.6,8.08,Fd-3m
CaCO3,6,4.99,R-3c
CaO,7.1,4.81,Fm-3m
Nb3Sn1,0,5.29,Pm-3n`,
  "elements.csv": `Symbol,Density (g/cm3),Melting point (K),IsAlkali
Li,0.53,454,1
Na,0.97,371,1
Mn,7.2,1519,0
W,19.25,3695,0
Pt,21.45,2041,0
Au,19.3,1337,0`,
};

let catalog: Catalog;
beforeAll(async () => {
  catalog = await catalogOf(FILES);
});

const cells = (answer: unknown) => (Array.isArray(answer) ? answer.map((row) => Object.values(row)) : answer);

describe("answers", () => {
  test.each([
    ["What is the yield of K-2?", [[18]]],
    ["yield and conversion of catalyst K-1", [[12.5, 30]]],
    ["Which catalysts have a conversion between 30 and 52%?", [["K-1"], ["K-2"], ["K-4"]]],
    ["How many catalysts have a yield of no more than 9%?", 2],
    ["How many catalysts have a yield of 12.5% or more?", 3],
    ["How many catalysts contain Mn?", 3],
    ["How many catalysts contain neither Li nor Na?", 3],
    ["How many catalysts are on MgO or alumina?", 4],
    ["How many catalysts use a support other than silica?", 4],
    ["How many catalysts have no yield?", 1],
    ["How many different supports are there?", 3],
    ["What is the mean yield of the sol-gel catalysts?", 18],
    ["What is the median conversion?", 35.5],
    ["standard deviation of the yield on SiO2", Math.SQRT2 * 4.5],
    ["What is the highest conversion?", 61],
    [
      "Which catalyst has the highest yield?",
      [
        ["K-2", 18],
        ["K-4", 18],
      ],
    ],
    [
      "Top 2 catalysts by conversion",
      [
        ["K-6", 61],
        ["K-4", 52],
      ],
    ],
    [
      "Mean conversion per support",
      [
        ["Al2O3", 28.5, 2],
        ["MgO", 45.5, 2],
        ["SiO2", 26.5, 2],
      ],
    ],
    ["Which support has the lowest average conversion?", [["SiO2", 26.5, 2]]],
    ["What is the most common method?", [["impregnation", 3]]],
    ["How many catalysts ran above 1100 K?", 2],
    ["How many catalysts ran for less than 90 minutes?", 2],
    ["What is the temperature of K-1 in kelvin?", [[973.15]]],
    ["What is the band gap of TiO₂ in meV?", [[3200]]],
    ["band gap of titanium dioxide", [[3.2]]],
    ["What is the lattice constant of Nb3Sn in nm?", [[0.529]]],
    ["Which formulas contain cobalt?", [["Co3O4"]]],
    ["Which formulas contain C?", [["CaCO3"]]],
    ["Is Pt denser than Au?", true],
    ["Which is denser, Pt or Au?", [["Pt", 21.45]]],
    ["How many catalysts ran at 800 °C?", 1],
    ["melting point of Au in °C", [[1063.85]]],
    [
      "highest conversion of every support",
      [
        ["Al2O3", 52],
        ["MgO", 61],
        ["SiO2", 41],
      ],
    ],
    ["How was K-5 prepared?", [["hydrothermal"]]],
    ["How many catalysts gave 18% yield or better?", 2],
    ["Is gold denser than platinum?", false],
    ["Is the mean conversion on MgO higher than on SiO2?", true],
    ["Do all sol-gel catalysts have a yield above 15%?", true],
    ["Are all conversions above 10%?", false],
    ["Does K-1 have a yield of 18%?", false],
    ["Catalyst K-2 has a yield of 18%.", true],
    ["How many catalysts have an M1 element with a melting point above 1500 K?", 2],
  ])("%s", async (question, expected) => {
    const reply = await ask(catalog, question);
    expect(reply, reply.reading ?? "").toMatchObject({ status: "answered" });
    if (typeof expected === "number") expect(reply.answer, reply.reading ?? "").toBeCloseTo(expected, 9);
    else expect(cells(reply.answer), reply.reading ?? "").toEqual(expected);
  });

  test("carry their source rows, with the row number and DOI as typed", async () => {
    const { evidence, unit } = await ask(catalog, "What is the mean yield on Al2O3?");
    expect(unit).toBe("%");
    expect(evidence).toMatchObject({ matched: 2, skipped: 1, source: "screen.csv" });
    expect(evidence?.rows).toMatchObject([{ row: 5, cells: { "Yield (%)": "18", DOI: "10.1000/c" } }]);
  });

  test("warn when a zero comes of a value that occurs nowhere", async () => {
    const reply = await ask(catalog, "How many catalysts have Rh as M1?");
    expect(reply).toMatchObject({ answer: 0, warnings: ["Rh occurs nowhere in M1."] });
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
    ["What is the mean and the median yield?", "median"],
    ["What is the second highest conversion?", "second"],
    ["Why does K-6 have a low yield?", "Why"],
    ["What percentage of catalysts have a yield above 10%?", "percentage"],
    ["How many catalysts have a band gap above 3 K?", "K"],
    ["What is the band gap of CaO in nm?", "nm"],
    ["Which supports never gave a yield above 10%?", "never"],
    ["What is the support loading of K-1?", "Support"],
    ["What is the Heck yield of K-1?", "Heck"],
    ["Which catalysts have a yield within 1% of 18?", "within"],
    ["", "empty"],
    ["yield ".repeat(20_000), "limit"],
    ["哪种催化剂最便宜？", "English"],
  ])("%#: a part that cannot be expressed is never dropped", async (question, cause) => {
    const reply = await ask(catalog, question);
    expect(reply, reply.reading ?? "").toMatchObject({ status: "unanswerable", answer: null });
    expect(reply.reason).toContain(cause);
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
