import type { Column, Table } from "../catalog/table.ts";
import { counted, listed } from "../support/words.ts";

/** Abbreviations that mean one thing across catalysis and materials tables. */
const ABBREVIATIONS: Record<string, string> = {
  temp: "temperature",
  conv: "conversion",
  sel: "selectivity",
  conc: "concentration",
  prep: "preparation",
  tos: "time on stream",
  tof: "turnover frequency",
  ton: "turnover number",
  ghsv: "gas hourly space velocity",
  whsv: "weight hourly space velocity",
  sbet: "BET surface area",
  ssa: "specific surface area",
  pce: "power conversion efficiency",
  voc: "open-circuit voltage",
  jsc: "short-circuit current density",
  sd: "standard deviation",
  std: "standard deviation",
  avg: "average",
};

const FIELDS: Record<string, RegExp> = {
  photocatalysis: /photocat|irradiat|light|lamp|sacrificial/gi,
  electrocatalysis: /overpotential|tafel|farada|current density|electrolyte|electrode/gi,
  "thermal catalysis": /conversion|selectivity|ghsv|whsv|time on stream|calcin|support|turnover/gi,
  "porous materials": /pore|adsor|uptake|zeolite|\bmof|void/gi,
  "computational materials science": /formation.energy|hull|\bpbe|\bhse|\bdft|band.?gap|lattice|\bhomo\b|\blumo\b/gi,
};

const MOST_NAMED_COLUMNS = 8;
const MOST_WORDS = 50;

/** A column's name in plain words. */
export function meaningFromName({ name, annotation: { unit } }: Column): string {
  const stem = unit
    ? name
        .replace("℃", "°C")
        .replace(unit, "")
        .replace(/[([]\s*[)\]]|[,/_ ]+$/g, "")
    : name;
  const words = (stem.trim() || name)
    .replace(/(?<=[a-z]{3})(?=[A-Z][a-z]{2})|_+/g, " ")
    .replace(/\b([A-Za-z]+)\b\.?/g, (whole, word: string) => {
      const key = word.toLowerCase();
      return Object.hasOwn(ABBREVIATIONS, key) ? String(ABBREVIATIONS[key]) : whole;
    })
    .replace(/\s+/g, " ")
    .trim();
  return unit ? `${words} (${unit})` : words;
}

/** A sentence on what a table lists, from its columns' meanings. */
export function descriptionFromColumns({ rows, columns, data }: Table): string {
  const telling = columns.filter(({ name, annotation }) => /\p{L}/u.test(name) && annotation.holds !== "id");
  const named = telling.slice(0, MOST_NAMED_COLUMNS).map((column) => meaningFromName(column).replace(/ \(.*\)$/, ""));
  const rest = columns.length - named.length;
  const parts = rest > 0 ? [...named, counted(rest, named.length > 0 ? "other column" : "column")] : named;
  return withinWordLimit(`${data ? counted(rows, "row") : "A table"} with ${listed(parts) || "no known columns"}.`);
}

/** The research field that at least two of a table's words point to. */
export function fieldFromColumns({ name, columns }: Table): string | undefined {
  const words = [name, ...columns.map((column) => column.annotation.meaning ?? column.name)].join(" ").toLowerCase();
  const scores = Object.entries(FIELDS).map(([field, cues]) => ({ field, score: new Set(words.match(cues)).size }));
  const [best] = scores.sort((a, b) => b.score - a.score);
  return best && best.score >= 2 ? best.field : undefined;
}

/** A description is at most 50 words, as in the paper. */
export function withinWordLimit(text: string): string {
  return text.trim().split(/\s+/).slice(0, MOST_WORDS).join(" ");
}
