import type { Catalog } from "../../catalog/catalog.ts";
import { placeOf, similarTables } from "../columns/similar-tables.ts";
import { parseText } from "./slots.ts";
import { ownColumns, type TemplateBody } from "./template.ts";

const QUESTION_START =
  /^(What|Which|How|Is|Are|Does|Do|Can|For|Among|Give|Report|Find|Look|State|List|Show|Count|Calculate|Compute|Determine|Take|Retrieve|Identify)\b/;

/** The words around a template's slots. Where another table could answer too, they start by saying which is meant. */
export function wordsInContext(catalog: Catalog, template: TemplateBody): string[] {
  const { words } = parseText(template.text);
  const table = catalog.table(template.table);
  const similar = similarTables(table, ownColumns(template), catalog.tables);
  if (similar.length === 0) return words;
  const [start = ""] = words;
  const rest = QUESTION_START.test(start) ? `, ${start.charAt(0).toLowerCase()}${start.slice(1)}` : `: ${start}`;
  return words.with(0, `In ${placeOf(table, similar)}${rest}`);
}
