import type { Catalog } from "../../catalog/catalog.ts";
import type { Column, Table } from "../../catalog/table.ts";
import { streamRows } from "../../engine/run-plan.ts";
import { parseFormula } from "../../notation/formula.ts";
import { labelOf } from "../columns/labels.ts";
import type { TableSample } from "../columns/table-sample.ts";
import { isSayable, outcomesAmong, type Variable, variablesOf } from "./variables.ts";

/** In the singular and the plural. */
export type Noun = [one: string, many: string];

/** A column with the amount of one substance, which many rows lack. People ask whether it is there. */
export interface Ingredient {
  variable: Variable;
  substance: string;
  /** The rest of its name, which those that could replace it share. */
  role: string;
}

/** A table as its questions see it: what its rows are, and which columns name, were set and were measured. */
export interface Subject {
  table: Table;
  sample: TableSample;
  /** The numbers of the sampled rows. */
  rows: readonly number[];
  /** What one row is. */
  noun: Noun;
  /** Whether that is a thing which its name stands for, and not an entry or an event. */
  isThing: boolean;
  /** What was studied: the rows themselves, or what the experiments were done on. */
  material: Noun;
  /** The column that names a row. */
  naming: Variable | undefined;
  /** The column that names what was studied, where several rows may be about the same. */
  studied: Variable | undefined;
  /** Chemical formulas, the elements of each sampled row, and those elements that some formula leaves open to argument. */
  formulas: { variable: Variable; elements: Set<string>[]; unclear: Set<string> } | undefined;
  /** Numbered columns that list the elements of one thing in no telling order, such as "metal 1" and "metal 2". */
  lists: { noun: string; names: string[]; variables: Variable[] }[];
  ingredients: Ingredient[];
  categories: Variable[];
  settings: Variable[];
  outcomes: Variable[];
}

const PLACE_NUMBER = / (?:in position )?\d\b|\b(?:first|second|third|fourth|fifth|main|host) /;
const NUMBERED = / \p{Lu}?\d$|\belement \p{Lu}\d?\b|^(first|second|third) |^\p{Lu}\d( |$)/u;
const MOST_FORMULAS = 500_000;
const THINGS =
  /(?<![\w-])((?:photo|electro)?catalyst|(?:super)?alloy|perovskite|molecule|compound|crystal|element|MOF|framework|zeolite|polymer|mineral|solvent|oxide|material|specimen|sample|device)s?\b/i;
const STUDIED =
  /^(\w+ )?((photo|electro)?catalyst|material|compound|formula|composition|alloy|pollutant|molecule|MOF|zeolite|polymer|species|sample)$|^(name|formula) of the /i;
const NO_FACTOR =
  /smiles|inchi|^structure of|journal|source|author|\b(plate|well|study|operator|batch|file|sheet)\b|^type$|\//i;
const FLAG = /^(\w|yes|no|true|false)$/i;
const EVENTS = /\b(experiment|calculation|test|measurement|simulation|trial|observation)s\b/i;
const AMOUNT = /^(?:(?:loading|fraction|amount|share) of (\S+)(.*)|(\S+) (?:content|loading)(.*))$/;

export async function subjectOf(catalog: Catalog, sample: TableSample): Promise<Subject> {
  const { table } = sample;
  const variables = variablesOf(sample);
  const identifying = variables.filter(
    ({ purpose, isShort, role, variety, column }) =>
      purpose === "identifies" && isShort && !column.profile?.missing && (role !== "id" || variety > 0.99),
  );
  const named = identifying.find(({ column }) => column.annotation.holds === "formula") ?? identifying[0];
  const lists = listsOf(table, variables);
  const set = variables.filter(
    (one) => one.purpose === "set" && !lists.some((list) => list.variables.includes(one)) && !NUMBERED.test(one.label),
  );
  const ingredients = set.flatMap(asIngredient);
  const factors = set.filter((one) => isSayable(one) && !ingredients.some(({ variable }) => variable === one));
  const categories = factors.filter(
    ({ role, isShort, label, quotable }) =>
      role === "category" && isShort && !NO_FACTOR.test(label) && !quotable.every((one) => FLAG.test(`${one}`)),
  );
  const settings = factors.filter(({ role }) => role === "measure");
  const outcomes = outcomesAmong(variables);
  const isTested = settings.some(({ unit }) => unit) && outcomes.some(({ quantity }) => quantity?.isPerformance);
  // Rows are called things only where each thing has one row, since a count of them would otherwise be open to argument.
  const thing = named && identifying.some(({ variety }) => variety > 0.99) ? thingOf(table, named) : undefined;
  const noun = nounOf(thing ?? eventOf(table, isTested));
  // The number of a run means nothing outside its table.
  const naming =
    thing || named?.column.annotation.holds === "formula" || STUDIED.test(named?.label ?? "") ? named : undefined;
  const isCatalysis = /cataly|promoter/i.test([table.annotation.field, ...variables.map(({ label }) => label)].join());
  return {
    table,
    sample,
    rows: Array.from({ length: sample.size }, (_, row) => row),
    noun,
    isThing: thing !== undefined,
    material: nounOf(thing ?? THINGS.exec(describedAs(table))?.[1] ?? (isCatalysis ? "catalyst" : "sample")),
    naming,
    studied: categories.find(({ label }) => STUDIED.test(label)),
    formulas: await formulasOf(catalog, table, naming),
    lists,
    ingredients,
    categories,
    settings,
    outcomes,
  };
}

function describedAs({ annotation }: Table): string {
  return annotation.origin === "inferred" ? "" : (annotation.description ?? "");
}

function thingOf(table: Table, { label, column }: Variable): string | undefined {
  return (
    THINGS.exec(label)?.[1] ??
    THINGS.exec(describedAs(table))?.[1] ??
    { formula: "compound", element_symbol: "element" }[column.annotation.holds as string]
  );
}

function eventOf(table: Table, isTested: boolean): string {
  const event = EVENTS.exec(describedAs(table))?.[1]?.replace(/^test$/i, "experiment");
  return event ?? (isTested || THINGS.test(describedAs(table)) ? "experiment" : "measurement");
}

function nounOf(word: string): Noun {
  const one = /^\p{Lu}+$/u.test(word) && word.length < 4 ? word : word.toLowerCase();
  return [one, `${one}s`];
}

function asIngredient(variable: Variable): Ingredient[] {
  const [, ...parts] = AMOUNT.exec(variable.label) ?? [];
  const [substance = "", role = ""] = parts.filter((part) => part !== undefined);
  const lacking = variable.rowsWith.get(0)?.length ?? 0;
  const isOptional = lacking > variable.ascending.length / 10 && Number(variable.column.profile?.min) === 0;
  return isOptional && parseFormula(substance) ? [{ variable, substance, role: role.trim() }] : [];
}

function listsOf(table: Table, variables: readonly Variable[]): Subject["lists"] {
  const listedAs = ({ name }: Column): string =>
    labelOf(table, name)
      .noun.replace(PLACE_NUMBER, " ")
      .replace(/^symbol of /, "")
      .replace(/\s+/g, " ")
      .trim();
  const symbols = table.columns.filter(({ annotation }) => annotation.holds === "element_symbol");
  return [...new Set(symbols.map(listedAs))].flatMap((noun) => {
    const columns = symbols.filter((column) => listedAs(column) === noun);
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
