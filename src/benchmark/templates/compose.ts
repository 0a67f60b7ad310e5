import type { Tool } from "../../plan/plan.ts";
import type { Random } from "../../support/random.ts";
import { isAdditive } from "../columns/purposes.ts";
import type { SampledColumn, TableSample } from "../columns/table-sample.ts";
import type { Level } from "../record.ts";
import { askedOf, Chooser } from "./outlines.ts";
import { calculationSentence, filterSentence, judgmentSentence, lookupSentence, type Outline } from "./sentences.ts";
import type { TemplateBody } from "./template.ts";

/** A template before it is put into words. */
export interface Sketch extends Omit<TemplateBody, "text"> {
  outline: Outline;
}

const AGGREGATES = [
  "avg",
  "avg",
  "avg",
  "median",
  "median",
  "min",
  "min",
  "max",
  "max",
  "sum",
  "count",
  "count",
] as const;
/** Chooses the columns and operators of a question of the paper's four types. */
export function sketch(sample: TableSample, tool: Tool, level: Level, random: Random, fewest = 1): Sketch | undefined {
  const chooser = new Chooser(sample, random);
  const aggregate = tool === "calculate_data" ? random.pick(AGGREGATES) : undefined;
  const asked: (SampledColumn | undefined)[] = [];
  if (tool === "search_value") asked.push(chooser.ask("reporting"));
  if (tool === "data_filtering") asked.push(chooser.ask("listing"));
  if (aggregate && aggregate !== "count")
    asked.push(chooser.ask("calculating", (one) => aggregate !== "sum" || isAdditive(sample.table, one.column)));
  // The paper's templates use at least two columns.
  const conditions = chooser.terms(tool, level, asked.length === 0 ? 2 : fewest);
  const second =
    !aggregate && asked.length > 0 && random.int(tool === "search_value" ? 8 : 3) === 0 && chooser.ask("reporting");
  const columns = [...asked, ...(second ? [second] : [])];
  if (!conditions || !columns.every((one) => one !== undefined)) return undefined;
  return {
    table: sample.table.name,
    tool,
    answer: columns.map(({ column }) => column.name),
    ...(aggregate ? { aggregate } : {}),
    outline: { ...conditions, asked: columns.map((one) => askedOf(sample, one, random)) },
  };
}

export function worded({ outline, table, tool, ...rest }: Sketch, random: Random): TemplateBody {
  const sentence = { search_value: lookupSentence, making_judge: judgmentSentence, data_filtering: filterSentence };
  const text =
    tool === "calculate_data"
      ? calculationSentence(outline, rest.aggregate ?? "count", random)
      : sentence[tool](outline, random);
  return { table, tool, text, ...rest };
}
