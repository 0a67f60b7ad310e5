import { looksLikeCode } from "../../notation/cell-number.ts";
import { cleanText } from "../../notation/text.ts";
import { conversion, convert } from "../../notation/units.ts";
import { listed } from "../../support/words.ts";
import { cleanCell, plainKind } from "../columns/cells.ts";
import { numberIn } from "../layout/shape.ts";
import type { CellDetector, CellRule, Surroundings } from "./detector.ts";

const ABSENT =
  /missing|no[ _-]?(?:data|value|reading|measurement|record|result|signal|observation)s?|not[ _](?:measured|available|recorded|determined|reported|sampled|collected|taken|logged|tested|valid|observed|analy[sz]ed)|fill[ _]?value|\bnull|invalid|\bbad\b|unavailable|undefined|unknown|\bn\/?a\b|\bnan\b|sentinel|(?:sensor|instrument|probe|device) (?:fail\w*|fault|error|off\w*)|malfunction|\bgaps?\b(?= (?:are|filled))|error (?:code|value|flag)|fehlw|fehlend|kein(?:e|en)? (?:mess)?(?:wert|daten)|manquant|sin dato|缺[失测]|无数据|欠[損測]/
    .source;
const NUMBER = String.raw`(?<![\w.-])[-+]?\d+(?:[.,]\d+)?(?:e[-+]?\d+)?(?![\w-]|[.,]\d)`;
const TOKEN = `(${NUMBER}|(?<![\\w.])[A-Za-z*]{1,3}(?![\\w]))`;
const SAYS_ABSENT = new RegExp(ABSENT, "i");
/** "0 = not measured", and "missing value: 0". */
const DEFINITIONS = [
  new RegExp(`${TOKEN}["']? ?(?:=|means|denotes|indicates|marks|stands for) ?(?:an? )?(?:${ABSENT})`, "gi"),
  new RegExp(
    `(?:${ABSENT})(?:[ _]?(?:data|values?|codes?|flags?|markers?|indicator))*(?:(?<=value|code|flag|marker|indicator)s?:?| ?=| (?:is|are) \\w+ (?:as|by|with|to)) ?["']?${TOKEN}(?! ?[a-z%])`,
    "gi",
  ),
];
const EXPLAINED = new RegExp(
  `${NUMBER}(?=["']? (?:means|denotes|indicates|marks|stands for) )|(?=-)${NUMBER}(?= ?= ?[a-z])`,
  "gi",
);
/** A code lies this many times further from zero than any measurement. */
const FAR = { negative: 5, positive: 20 };

/** More huge numbers than this are the tail of a wide range, such as that of half-lives. */
const MOST_HUGE_CODES = 3;

/** The mark -999 also stands for -999.0. */
function keyOf(cell: string): string {
  const text = cleanCell(cell);
  const digits = text.replace(/,(?=\d\d?$|0+$)/, ".");
  return /^[-+]?\d/.test(digits) && plainKind(digits.replace(/^\+/, "")) ? String(Number(digits)) : text;
}

function missingWhere(codes: readonly string[], kind: CellRule["kind"]): CellRule {
  const keys = new Set(codes.map(keyOf));
  const isPlain = [...keys].every((key) => /^-?\d{1,9}(\.\d{1,4})?$/.test(key));
  return { kind, read: (cell) => (keys.has(keyOf(cell)) ? "" : cell), changes: isPlain ? [...keys] : undefined };
}

export const givenCodes: CellDetector = (_, { options: { missing } }) => missing && missingWhere(missing, "means");

function codesIn(line: string): string[] {
  const text = cleanText(line.slice(0, 1000));
  // Nobody explains what 9999 means if it is a measurement.
  if (!SAYS_ABSENT.test(text)) return [...text.matchAll(EXPLAINED)].map(([code]) => code).filter(looksLikeCode);
  // "Missing values: 2" is a count.
  if (/values: ?[1-9]\d?\b/i.test(text) && !/\b99\b/.test(text)) return [];
  const numbers = (text.match(new RegExp(NUMBER, "gi")) ?? []).filter(looksLikeCode);
  return [...numbers, ...DEFINITIONS.flatMap((pattern) => [...text.matchAll(pattern)].map((found) => found[1] ?? ""))];
}

const declarations = new WeakMap<Surroundings, { codes: string[]; columns: string[] }[]>();

/** The codes that each line declares, with the columns that it names, if any. */
function declaredIn(table: Surroundings): { codes: string[]; columns: string[] }[] {
  const found =
    declarations.get(table) ??
    table.prose.flatMap((line) => {
      const codes = codesIn(line);
      if (codes.length === 0) return [];
      const words = ` ${line.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, " ")} `;
      const isNamed = (name: string): boolean => {
        const stem = name
          .replace(/ ?[([].*/, "")
          .toLowerCase()
          .replace(/[^\p{L}\p{N}]+/gu, " ");
        return stem.length > 2 && !/^(values?|data|code|flag)$/.test(stem) && words.includes(` ${stem} `);
      };
      const named = table.columns.filter(({ heading }) => isNamed(heading.name));
      const measured = named.filter(({ cells }) => cells.some((cell) => numberIn(cell) !== undefined));
      return [{ codes, columns: measured.map(({ heading }) => heading.name) }];
    });
  declarations.set(table, found);
  return found;
}

/** A code that the file itself declares, around the table or in the column's header, is a missing value. */
export const declaredCodes: CellDetector = ({ heading, cells }, table) => {
  const { name, meaning = "" } = heading;
  const around = declaredIn(table).filter(({ columns }) => columns.length === 0 || columns.includes(name));
  const codes = [...new Set([...around.flatMap((line) => line.codes), ...codesIn(`${name}. ${meaning}`)])];
  if (codes.length === 0) return undefined;
  const rule = missingWhere(codes, "measures");
  if (cells.some((cell) => rule.read(cell, "") !== cell))
    table.findings.notes.push(`In "${name}", ${listed(codes)} means missing, as the file says.`);
  return rule;
};

/** An undeclared code far from all the measurements is missing where it is impossible, and otherwise in doubt. */
export const suspectCodes: CellDetector = ({ heading: { name, unit }, cells }, { findings, options }) => {
  const codes = [...new Set(cells.filter(looksLikeCode).map(keyOf))];
  if (codes.length === 0 || options.text?.includes(name) || options.number?.includes(name)) return undefined;
  const rest = cells.flatMap((cell) => (looksLikeCode(cell) ? [] : (numberIn(cell) ?? [])));
  const reach = rest.reduce((most, number) => Math.max(most, Math.abs(number)), 0);
  const toKelvin = unit === undefined || /diff|delta|[Δδ]|change/i.test(name) ? undefined : conversion(unit, "K");
  const isImpossible = (code: string): boolean => toKelvin !== undefined && convert(Number(code), toKelvin) < 0;
  const isFar = (code: string): boolean =>
    Math.abs(Number(code)) > reach * (code.startsWith("-") ? FAR.negative : FAR.positive) ||
    (Number(code) <= -999 && rest.length > 3 && rest.every((number) => number >= 0));
  const isHuge = (code: string): boolean => code.includes("e");
  const isWide = codes.filter(isHuge).length > MOST_HUGE_CODES;
  const suspects = codes.filter(
    (code) => rest.length > 1 && !(isWide && isHuge(code)) && (isImpossible(code) || isFar(code)),
  );
  if (suspects.length === 0) return undefined;
  const reading = suspects.every(isImpossible)
    ? "missing"
    : findings.choose({
        id: `code:${suspects.join(",")}`,
        column: name,
        why: `In "${name}", ${listed(suspects)} lies far from the other numbers, and may be a code for no data.`,
        readings: [
          ["number", `${listed(suspects)} is a measurement`],
          ["missing", `${listed(suspects)} means missing`],
        ],
      });
  if (reading === "number") return undefined;
  findings.notes.push(`In "${name}", ${listed(suspects)} was read as missing.`);
  return missingWhere(suspects, "measures");
};
