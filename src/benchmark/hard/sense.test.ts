import { expect, test } from "vitest";
import { catalogOf } from "../../../test/support.ts";
import { seededRandom } from "../../support/random.ts";
import { generate } from "../generate/generate.ts";

const random = seededRandom(1, "sense");
const between = (low, high) => (low + (high - low) * random.fraction()).toFixed(2);
const rows = Array.from({ length: 150 }, (_, at) => [
  `R-${at}`,
  random.pick(["CeO2", "TiO2", "SiO2", "ZrO2"]),
  random.pick(["ethanol", "water", "toluene"]),
  random.pick([400, 500, 600]),
  random.pick([200, 250, 300, 350]),
  random.pick([0, 0, 1.5, 3.5]),
  between(1, 90),
  between(5, 95),
  between(20, 300),
  between(1, 30),
  random.pick(["Y", "N"]),
  random.pick(["Catal. Today", "Appl. Catal. B"]),
]);
const HEADER =
  "Run,Supp.,Solvent,T_calc (°C),T_rxn (°C),K loading (wt%),X_CO2 (%),S_MeOH (%),S_BET (m2/g),Coke (wt%),Degassed,Journal";
const catalog = await catalogOf({ "runs.csv": [HEADER, ...rows].join("\n") });
const { records } = await generate(catalog, { profile: "hard", perType: 30 });
const questions = records.map(({ question }) => question);
const matching = (pattern) => questions.filter((question) => pattern.test(question));

test("a table with no annotations is asked about in words, and not about its bookkeeping", () => {
  expect(questions).toHaveLength(120);
  for (const words of [/CO2 conversion/, /MeOH selectivity/, /supported on|-supported/, /calcined at/, /containing/])
    expect(matching(words), `${words}`).not.toEqual([]);
  expect(matching(/_|Supp\.|R-\d|degassed|journal|loading of 0/i)).toEqual([]);
});

test("people seek much conversion and little coke, past round numbers", () => {
  expect(matching(/lowest (\w+ )?(CO2|MeOH)|(conversion|selectivity) below|coke (above|of at least)/)).toEqual([]);
  expect(matching(/conversion above \d?[05]%/)).not.toEqual([]);
  expect(matching(/(above|below|at least) \d+\.\d\d/)).toEqual([]);
});

test("a material's own property is not conditioned on how it was tested", () => {
  const ofArea = records.filter(({ question }) => /surface area/.test(question) && !/CO2|MeOH|coke/.test(question));
  expect(ofArea).not.toEqual([]);
  expect(ofArea.filter((one) => /Solvent|T_rxn/.test(one["column names"].join()))).toEqual([]);
});

test("a question about a single dopant is asked only where the first place holds every single one", async () => {
  const symbols = ["Fe", "Co", "Ni", "Cu", "Zn", "Mn"];
  const elements = ["Symbol,Electronegativity", ...symbols.map((symbol, at) => `${symbol},${1.5 + at / 13}`)];
  const doped = Array.from({ length: 60 }, (_, at) => [
    symbols[at % 6],
    at < 12 ? symbols[(at + 1) % 6] : "",
    between(1, 90),
  ]);
  const joinsWith = async (...more) => {
    const tables = await catalogOf({
      "doped.csv": ["Dopant 1,Dopant 2,Yield (%)", ...doped, ...more].join("\n"),
      "elements.csv": elements.join("\n"),
    });
    const made = await generate(tables, { profile: "hard", perType: 0, extras: { cross_table: 1 } });
    return made.records.map(({ question }) => question);
  };
  expect(await joinsWith()).toEqual([expect.stringContaining("with a single dopant")]);
  expect(await joinsWith(",Fe,50")).toEqual([]);
});

test("no figure rests on a join of formulas that the two tables write differently", async () => {
  const metals = ["Ti", "Zr", "Hf", "Ce", "Sn", "Ge", "Mn", "Ru", "Ir", "Mo", "Cr", "Pb"];
  const hosts = Array.from({ length: 60 }, (_, at) => [`${metals[at % 12]}O2`, (at % 12) + Number(between(1, 4))]);
  const joinsWith = async (first) => {
    const oxides = metals.map((metal, at) => [at === 0 ? first : `${metal}O2`, -1 - at / 7]);
    const tables = await catalogOf({
      "vacancies.csv": ["Host formula,Vacancy formation energy (eV)", ...hosts].join("\n"),
      "oxides.csv": ["Formula,Formation enthalpy (eV/atom)", ...oxides].join("\n"),
    });
    const made = await generate(tables, { profile: "hard", perType: 0, extras: { cross_table: 2 } });
    return made.records.filter(({ question }) => question.includes("under the same formula"));
  };
  expect(await joinsWith("TiO2")).not.toEqual([]);
  expect(await joinsWith("O2Ti")).toEqual([]);
});
