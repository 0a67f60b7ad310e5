import type { Table } from "../../catalog/table.ts";
import { parseFormula } from "../../notation/formula.ts";
import { labelOf, stemsOf } from "../columns/labels.ts";
import { hasLimits } from "../columns/roles.ts";
import type { TableSample } from "../columns/table-sample.ts";
import { type Traits, traitsOf } from "../columns/traits.ts";
import { namesOf } from "./rewording.ts";

/** A column that questions may use, with the ways to name it. */
export interface Variable extends Traits {
  name: string;
  names: string[];
  unit: string | undefined;
}

/** A table as its questions see it: what its rows are, and which columns name, were set and were measured. */
export interface Subject {
  table: Table;
  sample: TableSample;
  /** The numbers of the sampled rows. */
  rows: readonly number[];
  /** What one row is, in the singular and the plural. */
  noun: [one: string, many: string];
  /** Whether that is a thing which its name stands for, and not an entry or an event. */
  isThing: boolean;
  /** The column that names a row. */
  naming: Variable | undefined;
  /** Chemical formulas, with the elements of each sampled row. */
  formulas: { variable: Variable; elements: Set<string>[] } | undefined;
  categories: Variable[];
  settings: Variable[];
  outcomes: Variable[];
}

const LONGEST_NAME = 9;
const THINGS =
  /(?<![\w-])((?:photo|electro)?catalyst|(?:super)?alloy|perovskite|molecule|compound|crystal|element|framework|zeolite|polymer|mineral|solvent|oxide|composition|material|specimen|sample|device|run)s?\b/i;
const NOTATION = /smiles|inchi|^structure of/i;
const EVENTS = /\b(experiment|calculation|test|measurement|simulation|trial|observation)s\b/i;

export function subjectOf(sample: TableSample): Subject {
  const { table } = sample;
  const variables = traitsOf(sample).flatMap((traits): Variable[] => {
    const { name, annotation, type } = traits.column;
    const { noun } = labelOf(table, name);
    const isPlain =
      !hasLimits(traits.column) &&
      !annotation.missing?.length &&
      !noun.includes('"') &&
      noun.split(" ").length <= LONGEST_NAME;
    const isDoubted = table.doubts?.some(({ columns }) => columns?.includes(name) ?? true);
    const names = isPlain && !isDoubted && traits.purpose !== "none" ? namesOf(table, name) : [];
    const interest = traits.interest * prominenceOf(table, traits);
    return names.length > 0
      ? [{ ...traits, interest, name, names, unit: type === "number" ? annotation.unit : undefined }]
      : [];
  });
  const identifying = variables.filter(({ purpose, isShort }) => purpose === "identifies" && isShort);
  const naming = identifying.find(({ column }) => column.annotation.holds === "formula") ?? identifying[0];
  const set = variables.filter(({ purpose }) => purpose === "set");
  const settings = set.filter(({ role }) => role === "measure" || role === "ordinal");
  const isOneEach = identifying.some(({ variety }) => variety > 0.99);
  const noun = nounOf(
    table,
    isOneEach ? naming : undefined,
    settings.some(({ unit }) => unit),
  );
  return {
    table,
    sample,
    rows: Array.from({ length: sample.size }, (_, row) => row),
    isThing: THINGS.test(noun[0]),
    noun,
    naming,
    formulas: formulasOf(naming),
    categories: set.filter(
      ({ role, isShort, names }) => role === "category" && isShort && !NOTATION.test(names.join()),
    ),
    settings,
    outcomes: variables.filter(({ purpose, rowsWith }) => purpose === "measured" && rowsWith.size > 3),
  };
}

/** People ask most about what the table says that it is about, what has a unit, and what has a short name. */
function prominenceOf(table: Table, { column: { name, annotation } }: Traits): number {
  const { noun } = labelOf(table, name);
  const [stems, described] = [stemsOf(noun), stemsOf(table.annotation.description?.toLowerCase() ?? "")];
  const mentioned = stems.filter((stem) => described.includes(stem.toLowerCase())).length / Math.max(1, stems.length);
  // Its meaning was too long to use, so only a terse header is left.
  const isTerse =
    annotation.origin !== "inferred" &&
    annotation.meaning &&
    !stemsOf(annotation.meaning.toLowerCase()).some((stem) => stemsOf(noun.toLowerCase()).includes(stem));
  return ((1 + 4 * mentioned) * (annotation.unit ? 2 : 1) * (isTerse ? 0.05 : 1)) / Math.max(2, stems.length) ** 2;
}

/** Rows are called things only where each thing has one row, since a count of them would otherwise be open to argument. */
function nounOf(table: Table, naming: Variable | undefined, hasSettings: boolean): Subject["noun"] {
  const { description = "", origin } = table.annotation;
  const described = origin === "inferred" ? "" : description;
  const label = naming ? labelOf(table, naming.name).noun : "";
  const thing =
    naming &&
    (THINGS.exec(label)?.[1] ??
      THINGS.exec(described)?.[1] ??
      { formula: "compound", element_symbol: "element" }[naming.column.annotation.holds as string]);
  const noun = (
    thing ??
    EVENTS.exec(described)?.[1] ??
    (hasSettings && table.annotation.field ? "experiment" : undefined)
  )?.toLowerCase();
  return noun ? [noun, `${noun}s`] : ["entry", "entries"];
}

function formulasOf(variable: Variable | undefined): Subject["formulas"] {
  if (variable?.column.annotation.holds !== "formula") return undefined;
  const parsed = variable.cells.map((cell) => (cell === null ? new Map<string, number>() : parseFormula(String(cell))));
  const isClear = parsed.filter((one) => !one).length <= 0.01 * parsed.length;
  return isClear ? { variable, elements: parsed.map((one) => new Set(one?.keys())) } : undefined;
}
