// The columns that a question may use, and what each is to a scientist.
import type { Column, Table } from "../../catalog/table.ts";
import { conversion, convert } from "../../notation/units.ts";
import { labelOf, stemsOf } from "../columns/labels.ts";
import { otherUnits } from "../columns/other-units.ts";
import { fameOf, type Quantity, quantityNamed } from "../columns/quantities.ts";
import { hasLimits } from "../columns/roles.ts";
import type { TableSample } from "../columns/table-sample.ts";
import { type Traits, traitsOf } from "../columns/traits.ts";
import { namesOf } from "./rewording.ts";

export interface Variable extends Traits {
  name: string;
  /** Its plain name, and the ways to say it. */
  label: string;
  names: string[];
  unit: string | undefined;
  /** The other units in which its values are handy numbers. */
  otherUnits: string[];
  /** Whether it says what the material is or how it was made, and not how it was tested. */
  isOfMaterial: boolean;
  quantity: Quantity | undefined;
  goal: Quantity["goal"];
  /** A z-score, or a quantity whose unit is not known, has an order, but no value that anyone would ask for. */
  isScaled: boolean;
  /** Whether it repeats a measurement in a later run, and so is of interest beside the first. */
  isRepeat: boolean;
  /** Whether 0 stands for "none reported", which leaves a mean or a share open to argument. */
  hasPlaceholder: boolean;
}

/** In words. A longer name is an annotation, which nobody would say. */
const LONGEST_NAME = 4;
/** A table that measures more than this is asked only about the well-known quantities, if it has a few. */
const MANY_OUTCOMES = 8;
const NEEDS_A_UNIT = /\b(conductivity|magneti[sz]ation|modulus)$/;
const IN_A_RUN = / in (run|cycle|trial) \d+$/;
const OF_THE_TEST =
  /\b(lamp|light|sacrificial|electrolyte|solvent|reactor|test|feed|atmosphere|base|reagent|reactant|pollutant)\b/i;
const OF_THE_MAKING =
  /calcin|anneal|sinter|ag(e)?ing|treatment|synthesis|reduction|drying|milling|tempering|austenit|crystalli[sz]ation|loading|content|support/i;
const OF_THE_MAKE_UP =
  /support|carrier$|promoter|dopant|additive|metal|element|cation|anion|^halide|site|host|matrix|linker|structure|family|class|grade|phase|morphology|preparation|synthesis|processing|route/i;

export function variablesOf(sample: TableSample): Variable[] {
  const { table } = sample;
  return traitsOf(sample).flatMap((traits): Variable[] => {
    const { name, annotation, type } = traits.column;
    const { noun: label } = labelOf(table, name);
    const meaning = annotation.meaning ?? "";
    const isPlain = !hasLimits(traits.column) && !annotation.missing?.length && !label.includes('"');
    const isDoubted = table.doubts?.some(({ columns }) => columns?.includes(name) ?? true);
    const isClear = isPlain && !isDoubted && traits.purpose !== "none";
    const names = isClear ? namesOf(table, name) : [];
    if (names.length === 0) return [];
    const quantity = traits.purpose === "measured" ? quantityNamed(label) : undefined;
    const isInverted = /^(negative|minus) log/.test(label) && quantity?.goal === "highest";
    return [
      {
        ...traits,
        interest: traits.fullness * prominenceOf(table, traits.column, quantity),
        name,
        label,
        names,
        unit: type === "number" ? annotation.unit : undefined,
        otherUnits: handyUnits(traits, label),
        isOfMaterial: !OF_THE_TEST.test(label) && (type === "number" ? OF_THE_MAKING : OF_THE_MAKE_UP).test(label),
        quantity,
        goal: isInverted ? "lowest" : quantity?.goal,
        isScaled: /\b(standardi|normali)[sz]ed\b/i.test(meaning) || (!annotation.unit && NEEDS_A_UNIT.test(label)),
        isRepeat: IN_A_RUN.test(label) && !label.endsWith(" 1"),
        hasPlaceholder: /\b(0|zero) (where|if|when|means|marks)\b/i.test(meaning),
      },
    ];
  });
}

function handyUnits({ column: { annotation }, cells, ascending }: Traits, label: string): string[] {
  const [low = 0, high = 0] = [0.3, 0.7].map((share) =>
    Number(cells[ascending[Math.floor(share * ascending.length)] ?? -1]),
  );
  const typical = -low > high ? low : high;
  return otherUnits(annotation.unit, label).filter((unit) => {
    const change = conversion(annotation.unit ?? "", unit);
    const value = change ? convert(typical, change) : 0;
    return change?.offset ? value > 0 : Math.abs(value) >= 0.05 && Math.abs(value) < 600;
  });
}

/** People ask most about how well something did, what the table says that it is about, and what has a short name. */
function prominenceOf(table: Table, column: Column, quantity: Quantity | undefined): number {
  const stems = stemsOf(labelOf(table, column.name).noun.toLowerCase());
  const described = stemsOf(table.annotation.description?.toLowerCase() ?? "");
  const mentioned = stems.filter((stem) => described.includes(stem)).length / Math.max(1, stems.length);

  return ((1 + mentioned) * fameOf(quantity)) / Math.max(3, stems.length);
}

/** Whether its name is short, and is not just the terse header of a column whose meaning is a sentence. */
export function isSayable({ names, column: { annotation } }: Variable): boolean {
  const isSentence = annotation.origin !== "inferred" && /^(how|whether|which|what)\b/i.test(annotation.meaning ?? "");
  return !isSentence && names.every((name) => name.replace(IN_A_RUN, "").split(" ").length <= LONGEST_NAME);
}

/** The measurements worth asking about. */
export function outcomesAmong(variables: readonly Variable[]): Variable[] {
  const measured = variables.filter(({ purpose, rowsWith }) => purpose === "measured" && rowsWith.size > 3);
  const sayable = measured.some(isSayable) ? measured.filter(isSayable) : measured;
  const wellKnown = sayable.filter(
    ({ quantity, label }) => quantity && stemsOf(label.replace(quantity.pattern, "")).length <= 2,
  );
  const chosen = measured.length > MANY_OUTCOMES && wellKnown.length > 2 ? wellKnown : sayable;
  const most = Math.max(...chosen.map(({ interest }) => interest));
  return chosen.filter(({ interest }) => interest >= most / 20);
}

const METHOD =
  /\b(PBE|HSE|LDA|GGA|SCAN|B3LYP|DFT|GCMC|NMR|GC)\w*|\b(experimental|measured|calculated|computed|simulated|predicted|theoretical|isolated|initial|final|from)\b|\b(in )?(run|cycle|trial) \d+/gi;

/** Whether two columns are one quantity, by two methods or at two times. */
export function areVersions(a: Variable, b: Variable): boolean {
  const [first, second] = [a, b].map(({ label }) => label.replace(METHOD, "").replace(/\s+/g, " ").trim());
  return a !== b && a.unit === b.unit && first === second;
}

/** Whether people study two measurements together. Of one that is not known, nothing says that they do not. */
export function areRelated(a: Variable, b: Variable, apartFrom?: string): boolean {
  const [first, second] = [a, b].map(({ label }) => label.match(/\b(PBE|HSE|LDA|GGA|SCAN)/)?.[0]);
  if (areVersions(a, b) || (first && second && first !== second)) return false;
  if (!a.quantity || !b.quantity) return a.quantity === b.quantity;
  return (
    a.quantity !== b.quantity &&
    a.quantity.themes.some((theme) => theme !== apartFrom && b.quantity?.themes.includes(theme))
  );
}
