import { isMissingMark } from "../../notation/cell-number.ts";
import { unitInHeader } from "../../notation/stated-unit.ts";
import { listed, shortened } from "../../support/words.ts";
import { isBlank, type Row } from "../sources/grid.ts";
import { bareUnit, type HeaderRows } from "./header-rows.ts";
import { filledColumns, type Shape } from "./shape.ts";

/** What the header says of one column. */
export interface Heading {
  /** The column's position in the source, from 0. */
  at: number;
  name: string;
  /** Empty where the header names nothing. */
  typed: string;
  unit?: string;
  meaning?: string;
}

const LONGEST_NAME = 500;
/** A repeated header of this kind belongs to the column on its left. */
const SPREAD = /^(s\.?d\.?|s\.?e\.?m?|std\.? ?(dev\.?|err(or)?)?|stdev|err(or)?\.?|±|\+\/-|σ|uncertainty)$/i;
const COMPANION = /^(units?|rsd|ci|n|refs?\.?|notes?|method|flag|%)$/i;

const LABEL_NAME =
  /(^|[^a-z])(id|well|plate|code|sample|batch|lot|name|label|run|entry|exp|no|refs?|facet|clone|compound|product|substrate|ligand)\.?$/i;

/** Whether a header says that its cells name things, however much they look like numbers. */
export function isLabelName({ name, unit }: Heading): boolean {
  return LABEL_NAME.test(name) && !unit;
}

/** The name that a spreadsheet gives the column at a position: A, B and on to AA. */
function columnLetters(at: number): string {
  return (at >= 26 ? columnLetters(Math.floor(at / 26) - 1) : "") + String.fromCharCode(65 + (at % 26));
}

export function headingsOf(shape: Shape, header: HeaderRows, width: number): Heading[] {
  const levels = header.names.map((row, level) =>
    spread(shape, row, header.names.slice(level + 1), header.names[level - 1]),
  );
  return Array.from({ length: width }, (_, at): Heading => {
    const parts = levels.map((cells) => withoutLineBreaks(cells[at])).filter(Boolean);
    const typed = shortened([...new Set(parts)].join(" "), LONGEST_NAME);
    const stated = bareUnit(header.units?.cells[at]);
    const lowestUnit = parts.length > 1 ? parts.map(unitInHeader).findLast(Boolean) : undefined;
    const remarks = header.descriptions
      .map((row) => withoutLineBreaks(row.cells[at]))
      .filter((text) => /\p{L}/u.test(text));
    return {
      at,
      typed,
      name: typed || `Column ${columnLetters(at)}`,
      unit:
        (isMissingMark(stated) && stated !== "nm") || /^units?:?$/i.test(stated)
          ? (lowestUnit ?? unitInHeader(typed))
          : stated,
      meaning: remarks.join("; ") || undefined,
    };
  });
}

function withoutLineBreaks(cell = ""): string {
  return cell
    .replace(/\s*[\r\n]\s*/g, " ")
    .replaceAll("\0", "")
    .trim();
}

/** A header row with each group's name over all of its columns, whether or not the cells were merged. */
function spread(shape: Shape, row: Row, lower: readonly Row[], upper: Row | undefined): string[] {
  const cells = [...row.cells];
  const spans = shape.spansFrom(row);
  for (const { left, right } of spans) {
    for (let at = left + 1; at <= Math.min(right, left + 5000); at++) cells[at] = cells[left] ?? "";
  }
  const isNamedBelow = (at: number): boolean => lower.some((other) => !isBlank(other.cells[at]));
  const groups = filledColumns(row).filter(isNamedBelow);
  const open = groups.filter((at) => isBlank(cells[at + 1]) && isNamedBelow(at + 1));
  // In a row that names most columns one by one, a gap is only a gap.
  if (spans.length > 0 || open.length * 2 < groups.length) return cells;
  for (const start of open) {
    for (let at = start + 1; isBlank(cells[at]) && isNamedBelow(at) && isBlank(upper?.cells[at]); at++) {
      cells[at] = cells[start] ?? "";
    }
  }
  return cells;
}

/** Gives repeated names ones of their own, and notes which. */
export function withUniqueNames(headings: readonly Heading[], notes: string[]): Heading[] {
  const twins = new Map<string, Heading[]>();
  for (const heading of headings) twins.set(heading.name, [...(twins.get(heading.name) ?? []), heading]);
  const taken = new Set([...twins].flatMap(([name, group]) => (group.length === 1 ? [name] : [])));
  const renamed = new Set<string>();
  let owner: Heading | undefined;
  const unique = headings.map((heading) => {
    const group = twins.get(heading.name) ?? [];
    if (group.length === 1) {
      owner = heading;
      return heading;
    }
    const isSpread = SPREAD.test(heading.name);
    const differByUnit = new Set(group.map(({ unit }) => unit)).size === group.length && heading.unit;
    let stem = differByUnit ? `${heading.name} (${heading.unit})` : heading.name;
    if (owner && (isSpread || COMPANION.test(heading.name))) stem = `${owner.name} ${heading.name}`;
    let name = stem;
    for (let count = 2; taken.has(name); count++) name = `${stem} #${count}`;
    taken.add(name);
    renamed.add(`"${heading.name}"`);
    return { ...heading, name, unit: heading.unit ?? (isSpread ? owner?.unit : undefined) };
  });
  if (renamed.size > 0) notes.push(`Repeated headers got names of their own: ${shortened(listed([...renamed]), 300)}.`);
  return unique;
}
