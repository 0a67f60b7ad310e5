import { isMissingMark, readNumber } from "../../notation/cell-number.ts";
import { conversion } from "../../notation/units.ts";
import { cleanCell } from "../columns/cells.ts";
import { isLabelName } from "../layout/names.ts";
import { kindOf } from "../layout/shape.ts";
import { quoted } from "../notes.ts";
import type { CellDetector, CellRule, Surroundings } from "./detector.ts";

const RAISED = "[ʰ-ʸˡ-ˣᴬ-ᵂᵃ-ᵛᶜᶠⁱⁿᶻ]";
const LETTERS = "[a-z](?:, ?[a-z]|[a-z]){0,3}";
/** A mark that could be nothing else, on a number or a label. */
const SET_APART = new RegExp(
  String.raw`(?<=\S) ?(?:\^(${LETTERS})|\[(${LETTERS})\]|(${RAISED}(?:,? ?${RAISED})*)|([*†‡§]{1,3}))\s*$`,
  "u",
);
/** A mark that lost its formatting, after a number. */
const BARE = new RegExp(
  String.raw`(?<=[\d)%.]) ?(?:\((${LETTERS})\)|(${LETTERS})\)?|(?<!\b10)([¹²³⁴-⁹])\)?|(?<= )(\d)\)|(?<=± ?[\d.,]+)([A-F]{1,3}[a-f]{0,3}))\s*$`,
  "u",
);
/** The mark at the start of a note, which may follow another note on its line. */
const NOTE = new RegExp(
  String.raw`(?:^[#\s]*|[.;:]\s+)(?:[[(^]?([a-z])(?:[\])]|[.:=]?(?=\s)|(?=\p{Lu}\p{Ll}))|(${RAISED}|[¹²³⁴-⁹]|[*†‡§]{1,3}|\d(?=\) )))\W*[\p{L}\d]`,
  "gu",
);

const declarations = new WeakMap<Surroundings, Set<string>>();

function declaredIn(table: Surroundings): Set<string> {
  const marks = (line: string): string[] =>
    [...line.slice(0, 5000).matchAll(NOTE)].map(([, plain, raised]) => (plain ?? raised ?? "").normalize("NFKC"));
  const found = declarations.get(table) ?? new Set(table.prose.flatMap(marks));
  declarations.set(table, found);
  return found;
}

function split(cell: string, pattern: RegExp): { rest: string; marks: string[] } | undefined {
  const found = cell.length > 200 ? null : pattern.exec(cell);
  const text = found?.slice(1).find(Boolean)?.normalize("NFKC");
  if (!found || !text) return undefined;
  return { rest: cell.slice(0, found.index), marks: /^\W/.test(text) ? [text] : [...text.replace(/[, ]/g, "")] };
}

/** A footnote's mark is no part of the number or the label that carries it. */
export const footnoteMarks: CellDetector = ({ heading, cells }, table) => {
  const { name, unit } = heading;
  if (table.options.text?.includes(name)) return undefined;
  const declared = declaredIn(table);
  const isDeclared = (marks: readonly string[]): boolean => marks.every((mark) => declared.has(mark));
  const isValue = (text: string): boolean => kindOf(text) === "value" || /^[\d.,]+ ?[-–] ?[\d.,]+$/.test(text);
  const unmarked = (cell: string): string => {
    const { rest = cell, marks = [] } = split(cell, SET_APART) ?? {};
    // CO* is an adsorbate, so a label loses its mark only to a note.
    return isDeclared(marks) || isValue(rest) || isMissingMark(cleanCell(rest)) ? rest : cell;
  };
  let bare: number | undefined;
  const isMostlyBare = (): boolean => {
    bare ??= cells.filter((cell) => /\d\s*$/.test(cell)).length;
    return bare * 2 > cells.length;
  };
  const unlettered = (cell: string): string => {
    const { rest = cell, marks = [] } = split(cell, BARE) ?? {};
    if (rest === cell || !isValue(rest)) return unmarked(cell);
    // "2 d" is two days, unless a note has that letter and the column is not one of times.
    const isOwn = readNumber(cell, ".") ?? readNumber(cell, ",");
    if (isOwn?.unit && (unit ? conversion(isOwn.unit, unit) : !isMostlyBare())) return cell;
    return isDeclared(marks) || (!isOwn && marks.every((mark) => /[a-f]/i.test(mark))) ? rest : cell;
  };
  const apply = (read: (cell: string) => string, kind: CellRule["kind"]): CellRule | undefined => {
    const example = cells.find((cell) => !/\d$/.test(cell) && read(cell) !== cell);
    if (example === undefined) return undefined;
    table.findings.notes.push(`Footnote marks in "${name}", as in ${quoted(example)}, are no part of its values.`);
    return { kind, read, changes: declared.size > 0 && kind === "means" ? undefined : [] };
  };

  const lettered = isLabelName(heading)
    ? []
    : cells.filter((cell) => !/\d$/.test(cell) && unlettered(cell) !== unmarked(cell));
  const [example] = lettered;
  if (example === undefined) return apply(unmarked, "means");
  const plain = cells.filter((cell) => isValue(unmarked(cell))).length;
  const words = cells.filter((cell) => kindOf(unlettered(cell)) === "word").length;
  const isMeasured = unit !== undefined || lettered.every((cell) => /\d[.,]\d|[±%]/.test(cell));
  // 3a, 3b and 4a are compounds.
  if (words > plain + lettered.length || (!isMeasured && plain === 0)) return apply(unmarked, "means");
  const isExplained = lettered.every((cell) => isDeclared(split(cell, BARE)?.marks ?? []));
  if (!isMeasured && !isExplained && plain < lettered.length) return apply(unmarked, "means");
  const reading =
    isMeasured || isExplained
      ? "footnotes"
      : table.findings.choose({
          id: `letters:${name}`,
          column: name,
          why: `In "${name}", the letter of ${quoted(example)} may be a footnote's mark, but no note explains it.`,
          readings: [
            ["footnotes", "The letters are footnote marks"],
            ["labels", "Cells with letters are labels"],
          ],
        });
  return reading === "footnotes" ? apply(unlettered, "measures") : apply(unmarked, "means");
};
