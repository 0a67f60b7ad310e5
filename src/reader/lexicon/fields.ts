import type { Column, Table } from "../../catalog/table.ts";
import { elementWithSymbol } from "../../notation/elements.ts";
import { parseFormula } from "../../notation/formula.ts";
import type { Word } from "../mentions/terms.ts";
import { columnWordsOf, forEachTerm } from "./column-words.ts";
import { labelKey } from "./labels.ts";

/** One way to name a field, as terms and their shares of it. */
export type Description = Map<string, number>;

/** What a question can name: a column, or a family of numbered columns such as M1, M2 and M3. */
export interface Field {
  /** The names of its columns, as a plan gives them. */
  names: string[];
  /** The first of them. */
  column: Column;
  table: string;
  /** The header as a question would quote it. Empty for a family. */
  header: string;
  foldedHeader: string;
  nameWords: Word[];
  head: string;
  descriptions: Description[];
  /** Every term that is about it: 1 in a description, and less in the small print of its meaning. */
  terms: Map<string, number>;
  /** It is named only by what its unit measures, as "temperature" is and "calcination temperature" is not. */
  isPlainQuantity: boolean;
  /** It tells the rows apart: an id, or whole numbers that count them. */
  isIndex: boolean;
  /** A fuller form of its unit that its meaning gives, such as "per hour" where the header leaves that out. */
  unitInMeaning?: string;
  /** For a column that says whether a row has something, the values that say yes and no. */
  flag?: { isAmount: boolean; yes: string | number; no: string | number };
  /** Labels that its meaning spells out, with the words that stand for each. */
  codes: { keys: string[]; value: string | number }[];
}

const SMALL_PRINT = 0.6;
const FILLER_SHARE = 0.4;
const LEAST_COUNTED = 8;
const LAST_NATURAL_ELEMENT = 92;

function countsRows({ type, annotation, profile }: Column, rows: number): boolean {
  const isWhole = type === "number" && profile?.isInteger && !annotation.unit && rows >= LEAST_COUNTED;
  return Boolean(isWhole && profile.distinct === rows && Number(profile.min) <= 1 && Number(profile.max) < 1.5 * rows);
}

export function fieldOf({ name: table, rows }: Table, column: Column, name = column.name): Field {
  const words = columnWordsOf(column);
  const { header, bareName, nameWords, head, quantityTerms } = words;
  const descriptions = words.namings.map(describe);
  const terms = new Map<string, number>();
  forEachTerm(words, (term, isInName) => terms.set(term, isInName ? 1 : SMALL_PRINT));
  return {
    names: [name],
    column,
    table,
    header,
    foldedHeader: foldedName(header),
    nameWords,
    head,
    descriptions,
    terms,
    isPlainQuantity: words.namings.some((naming) =>
      naming.every(({ term, isFiller }) => isFiller || term === "name" || quantityTerms.includes(term)),
    ),
    isIndex: column.annotation.holds === "id" || countsRows(column, rows),
    unitInMeaning: /\(([^()]+)\)$/.exec(column.annotation.meaning ?? "")?.[1],
    flag: flagOf(column, bareName),
    codes: codesOf(column),
  };
}

/** A name whatever its case, and however its words are joined. */
export function foldedName(text: string): string {
  return text.toLowerCase().replace(/[_-]/g, " ");
}

function describe(words: readonly Word[]): Description {
  const shares: Description = new Map();
  for (const { term, isFiller } of words)
    shares.set(
      term,
      term === "name" || (term === words.at(-1)?.term && /^(index|idx|identifi)$/.test(term))
        ? FILLER_SHARE / 4
        : isFiller || term === "bodi"
          ? FILLER_SHARE
          : 1,
    );
  return shares;
}

function codesOf({ name, type, profile, annotation: { meaning } }: Column): Field["codes"] {
  if (type === "number") {
    return [...`${name} ${meaning ?? ""}`.matchAll(/\b(\d) ?= ?(\p{L}[\p{L} -]{2,30}?)(?=[,;)]|$)/gu)].flatMap(
      ([, code, words = ""]) =>
        /^(yes|true|no|false)$/i.test(words) ? [] : { keys: words.split(/[ -]+/).map(labelKey), value: Number(code) },
    );
  }
  if (type !== "text" || !meaning) return [];
  const examples = (profile?.examples ?? []).map(String);
  const listed = [...meaning.matchAll(/[(,;:] ?(\w+)(?: ?[=:] ?| )([\p{L} -]{4,40})(?=[,;)]|$)/gu)].flatMap(
    ([, code = "", name = ""]) => (examples.includes(code) || /^[A-Z]{2,5}$/.test(code) ? [[name, code]] : []),
  );
  const glossed = [...meaning.matchAll(/([\w-]+) \(([\p{L} -]{4,40})\)/gu)].flatMap(([, code = "", name = ""]) =>
    examples.includes(code) ? [[name, code]] : examples.includes(name) ? [[code, name]] : [],
  );
  return [...listed, ...glossed].map(([name = "", value = ""]) => ({
    keys: name.trim().split(/[ -]+/).map(labelKey),
    value,
  }));
}

function flagOf({ type, profile }: Column, name: string): Field["flag"] {
  if (!profile) return undefined;
  if (type === "number" && profile.min === 0) {
    if (profile.max === 1 && profile.isInteger) return { isAmount: false, yes: 1, no: 0 };
    // Rf and Cm are symbols for other things, since no sample holds those elements.
    const isSubstance =
      (elementWithSymbol(name)?.number ?? Infinity) <= LAST_NATURAL_ELEMENT ||
      (/\d|[a-z]/.test(name) && !/^.\(/.test(name) && (parseFormula(name)?.size ?? 0) > 1);
    return isSubstance ? { isAmount: true, yes: 1, no: 0 } : undefined;
  }
  const [yes, no] = [/^(yes|true|y|present|\+)$/i, /^(no|false|n|absent|-)$/i].map((word) =>
    profile.examples.find((text) => word.test(String(text))),
  );
  return profile.distinct === 2 && yes !== undefined && no !== undefined ? { isAmount: false, yes, no } : undefined;
}

/** Columns of labels whose names differ only in a number hold the same kind of thing, in any order. */
export function familiesOf(fields: readonly Field[]): Field[] {
  const byStem = new Map<string, Field[]>();
  for (const field of fields) {
    if (field.column.type !== "text" && field.column.annotation.holds !== "atomic_number") continue;
    const stem = `${field.table} ${field.column.type} ${field.header.replace(/[\s#_-]*\d+/, "")}`;
    byStem.set(stem, [...(byStem.get(stem) ?? []), field]);
  }
  return [...byStem.values()].flatMap((members) => {
    const [first] = members;
    if (!first || members.length < 2) return [];
    const isShared = (term: string): boolean => members.every(({ terms }) => terms.has(term));
    const shared = <T>(map: Map<string, T>): Map<string, T> => new Map([...map].filter(([term]) => isShared(term)));
    const descriptions = first.descriptions.map(shared).filter((description) => description.size > 0);
    return [
      {
        ...first,
        names: members.flatMap(({ names }) => names),
        header: "",
        foldedHeader: "",
        descriptions,
        terms: shared(first.terms),
      },
    ];
  });
}

export function isNumeric({ column }: Field): boolean {
  return column.type === "number" || column.type === "unknown";
}

/** Whether its values name rows, as ids and formulas do, and so are nothing to calculate with. */
export function isLabel({ column }: Field): boolean {
  return column.type === "text" || column.annotation.holds !== undefined;
}

/** Of headers with the same words, such as "S(C2)" and "S(C2=)", the one with more marks needs them to be named whole. */
export function markNamesakes(fields: readonly Field[]): void {
  const plainest = new Map<string, string>();
  for (const { nameWords, header, descriptions } of fields.toSorted((a, b) => a.header.length - b.header.length)) {
    const words = nameWords.map(({ term }) => term).join(" ");
    const plain = plainest.get(words);
    if (plain === undefined) plainest.set(words, header);
    else if (plain !== header && isSubsequence(plain, header)) descriptions[0]?.set(header, 1);
  }
}

function isSubsequence(short: string, long: string): boolean {
  let matched = 0;
  for (const character of long) if (short.startsWith(character, matched)) matched += character.length;
  return matched === short.length;
}
