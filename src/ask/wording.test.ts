import { beforeAll, describe, expect, test } from "vitest";
import { catalogOf } from "../../test/support.ts";
import type { Catalog } from "../catalog/catalog.ts";
import { ask } from "./ask.ts";

// Synthetic.
const FILES = {
  runs: `Catalyst,Metal,Support,T (K),Delta T (K),Reaction time (h),Aging time (h),Yield (%),Conversion (%),Mass (g)
R-1,Pt,Al2O3,500,10,2,1,45,60,1
R-2,Pd,SiO2,550,20,4,2,50,70,2
R-3,Pt,SiO2,600,5,3,6,82,90,1.5
R-4,Ni,MgO,650,40,1,3,4.5,20,3
R-5,Cu,Al2O3,700,15,5,4,30,49,0.5
R-6,Ni,TiO2,450,25,6,2,5,10,4`,
  mixes: `Catalyst,M1,M2,Selectivity (%)
K-1,Li,Mn,12.5
K-2,Na,W,18
K-3,Mn,,9
K-4,Li,Na,
K-5,Pt,Au,50`,
  oxides: `Sample,Formula,Promoter,Rate (mmol/g/h),ΔT (°C),Phase change temperature (K),log k,Total flow (mL/min)
S-1,LiMgO2,K,1.5,5,400,0.5,10
S-2,NaMnO2,,2.5,12,500,1.5,20
S-3,CaO,Li,3,30,600,2,30
S-4,La2O3,Na,4,8,700,2.5,10`,
  sorbents: `name,family,cycles,uptake (mmol/g),stable,date,rig,hours
ZIF-8,ZIF,50,1.2,true,2024-01-05,Rig-A,4
ZIF-67,ZIF,40,1.5,false,2024-03-09,Rig-A,6
HKUST-1,carboxylate,12,4.1,false,2024-02-11,Rig-B,3
UiO-66,carboxylate,200,2.3,true,2023-12-01,Rig-B,8`,
};
const NOTEBOOK = {
  "runs.csv": `run_id,run_date,metal,temperature_c,yield_pct
R1,2024-01-05,Pt,400,4
R2,2024-03-09,Pt,500,5
R3,2024-02-01,Pd,460,
R4,2023-05-05,Cu,300,7`,
  "metals.csv": "metal,melting point (K),first ionization energy (eV)\nPt,2041,8.9\nPd,1828,8.3\nCu,1358,7.7",
};
type Name = keyof typeof FILES | "notebook";

const catalogs = {} as Record<Name, Catalog>;
beforeAll(async () => {
  for (const [name, text] of Object.entries(FILES)) catalogs[name as Name] = await catalogOf({ [`${name}.csv`]: text });
  catalogs.notebook = await catalogOf(NOTEBOOK);
});

/** Rows are given as their cells in one list. */
function answers(name: Name, cases: [question: string, expected: unknown][]): void {
  test.each(cases)("%s", async (question, expected) => {
    const { answer, reading, reason } = await ask(catalogs[name], question);
    expect(Array.isArray(answer) ? answer.flatMap(Object.values) : answer, `${reading} ${reason}`).toEqual(expected);
  });
}

function declines(name: Name, cases: [question: string, cause: string][]): void {
  test.each(cases)("declines: %s", async (question, cause) => {
    const reply = await ask(catalogs[name], question);
    expect(reply, reply.reading ?? "").toMatchObject({
      status: "unanswerable",
      reason: expect.stringContaining(cause),
    });
  });
}

describe("a denied claim", () => {
  answers("runs", [
    ["Is it false that Pt has a yield above 80%?", false],
    ["Is it wrong to say that R-3 uses Pd?", true],
    ["It is not true that R-3 uses Pt.", false],
    ["Is the claim that R-3 uses Pt false?", false],
    ["True or false: R-3 uses Pt.", true],
    ["Is it false that all catalysts have a yield above 10%?", true],
    ["Is it false that R-3 has a higher yield than R-1?", false],
    ["Is it false that no catalyst has a yield above 80%?", true],
    ["Not every catalyst has a yield above 10%.", true],
    ["Do none of the Pt catalysts have a yield below 50%?", false],
    ["Does Pt not have a yield above 80%?", false],
    ["Is the yield of Pt never above 50%?", false],
    ["Is any catalyst not on SiO2?", true],
  ]);
  answers("mixes", [
    ["Is it true that not all catalysts have a selectivity above 5%?", false],
    ["Does neither Li nor Na have a selectivity above 15%?", false],
  ]);
  declines("runs", [
    ["Do not all catalysts have a yield above 10%?", "unclear"],
    ["Is it not true that R-3 has a yield above 80%?", "unclear"],
    ["Is there a metal that never has a yield above 40%?", "never"],
  ]);
});

describe("only", () => {
  answers("runs", [
    ["Is Pt the only metal with a yield above 40%?", false],
    ["Is Pt the only metal with a yield above 80%?", true],
    ["At 500 K is Pt the only metal with a yield above 40%?", true],
    ["Do only Pt catalysts have a yield above 40%?", false],
    ["Is Pt used only on SiO2?", false],
    ["Is Pd used exclusively on SiO2?", true],
  ]);
  declines("runs", [
    ["Is there only one catalyst with a yield above 40%?", "only"],
    ["Is Pt at 500 K the only metal with a yield above 40%?", "only"],
  ]);
  declines("mixes", [
    ["Is Li the only metal in K-1?", "only"],
    ["Which catalysts contain only Mn?", "only"],
  ]);
});

describe("a statistic is not taken for a cell", () => {
  answers("runs", [
    ["What is the mean yield above 40%?", 59],
    ["Which 2 metals have the highest mean yield?", ["Pt", 63.5, 2, "Pd", 50, 1]],
  ]);
  answers("oxides", [["Is the total flow of S-1 above 5 mL/min?", true]]);
  declines("runs", [
    ["Is the total reaction time above 10 h?", "many values"],
    ["Is the total reaction time of Pt catalysts above 4 h?", "sum over rows"],
    ["Is the combined mass of the Pt catalysts above 2 g?", "sum over rows"],
    ["Is the overall mass above 10 g?", "many values"],
    ["Are there more than 2 catalysts with a yield above 40%?", "counts rows"],
    ["Which metals have a mean yield above 40%?", "cannot be tested"],
    ["Which support has a maximum yield below 50%?", "cannot be tested"],
    ["Which metal has the highest total mass?", "sum over rows"],
    ["What is the mean of the 2 highest yields?", "two steps"],
    ["What is the mean yield of the top 2 catalysts?", "two steps"],
    ["What is the sum of the three lowest masses?", "sum"],
    ["How many catalysts have a yield above 25%? List the support for each.", "one at a time"],
  ]);
});

describe("arithmetic", () => {
  answers("oxides", [
    ["What is the log k of S-1?", [0.5]],
    ["What is the rate per gram per hour of S-1?", [1.5]],
  ]);
  declines("oxides", [["What is the rate per minute of S-1?", "per minute"]]);
  declines("runs", [
    ["What is the sum of the reaction time and the aging time for R-1?", "Aging time"],
    ["What is the reaction time plus the aging time of R-1?", "arithmetic"],
    ["What is yield / conversion for R-1?", "arithmetic"],
    ["What is the square of the yield of R-1?", "square"],
    ["What is the mean squared yield?", "squared"],
    ["What is the log yield of R-1?", "log"],
    ["What is the logit of the yield of R-1?", "logit"],
    ["What is the inverse temperature of R-1?", "inverse"],
    ["What is the yield per hour of R-1?", "per hour"],
    ["What is the mean yield weighted by mass?", "weighted"],
    ["What is the geometric mean yield?", "geometric"],
  ]);
});

describe("a difference of temperatures takes no offset", () => {
  answers("runs", [
    ["What is the Delta T of R-1 in °C?", [10]],
    ["How many catalysts have a Delta T above 18 °C?", 3],
    ["How many catalysts have a Delta T above 18 °F?", 4],
    ["What is the T of R-1 in °C?", [226.85]],
  ]);
  answers("oxides", [
    ["What is the ΔT of S-1 in K?", [5]],
    ["What is the phase change temperature of S-1 in °C?", [126.85]],
  ]);
  declines("runs", [["What is the Delta T of R-1 in °F?", "difference"]]);
});

describe("an ordinal", () => {
  answers("mixes", [["What is the first metal of K-1?", ["Li"]]]);
  declines("mixes", [["What is the first catalyst?", "place among the rows"]]);
});

describe("numbers", () => {
  answers("runs", [
    ["Which catalyst has a yield of 4,5%?", ["R-4"]],
    ["How many catalysts have a mass above 0,750 g?", 5],
    ["How many catalysts have a T below 1,000 K?", 6],
  ]);
  declines("runs", [
    ["Which catalysts have a reaction time of 2,4 or 5 h?", "one number or two"],
    ["Is the conversion of R-5 about 50%?", "about"],
    ["How many catalysts have a conversion of 50 ± 2%?", "±"],
    ["Which catalysts have a yield just above 40%?", "just"],
  ]);
});

describe("lists of values", () => {
  answers("runs", [
    ["How many catalysts have neither Pt nor SiO2?", 3],
    ["For catalysts neither on MgO nor on SiO2, list the metal for each", ["Pt", "Cu", "Ni"]],
  ]);
  answers("oxides", [["Which formulas have neither Li nor Na?", ["CaO", "La2O3"]]]);
});

describe("no row of a kind", () => {
  answers("runs", [
    ["Is it true that no metal has a yield above 80%?", false],
    ["Is it true that no support has a yield above 90%?", true],
    ["Is there no metal with a yield above 80%?", false],
    ["Which catalysts have no Pt?", ["R-2", "R-4", "R-5", "R-6"]],
  ]);
  answers("sorbents", [
    ["Is it true that no sorbent has an uptake above 4 mmol/g?", false],
    ["Is it false that ZIF-8 has an uptake above 2 mmol/g?", true],
    ["Is it false that ZIF-67 has an uptake above 1 mmol/g?", false],
  ]);
  answers("oxides", [["Is there no promoter in S-2?", true]]);
  declines("sorbents", [["Which families have no stable sorbent?", "several rows"]]);
  declines("oxides", [["Is it true that no promoter has a rate above 2?", "two meanings"]]);
  declines("runs", [
    ["Which metals have no run on SiO2?", "several rows"],
    ["Which supports have no yield above 50%?", "several rows"],
    ["How many supports have no runs with Pt?", "several rows"],
  ]);
});

describe("a count that is in the cells", () => {
  answers("sorbents", [
    ["How many cycles does ZIF-8 have?", [50]],
    ["What is the number of cycles of UiO-66?", [200]],
    ["What is the total number of cycles for the ZIF family?", 90],
    ["What is the total cycles of the ZIF family?", 90],
    ["What is the mean number of cycles?", 75.5],
    ["Which sorbent has the highest number of cycles?", ["UiO-66", 200]],
    ["How many hours in total did Rig-A run?", 10],
    ["How many sorbents have more than 30 cycles?", 3],
    ["How many sorbents are there in total?", 4],
  ]);
  declines("sorbents", [["Is the total number of cycles of the ZIF family above 60?", "sum over rows"]]);
});

describe("a notebook beside a reference table", () => {
  answers("notebook", [
    ["How many runs used a metal with a melting point above 1800 K?", 3],
    ["How many metals have a melting point above 1800 K?", 2],
    ["Which run is the most recent?", ["R2", "Pt", "2024-03-09"]],
    ["When was run R3 done?", ["2024-02-01"]],
    ["Which runs were above 450 °C?", ["R2", "R3"]],
    ["Which runs were above 8 eV?", null],
    ["Which runs have no yield?", ["R3"]],
    ["How many runs are in the log?", 4],
    ["Which metal has the lowest first ionization energy?", ["Cu", 7.7]],
  ]);
});
