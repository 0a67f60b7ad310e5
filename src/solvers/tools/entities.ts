import type { Catalog } from "../../catalog/catalog.ts";
import type { Table } from "../../catalog/table.ts";
import type { ValueHit } from "../../catalog/value-index.ts";
import { findValues } from "../../engine/find-values.ts";
import { cleanText } from "../../notation/text.ts";
import { isUnit } from "../../notation/units.ts";

export interface Entities {
  numbers: { value: number; unit?: string }[];
  /** ISO dates. */
  dates: string[];
  /** The cells that the question names, and where they are. */
  values: ValueHit[];
}

const DATE = /\b\d{4}-\d{2}-\d{2}\b/g;
const NUMBER = /(?<![\p{L}\p{N}.-])(-?\d+(?:\.\d+)?(?:[eE][+-]?\d+)?)(?: ?([^\s\d,;?()][^\s,;?()]*))?/gu;
const WORD_START = /(?<![\p{L}\p{N}])\S/gu;
// These are units too, and far more often words.
const PLAIN_WORDS = new Set(["a", "as", "at", "in"]);
const MOST_PROBES = 400;

/** Tool: the numbers, dates and named things in a question, with the columns that hold them. */
export async function analyseEntities(
  catalog: Catalog,
  question: string,
  tables: readonly Table[] = catalog.tables,
): Promise<Entities> {
  const text = cleanText(question);
  const numbers = [...text.replace(DATE, " ").matchAll(NUMBER)].map(([, digits, word = ""]) => {
    const unit = word.replace(/\.$/, "");
    return { value: Number(digits), ...(!PLAIN_WORDS.has(unit) && isUnit(unit) && { unit }) };
  });
  const phrases = [...text.matchAll(WORD_START)].map(({ index }) => text.slice(index));
  const probes = [...new Set([...numbers.map(({ value }) => value), ...phrases])].slice(0, MOST_PROBES);
  const found = await findValues(catalog, probes, tables);
  // A short value may be a symbol, so "in" does not name indium.
  const isNamed = ({ value }: ValueHit, probe: string | number | undefined): boolean =>
    typeof value === "number" || value.length > 2 || String(probe).startsWith(value);
  const hits = found.flatMap((some, at) => some.filter((hit) => isNamed(hit, probes[at])));
  const values = [...new Map(hits.map((hit) => [JSON.stringify(hit), hit])).values()];
  return { numbers, dates: text.match(DATE) ?? [], values };
}
