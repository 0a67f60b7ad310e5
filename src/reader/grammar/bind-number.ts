import { unitColumnOf } from "../../catalog/unit-columns.ts";
import { indexesNumbers } from "../../catalog/value-index-writer.ts";
import { conversion, convert } from "../../notation/units.ts";
import { call, value as literal } from "../../plan/tree.ts";
import { hint } from "../../support/command-hints.ts";
import type { Lattice } from "../lattice/lattice.ts";
import { differenceConversion } from "../lexicon/differences.ts";
import { isNamedFor, otherUnitInName } from "../lexicon/dimensions.ts";
import type { Field } from "../lexicon/fields.ts";
import { hasDecimalComma } from "../mentions/tokens.ts";
import { specificity, type ValueMention } from "../mentions/value.ts";
import type { Feature } from "../ranker/features.ts";
import { propertiesOf } from "../vocabulary/cues.ts";
import { MULTIPLES } from "../vocabulary/english.ts";
import type { Binding } from "./bind.ts";
import { type Measure, sortOf } from "./meanings.ts";

/** A number against a column of numbers, a statistic of one, or a calculation. */
export function bindNumber(
  { lexicon, tokens, linksAt, fields }: Lattice,
  value: ValueMention,
  measure: Measure,
  isHeld: boolean,
): Binding | undefined {
  const { unit, text, op } = value;
  let number = value.number ?? 0;
  const { field } = measure;
  const sort = sortOf(measure);
  const how = op === "=" ? "equals" : "compares";
  const features: Feature[] = [`${how} ${sort}`];
  const testOf = (given?: string): Binding["test"] => call(op, measure.value, literal(number, given));
  if (tokens[value.to - 1]?.lower === "times" && sort !== "count") return undefined;
  if (!field || sort === "count") {
    const isWhole = Number.isInteger(number) && number >= 0 && !unit;
    return sort === "count" && !isWhole ? undefined : { test: testOf(unit === "%" ? undefined : unit), features };
  }

  const { annotation, profile, name } = field.column;
  if (unit && sort === "id") return undefined;
  // A column in million tonnes holds 2 for "2 million tonnes".
  const multiple = tokens[value.core.to - 1]?.lower ?? "";
  if (Object.hasOwn(MULTIPLES, multiple) && !annotation.unit && field.foldedHeader.includes(multiple))
    number /= MULTIPLES[multiple] ?? 1;
  // "Wider than" says which column, whatever stands before it.
  const named = (linksAt[value.from] ?? []).filter(
    ({ from, words }) =>
      from === value.from && from < value.core.from && /guess|derived|synonym/.test(words.get(from)?.how ?? ""),
  );
  const isNamed = named.some((link) => link.field === field);
  const isRival = (other: Field): boolean =>
    (!unit && measure.cover < 0.9) || other.nameWords.some(({ term }) => field.terms.get(term) === 1);
  if (!isNamed && propertiesOf(tokens[value.from]?.lower).length > 0 && named.some((link) => isRival(link.field)))
    return undefined;
  if (
    sort === "id" &&
    propertiesOf(tokens[value.from]?.lower).some((name) => name !== "date" && name !== "year") &&
    !isNamed
  )
    return undefined;
  if (named.length > 0) features.push(`comparison names this column ${isNamed}`);
  const [assumptions, doubts]: [string[], string[]] = [[], []];
  let [compared, given, isEvident] = [number, undefined as string | undefined, false];
  if (unit && annotation.unit) {
    const restated =
      conversion(unit, annotation.unit) || !field.unitInMeaning
        ? differenceConversion(unit, field.column)
        : conversion(unit, field.unitInMeaning);
    if (restated) number = compared = convert(number, restated);
    const change = restated ? { factor: 1, offset: 0 } : conversion(unit, annotation.unit);
    const isSame = change?.factor === 1 && change.offset === 0;
    features.push(`unit ${unit === annotation.unit ? "as written" : isSame ? "same" : change ? "converts" : "wrong"}`);
    isEvident = change !== undefined;
    if (!change) doubts.push(`${name} is in ${annotation.unit}, which does not measure the same thing as ${unit}.`);
    if (change && !isSame) [given, compared] = [unit, convert(number, change)];
  } else if (unit) {
    const fitsAnother = fields.some(({ column }) => conversion(unit, column.annotation.unit ?? ""));
    features.push(unit === "%" ? "percent of no unit" : "unit unknown", fitsAnother && "unit fits only other columns");
    isEvident = isNamedFor(field, unit);
    features.push(isEvident && "unit fits the name");
    if (fitsAnother && !isEvident && unit !== "%")
      doubts.push(`${name} has no known unit, and another column's is like ${unit}.`);
    if (unitColumnOf(lexicon.table.columns, field.column))
      doubts.push(`Another column gives its units, so ${name} may not be in ${unit} in every row.`);
    const own = otherUnitInName(field, unit);
    const change = own && conversion(unit, own);
    if (change) number = compared = convert(number, change);
    (change ? doubts : assumptions).push(`${name} has no known unit, and was taken to be in ${own ?? unit}.`);
  } else if (annotation.unit) features.push("unit left out");
  if (!profile) return { test: testOf(given), features, isEvident, remarks: { assumptions, doubts } };

  const digits = specificity(value);
  const [low, high] = [Number(profile.min), Number(profile.max)];
  const beyond = Math.max(low - compared, compared - high) / (high - low || 1);
  const table = field.table === lexicon.table.name ? lexicon.table : lexicon.joined;
  const isAbsent = !isHeld && !given && table !== undefined && indexesNumbers(table);
  if (!measure.isAggregate) {
    if (isHeld && !given) features.push(`${how} held`, [`${how} held digits`, digits]);
    if (isAbsent) features.push(`${how} absent`, [`${how} absent digits`, digits]);
    if (op === "=") features.push(profile.distinct <= 12 ? "equals one of few" : "equals one of many");
    if (beyond > 0) features.push(`${how} ${beyond > 1 ? "far" : "just"} out of range`);
  }
  if (unit && !annotation.unit && !isHeld && (beyond > 0 || (unit === "%" && high <= 1)))
    doubts.push(
      `${name} has no known unit, and ${text} lies outside its values. Set its unit in its annotations ${hint("catatqa annotate")}.`,
    );
  if (hasDecimalComma(text)) {
    assumptions.push(`${text} was read as ${number}.`);
    if (op === "=" && !isHeld)
      doubts.push(`${text} may be one number or two. Write ${number}, or put a space after the comma.`);
  }
  const absent = isAbsent && op === "=" && !measure.isAggregate ? [{ columns: field.names, value: number }] : [];
  isEvident ||= !unit && ((isHeld && op === "=") || (sort === "year" && beyond < 1));
  return { test: testOf(given), features, isEvident, remarks: { assumptions, doubts, absent } };
}
