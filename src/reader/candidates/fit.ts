import { indexesNumbers } from "../../catalog/value-index-writer.ts";
import { parseFormula } from "../../notation/formula.ts";
import { conversion, convert } from "../../notation/units.ts";
import { numberOf } from "../../notation/values.ts";
import type { Comparison } from "../../plan/plan.ts";
import { differenceConversion } from "../lexicon/differences.ts";
import type { Field } from "../lexicon/fields.ts";
import { shapeOf, textSampleOf } from "../lexicon/text-sample.ts";
import { hasDecimalComma, mayNameRows } from "../mentions/tokens.ts";
import { specificity, type ValueMention } from "../mentions/value.ts";
import type { Features } from "../rank.ts";
import type { Context } from "./context.ts";

/** How a value would serve as a condition on a field. */
export interface Fit {
  test: Omit<Comparison, "column">;
  features: Features;
  /** Whether the value alone points to this field, without words that name it. */
  isSelfEvident: boolean;
  /** Whether the column is known to hold the value, or known not to. */
  isHeld?: boolean;
  doubt?: string;
  assumption?: string;
}

export function fitOf(context: Context, value: ValueMention, field: Field): Fit | undefined {
  const { type } = field.column;
  const hits = value.hits.filter(
    ({ table, column }) => table === field.table && (column === field.column.name || field.names.includes(column)),
  );
  const stored = (hits.find((hit) => hit.value === value.text) ?? hits[0])?.value;
  const test = { op: value.op, value: stored ?? value.text };
  if (type === "unknown") return fitUnseen(value, field);
  if (type === "number")
    return value.kind === "number" ? fitNumber(context, value, field, hits.length > 0) : fitElement(value, field);
  if (value.kind === "text") return type === "text" || stored ? fitText(context, value, field, stored) : undefined;
  if (type === "date") {
    const isDate = value.kind === "date" || (/^(1[89]|20)\d\d$/.test(value.text) && !value.unit);
    return isDate
      ? { test, features: { dateFits: 1, numberHeld: stored ? 1 : 0 }, isSelfEvident: value.kind === "date" }
      : undefined;
  }
  const holdsDigits = field.column.profile?.examples.some((example) => numberOf(example) !== undefined);
  if (stored === undefined && (!holdsDigits || value.unit)) return undefined;
  const features = stored === undefined ? {} : { numberHeld: 1, heldDigits: specificity(value) };
  return {
    test,
    features,
    isSelfEvident: stored !== undefined && /^0\d|-/.test(value.text),
    isHeld: stored === undefined ? undefined : true,
  };
}

/** In a table without data, only a unit tells what a column holds. */
function fitUnseen(value: ValueMention, { column }: Field): Fit | undefined {
  const own = column.annotation.unit;
  if (own && value.kind !== "number") return undefined;
  const test = { op: value.op, value: value.number ?? value.text };
  const isSameUnit = own && value.unit ? conversion(value.unit, own) !== undefined : undefined;
  const guessedWords = value.isLiteral || value.kind !== "text" ? 0 : value.to - value.from + 0.7;
  return {
    test,
    features: { guessedWords, sameUnit: isSameUnit ? 1 : 0, wrongUnit: isSameUnit === false ? 0.5 : 0 },
    isSelfEvident: isSameUnit === true,
  };
}

function fitNumber({ lexicon, tokens }: Context, value: ValueMention, field: Field, isFound: boolean): Fit {
  const { number = 0, op, unit } = value;
  const { annotation, profile, name } = field.column;
  const digits = specificity(value);
  // The 111 of Pt(111) is a label, and a column of a few such whole numbers holds it.
  const isIndex =
    /^\d{3,4}$/.test(value.text) && !unit && tokens[value.from - 1]?.text === "(" && (profile?.distinct ?? 0) < 30;
  const fit: Fit = { test: { op, value: number }, features: {}, isSelfEvident: isFound && (digits >= 0.6 || isIndex) };
  let compared = number;
  if (unit && annotation.unit) {
    const restated =
      conversion(unit, annotation.unit) || !field.unitInMeaning
        ? differenceConversion(unit, field.column)
        : conversion(unit, field.unitInMeaning);
    if (restated) fit.test.value = compared = convert(number, restated);
    const change = restated ? { factor: 1, offset: 0 } : conversion(unit, annotation.unit);
    const isSame = change?.factor === 1 && change.offset === 0;
    fit.features[isSame ? "sameUnit" : change ? "convertibleUnit" : "wrongUnit"] = 1;
    fit.isSelfEvident ||= change !== undefined;
    if (!change) fit.doubt = `${name} is in ${annotation.unit}, which does not measure the same thing as ${unit}.`;
    if (change && !isSame) [fit.test.unit, compared] = [unit, convert(number, change)];
  } else if (unit) {
    fit.features.unitUnknown = 1;
    fit.assumption = `${name} has no known unit, and was taken to be in ${unit}.`;
  }
  const isInRange = compared >= Number(profile?.min) && compared <= Number(profile?.max);
  const table = field.table === lexicon.table.name ? lexicon.table : lexicon.joined;
  if (fit.test.unit === undefined && isFound) {
    Object.assign(fit.features, { numberHeld: op === "=" ? 1 : 0.5, heldDigits: digits });
    fit.isHeld = true;
  } else if (fit.test.unit === undefined && table && indexesNumbers(table)) {
    Object.assign(fit.features, {
      numberAbsent: op === "=" ? 1 : 0,
      absentDigits: op === "=" ? digits : Math.max(0, digits - 0.6),
    });
    fit.isHeld = false;
  }
  if (!isInRange && field.names.length === 1) fit.features.outOfRange = 1;
  if (!isInRange && unit && !annotation.unit && !isFound) {
    fit.doubt = `${name} has no known unit, and ${value.text} lies outside its values. Set its unit with "annotate".`;
  }
  if (hasDecimalComma(value.text)) {
    fit.assumption = `${value.text} was read as ${number}. ${fit.assumption ?? ""}`.trim();
    if (op === "=" && !isFound)
      fit.doubt = `${value.text} may be one number or two. Write ${number}, or put a space after the comma.`;
  }
  return fit;
}

function fitElement({ element }: ValueMention, { column }: Field): Fit | undefined {
  if (!element || column.annotation.holds !== "atomic_number") return undefined;
  return { test: { op: "=", value: element.number }, features: { textHeld: 0.7 }, isSelfEvident: true };
}

function fitText(
  context: Context,
  value: ValueMention,
  field: Field,
  stored: string | number | undefined,
): Fit | undefined {
  const { holds } = field.column.annotation;
  const { examples, parts, elements, shapes, holdsCompounds } = textSampleOf(field.column);
  const containment = containmentOf(context, value);
  const isPart = stored === undefined && value.formula && parts.has(value.formula);
  if (isPart && holds !== "formula" && field.names.length === 1) {
    const test = { op: value.element ? "contains_element" : "contains", value: value.formula ?? "" } as const;
    return { test, features: { textHeld: Math.max(0.6, containment) }, isSelfEvident: true };
  }
  if (
    value.element &&
    holdsCompounds &&
    (containment > (examples.includes(value.element.symbol) ? 0.7 : 0) || stored === undefined)
  ) {
    // In "with Pt or SiO2", Pt is the metal that another column holds, and no part of a support.
    const isElsewhere =
      stored === undefined &&
      value.hits.length > 0 &&
      examples.length === field.column.profile?.distinct &&
      !elements.has(value.element.symbol);
    const features =
      containment > 0 ? { textHeld: containment, heldElsewhere: isElsewhere ? 1 : 0 } : { textAbsent: 1 };
    const test = { op: containment > 0 ? "contains_element" : "=", value: value.element.symbol } as const;
    return { test, features, isSelfEvident: true, isHeld: containment > 0 ? undefined : false };
  }
  if (containment === 1 && !value.element && !holds && stored === undefined) {
    return {
      test: { op: "contains", value: value.formula ?? value.text },
      features: {},
      isSelfEvident: holdsCompounds,
    };
  }
  if (stored !== undefined) {
    const spellings = new Set(value.hits.filter(({ column }) => column === field.column.name).map((hit) => hit.value));
    const isRespelt = value.formula && !value.element && spellings.size > 1 && parseFormula(String(stored));
    const features = {
      textHeld: stored === value.text ? 1 : 0.7,
      heldLength: Math.min(1, String(stored).length / 12),
      ignoresContaining: containment === 1 && field.names.length === 1 ? 1 : 0,
    };
    return {
      test: { op: isRespelt ? "same_formula" : "=", value: stored },
      features,
      isSelfEvident: true,
      isHeld: true,
    };
  }
  if (!value.isLiteral) return undefined;
  const absent = { features: { textAbsent: 1, heldElsewhere: value.hits.length > 0 ? 1 : 0 }, isHeld: false };
  if (value.formula && !value.element && holds === "formula") {
    return {
      test: { op: "same_formula", value: value.formula },
      features: { textAbsent: 1, shapeFits: 1 },
      isSelfEvident: true,
    };
  }
  const fitsShape = value.element ? holds === "element_symbol" : shapes.has(shapeOf(value.text));
  const test = { op: "=", value: value.formula ?? value.text } as const;
  if (fitsShape) return { test, ...absent, features: { ...absent.features, shapeFits: 1 }, isSelfEvident: true };
  return holds === "element_symbol" ? undefined : { test, ...absent, isSelfEvident: false };
}

/** 1 for "contains Co" or "Co-based", less for "with Co" or "Co compounds", and otherwise 0. */
function containmentOf({ tokens, cues, values }: Context, value: ValueMention): number {
  let [from, to] = [value.from, value.to];
  const isListed = (at: number): boolean =>
    /^(and|or|nor|,|both|either|neither|no|any|the|element|word|")$/.test(tokens[at]?.lower ?? "") ||
    values.some((other) => other.element && other.from === at);
  while (isListed(from - 1) || (/^(not|but)$/.test(tokens[from - 1]?.lower ?? "") && from < value.from + 1)) from--;
  if (tokens[to]?.text === "-") to++;
  const isCue = cues.some(
    ({ kind, ...cue }) =>
      (kind === "contains" && cue.to === from) || ((kind === "contains" || kind === "free") && cue.from === to),
  );
  if (isCue) return 1;
  return mayNameRows(tokens[to]) || /^(with|without|have|has|lack|lacks|lacking)$/.test(tokens[from - 1]?.lower ?? "")
    ? 0.7
    : 0;
}
