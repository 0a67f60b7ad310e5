import { LIMITS, pastLimit, unreadable } from "../limits.ts";
import { detectEncoding, readDecoded } from "./encoding.ts";
import type { Grid, Row, Source } from "./grid.ts";
import { type JsonValue, readJsonValues } from "./json-values.ts";

type Fields = Record<string, unknown>;

/** Reads JSON Lines or JSON. The keys of all records are gathered first, since any record may bring a new one. */
export async function openJson(source: Source): Promise<Grid> {
  const { encoding, notes } = await detectEncoding(source);
  let values = (): AsyncIterable<JsonValue[]> | JsonValue[][] => readJsonValues(readDecoded(source, encoding));
  let survey = await surveyRecords(values());
  const inner = survey.count === 1 && isFields(survey.first) ? recordsWithin(survey.first, notes) : undefined;
  if (inner) {
    values = () => [inner.map((value, at) => ({ number: at + 1, value }))];
    survey = await surveyRecords(values());
  }
  const { keys } = survey;
  const isTidy = isFields(survey.first);
  async function* rows(): AsyncGenerator<Row[]> {
    if (isTidy) yield [{ number: 0, cells: keys }];
    for await (const batch of values()) yield batch.map((record) => rowOf(record, keys));
  }
  return { settings: { format: "JSON", encoding }, notes, isTidy, rows };
}

async function surveyRecords(
  batches: AsyncIterable<JsonValue[]> | JsonValue[][],
): Promise<{ keys: string[]; count: number; first: unknown }> {
  const keys = new Set<string>();
  let [count, first] = [0, undefined as unknown];
  for await (const batch of batches) {
    for (const { number, value } of batch) {
      if (count++ === 0) first = value;
      if (isFields(value) !== isFields(first)) {
        throw unreadable(`Record ${number} is not of the first one's kind. Make them all objects, or all arrays.`);
      }
      if (isFields(value)) for (const key in value) keys.add(key);
      if (count > 1 && keys.size > LIMITS.columns) throw pastLimit("The file", LIMITS.columns, "keys", "Split it");
    }
  }
  return { keys: [...keys], count, first };
}

/** The records of a document that is one object: under one of its keys, or in one of the shapes that pandas writes. */
function recordsWithin(document: Fields, notes: string[]): unknown[] | undefined {
  const entries = Object.entries(document);
  const { columns, data } = document;
  if (Array.isArray(columns) && Array.isArray(data) && data.every(Array.isArray)) return [columns, ...data];
  const lists = entries.filter(([, value]) => Array.isArray(value) && value.length > 0 && value.every(isFields));
  const [longest] = lists.sort((a, b) => (b[1] as unknown[]).length - (a[1] as unknown[]).length);
  if (longest) {
    const others = entries.length > 1 ? ", and its other keys were set aside" : "";
    notes.push(`The records are those under the JSON key "${longest[0]}"${others}.`);
    return longest[1] as unknown[];
  }
  if (entries.length === 0 || !entries.every(([, value]) => typeof value === "object" && value !== null))
    return undefined;
  const parts = entries as [string, Fields][];
  const innerKeys = [...new Set(parts.flatMap(([, part]) => Object.keys(part)))];
  if (!innerKeys.every((key) => /^\d+$/.test(key))) return parts.map(([key, fields]) => ({ key, ...fields }));
  return innerKeys.map((row) => Object.fromEntries(parts.map(([name, column]) => [name, column[row]])));
}

function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function rowOf({ number, value }: JsonValue, keys: readonly string[]): Row {
  const values = isFields(value)
    ? keys.map((key) => (Object.hasOwn(value, key) ? value[key] : null))
    : (value as unknown[]);
  const native = new Set<number>();
  const cells = values.map((cell, at) => {
    if (typeof cell === "number") native.add(at);
    return typeof cell === "string" ? cell : cell === null || cell === undefined ? "" : JSON.stringify(cell);
  });
  return { number, cells, native };
}
