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
};
type Name = keyof typeof FILES;

const catalogs = {} as Record<Name, Catalog>;
beforeAll(async () => {
  for (const [name, text] of Object.entries(FILES)) catalogs[name as Name] = await catalogOf({ [`${name}.csv`]: text });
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
