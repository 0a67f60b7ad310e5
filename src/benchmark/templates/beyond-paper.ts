import type { Table } from "../../catalog/table.ts";
import type { Random } from "../../support/random.ts";
import { otherUnits } from "../columns/other-units.ts";
import type { TableSample } from "../columns/table-sample.ts";
import { LEVELS } from "../record.ts";
import { isRecorded } from "./check.ts";
import { type Sketch, sketch } from "./compose.ts";
import { isOrder } from "./slots.ts";
import { UNANSWERABLE_REASONS } from "./template.ts";

/** Properties that one might ask of a material or an experiment. Only those that no table mentions are used. */
const PROPERTIES = [
  "price",
  "supplier",
  "colour",
  "toxicity",
  "viscosity",
  "hardness",
  "solubility",
  "purity",
  "shelf life",
  "humidity",
  "wettability",
  "roughness",
  "funding agency",
  "carbon footprint",
  "tensile strength",
  "turnover frequency",
  "flammability",
];

/** A question that gives a bound, or wants its answer, in another unit than the table's. */
export function conversionSketch(sample: TableSample, random: Random): Sketch | undefined {
  const found = sketch(
    sample,
    random.pick(["search_value", "data_filtering", "calculate_data"] as const),
    random.pick(LEVELS),
    random,
  );
  if (!found) return undefined;
  const { asked, terms } = found.outline;
  const [only] = asked.length === 1 ? asked : [];
  const forAnswer = only
    ? otherUnits(sample.columns.get(found.answer[0] ?? "")?.column.annotation.unit, only.label.noun)
    : [];
  const bound = terms.find((term) => isOrder(term.slot) && otherUnits(term.unit, term.label.noun).length > 0);
  if (bound && (forAnswer.length === 0 || random.int(2) === 0)) {
    bound.slot.unit = random.pick(otherUnits(bound.unit, bound.label.noun));
    return found;
  }
  if (!only || forAnswer.length === 0) return undefined;
  only.unit = random.pick(forAnswer);
  return { ...found, unit: only.unit };
}

/** A lookup that reads like any other, though the tables hold no answer to it. */
export function unanswerableSketch(sample: TableSample, tables: readonly Table[], random: Random): Sketch | undefined {
  const unanswerable = random.pick(UNANSWERABLE_REASONS);
  const found = sketch(sample, "search_value", random.pick(LEVELS), random, unanswerable === "no_row" ? 2 : 1);
  if (!found || unanswerable !== "no_column") return found && { ...found, unanswerable };
  const noun = random.pick(PROPERTIES);
  if (isRecorded(tables, noun)) return undefined;
  return {
    ...found,
    unanswerable,
    answer: [noun],
    outline: { ...found.outline, asked: [{ label: { noun, isSymbol: false } }] },
  };
}
