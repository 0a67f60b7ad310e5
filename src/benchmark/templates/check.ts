import type { Catalog } from "../../catalog/catalog.ts";
import { columnOf, type Table } from "../../catalog/table.ts";
import { conversion } from "../../notation/units.ts";
import { AGGREGATE_WORDS } from "../../plan/describe.ts";
import { SYNONYMS } from "../../reader/vocabulary/synonyms.ts";
import { CatatqaError } from "../../support/errors.ts";
import { labelOf, stemsOf } from "../columns/labels.ts";
import { entityOf, hasLimits, roleOf } from "../columns/roles.ts";
import { isOrder, parseText, type Slot } from "./slots.ts";
import type { TemplateBody } from "./template.ts";

/** What stands against a template. A person's approval overrules doubts, and never problems. */
export interface Objections {
  problems: string[];
  doubts: string[];
}

const MOST_SLOTS = 12;

/** What makes a template unusable, as far as the catalog shows without reading rows. */
export function problemsOf(catalog: Catalog, template: TemplateBody): string[] {
  const { slots, malformed } = parseText(template.text);
  if (malformed.length > 0) {
    return [`${malformed[0]} is no slot. Write {column operator}, as in {Temperature >}, or \\{ for a brace.`];
  }
  try {
    const table = catalog.table(template.table);
    if (!table.data) return [`Table "${table.name}" has no data to fill it from. Add its file.`];
    return [
      ...shapeProblems(template, slots),
      ...slots.flatMap((slot) => slotProblems(table, slot)),
      ...answerProblems(catalog, table, template),
    ];
  } catch (error) {
    if (error instanceof CatatqaError) return [error.message];
    throw error;
  }
}

function failing(rules: [isBroken: unknown, problem: string][]): string[] {
  return rules.flatMap(([isBroken, problem]) => (isBroken ? [problem] : []));
}

function shapeProblems({ tool, answer, aggregate, unit, join, unanswerable }: TemplateBody, slots: Slot[]): string[] {
  const [isJudgment, isCalculation] = [tool === "making_judge", tool === "calculate_data"];
  const given = answer.find((name) => slots.some((slot) => slot.column === name && (isCalculation || slot.op === "=")));
  const clash = slots.find((slot, at) =>
    slots
      .slice(0, at)
      .some(
        (other) => other.column === slot.column && !(isOrder(slot) && isOrder(other) && slot.op[0] !== other.op[0]),
      ),
  );
  return failing([
    [slots.length === 0 || slots.length > MOST_SLOTS, `It needs from 1 to ${MOST_SLOTS} slots, such as {Support =}.`],
    [clash, `"${clash?.column}" has two slots that are not a lower and an upper bound.`],
    [
      slots.length === 1 && (isJudgment || unanswerable === "no_row"),
      "It needs two slots, so that real values can make it false.",
    ],
    [isJudgment && answer.length > 0, `A judgment returns no column, so "${answer[0]}" goes untested. Give it a slot.`],
    [!isJudgment && aggregate !== "count" && answer.length === 0, "It names no answer column."],
    [isCalculation && !aggregate, "A calculation needs an aggregate."],
    [!isCalculation && aggregate, "Only a calculation takes an aggregate."],
    [(isCalculation || unit) && answer.length > 1, "A calculation or a conversion takes one answer column."],
    [unit && (isJudgment || aggregate === "count"), "Its answer has no unit to convert."],
    [given && aggregate !== "count", `"${given}" is both given and asked for, which gives the answer away.`],
    [(join || unanswerable) && tool !== "search_value", "Cross-table and unanswerable questions are lookups."],
    [join && unanswerable, "It cannot be both cross-table and unanswerable."],
    [join && slots.some((slot) => slot.column === join.column), "It gives the key, so one table would answer it."],
  ]);
}

function slotProblems(table: Table, slot: Slot): string[] {
  const column = columnOf(table, slot.column);
  return failing([
    [isOrder(slot) && column.type === "text", `"${column.name}" holds text, so ${slot.op} does not apply.`],
    [hasLimits(column), `"${column.name}" holds limits such as <0.1, which leave a condition on it open.`],
    [
      slot.unit && !isOrder(slot),
      `A converted value is rounded, so "${column.name}" needs > or < in place of ${slot.op}.`,
    ],
    [
      slot.unit && !conversion(column.annotation.unit ?? "", slot.unit),
      `"${column.name}" cannot be converted to ${slot.unit}.`,
    ],
  ]);
}

function answerProblems(catalog: Catalog, table: Table, template: TemplateBody): string[] {
  const { answer, aggregate, unit, join, unanswerable } = template;
  if (unanswerable === "no_column") {
    return failing(answer.map((name) => [isRecorded(catalog.tables, name), `A table may record "${name}".`]));
  }
  const source = join ? catalog.table(join.table) : table;
  const keys = join && [entityOf(table, columnOf(table, join.column)), entityOf(source, columnOf(source, join.equals))];
  const isCalculated = aggregate !== undefined && aggregate !== "count";
  return [
    ...failing([
      [!source.data, `Table "${source.name}" has no data. Add its file.`],
      [join && source === table, "It joins a table to itself."],
      [
        keys && (!keys[0] || keys[0] !== keys[1]),
        "Its keys do not both hold elements, formulas, DOIs or material ids.",
      ],
    ]),
    ...answer.flatMap((name) => {
      const column = columnOf(source, name);
      const change = unit ? conversion(column.annotation.unit ?? "", unit) : undefined;
      return failing([
        [
          isCalculated && roleOf(source, column) !== "measure",
          `"${name}" is not a measured quantity, so it has no ${AGGREGATE_WORDS[aggregate ?? "avg"]}.`,
        ],
        [isCalculated && hasLimits(column), `"${name}" holds limits such as <0.1, which leave a calculation open.`],
        [unit && !change, `"${name}" cannot be converted to ${unit}.`],
        [aggregate === "sum" && change?.offset, `A sum of temperatures cannot be converted to ${unit}.`],
      ]);
    }),
  ];
}

const vocabularies = new WeakMap<readonly Table[], Set<string>>();

/** Whether any word of a property, or another name for it such as HV for hardness, occurs in any table's annotations. */
export function isRecorded(tables: readonly Table[], property: string): boolean {
  const textsOf = (table: Table): string[] => [
    table.annotation.description ?? "",
    ...table.columns.flatMap(({ name, annotation }) => [
      name,
      labelOf(table, name).noun,
      annotation.meaning ?? "",
      annotation.unit ?? "",
      ...(annotation.aliases ?? []),
    ]),
  ];
  const known = vocabularies.get(tables) ?? new Set(tables.flatMap(textsOf).flatMap(stemsOf));
  vocabularies.set(tables, known);
  const isKnown = (stem: string): boolean => known.has(stem);
  const otherNames = SYNONYMS.filter((names) => names.some((name) => name.endsWith(property))).flat();
  return stemsOf(property).some(isKnown) || otherNames.some((name) => stemsOf(name).every(isKnown));
}
