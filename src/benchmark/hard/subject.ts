import type { Catalog } from "../../catalog/catalog.ts";
import type { Column, Table } from "../../catalog/table.ts";
import { streamRows } from "../../engine/run-plan.ts";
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
  /** Chemical formulas, the elements of each sampled row, and those elements that some formula leaves open to argument. */
  formulas: { variable: Variable; elements: Set<string>[]; unclear: Set<string> } | undefined;
  /** Numbered columns that list the elements of one thing in no telling order, such as "metal 1" and "metal 2". */
  lists: { noun: string; names: string[]; variables: Variable[] }[];
  /** The categories that could be looked up in another table. */
  keys: Variable[];
  categories: Variable[];
  settings: Variable[];
  outcomes: Variable[];
}

/** In words. A longer name is an annotation, which nobody would say. */
const LONGEST_NAME = 4;
const PLACE_NUMBER = / (?:in position )?\d\b|\b(?:first|second|third|fourth|fifth|main|host) /;
const MOST_FORMULAS = 500_000;
const THINGS =
  /(?<![\w-])((?:photo|electro)?catalyst|(?:super)?alloy|perovskite|molecule|compound|crystal|element|framework|zeolite|polymer|mineral|solvent|oxide|composition|material|specimen|sample|device|run)s?\b/i;
const NOTATION = /smiles|inchi|^structure of/i;
const EVENTS = /\b(experiment|calculation|test|measurement|simulation|trial|observation)s\b/i;

export async function subjectOf(catalog: Catalog, sample: TableSample): Promise<Subject> {
  const { table } = sample;
  const variables = traitsOf(sample).flatMap((traits): Variable[] => {
    const { name, annotation, type } = traits.column;
    const { noun } = labelOf(table, name);
    const isPlain = !hasLimits(traits.column) && !annotation.missing?.length && !noun.includes('"');
    const isDoubted = table.doubts?.some(({ columns }) => columns?.includes(name) ?? true);
    const names = isPlain && !isDoubted && traits.purpose !== "none" ? namesOf(table, name) : [];
    const interest = traits.interest * prominenceOf(table, traits);
    return names.length > 0
      ? [{ ...traits, interest, name, names, unit: type === "number" ? annotation.unit : undefined }]
      : [];
  });
  const identifying = variables.filter(
    ({ purpose, isShort, role, variety, column }) =>
      purpose === "identifies" && isShort && !column.profile?.missing && (role !== "id" || variety > 0.99),
  );
  const naming = identifying.find(({ column }) => column.annotation.holds === "formula") ?? identifying[0];
  const lists = listsOf(table, variables);
  const isNumbered = ({ name }: Variable): boolean =>
    / \p{Lu}?\d$|\belement \p{Lu}\d?\b/u.test(labelOf(table, name).noun);
  const isListed = (one: Variable): boolean => lists.some((list) => list.variables.includes(one));
  const set = variables.filter((one) => one.purpose === "set" && isSayable(one) && !isListed(one) && !isNumbered(one));
  const categories = set.filter(
    ({ role, isShort, names }) => role === "category" && isShort && !NOTATION.test(names.join()),
  );
  const measured = variables.filter(({ purpose, rowsWith }) => purpose === "measured" && rowsWith.size > 3);
  const sayable = measured.some(isSayable) ? measured.filter(isSayable) : measured;
  const most = Math.max(...sayable.map(({ interest }) => interest));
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
    formulas: await formulasOf(catalog, table, naming),
    lists,
    keys: [
      ...categories,
      ...lists.flatMap((list) => list.variables.slice(0, 1)).filter(({ names }) => !/position/.test(names.join())),
    ],
    categories,
    settings,
    outcomes: sayable.filter(({ interest, unit }) => interest >= most / (unit ? 30 : 8)),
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
  )
    ?.toLowerCase()
    .replace(/^test$/, "trial");
  return noun ? [noun, `${noun}s`] : ["entry", "entries"];
}

function isSayable({ names }: Variable): boolean {
  return names.every((name) => name.split(" ").length <= LONGEST_NAME);
}

function listsOf(table: Table, variables: readonly Variable[]): Subject["lists"] {
  const nounOf = ({ name }: Column): string =>
    labelOf(table, name)
      .noun.replace(PLACE_NUMBER, " ")
      .replace(/^symbol of /, "")
      .replace(/\s+/g, " ")
      .trim();
  const symbols = table.columns.filter(({ annotation }) => annotation.holds === "element_symbol");
  return [...new Set(symbols.map(nounOf))].flatMap((noun) => {
    const columns = symbols.filter((column) => nounOf(column) === noun);
    return columns.length > 1
      ? [
          {
            noun,
            names: columns.map(({ name }) => name),
            variables: variables.filter(({ column }) => columns.includes(column)),
          },
        ]
      : [];
  });
}

async function formulasOf(
  catalog: Catalog,
  table: Table,
  variable: Variable | undefined,
): Promise<Subject["formulas"]> {
  if (variable?.column.annotation.holds !== "formula" || table.rows > MOST_FORMULAS) return undefined;
  const unclear = new Set<string>();
  for await (const rows of streamRows(catalog, { table: table.name, steps: [{ select: [variable.name] }] })) {
    for (const formula of rows.map((row) => String(row[variable.name] ?? ""))) {
      const amounts = parseFormula(formula);
      for (const symbol of formula.match(/[A-Z][a-z]?/g) ?? []) if (!amounts?.get(symbol)) unclear.add(symbol);
    }
  }
  return {
    variable,
    elements: variable.cells.map((cell) => new Set(parseFormula(String(cell ?? ""))?.keys())),
    unclear,
  };
}
