// What the words around some blanks state. It uses no cell and no fitted weight, since values would hide a swap.
import type { Table } from "../../catalog/table.ts";
import type { Operator } from "../../plan/plan.ts";
import type { ColumnLink } from "../lattice/column-links.ts";
import { namesRows } from "../lattice/losses.ts";
import { changesRequest, isClaim, isInName, isQuality, laterPlaceIn, statisticsOf } from "./asked.ts";
import { isEither, operatorOf, testsIn } from "./operators.ts";
import type { Fits, Place } from "./places.ts";
import { fitsAt, placesIn, withUnit } from "./places.ts";
import type { Blank } from "./wording.ts";
import { fullest, isSpelt, isWholeName, latticeOver, SOME, WHOLE, withStandIns, wordingOf } from "./wording.ts";

/** What the words name at a blank, or where they say what is asked for. */
export interface Naming {
  fits: Fits;
  /** Another column of the table, whose whole name stands there. */
  other?: string;
}

export interface Stated {
  /** The `operator` is absent where the words leave it open. */
  blanks: (Naming & { operator?: Operator; unit?: string; followsOr: boolean })[];
  asked: Naming;
  /** Every statistic that a word may stand for, and those whose word can be nothing else. */
  statistics: { possible: string[]; sure: string[] };
  /** Units that follow no value, as in "in kPa". */
  units: string[];
  /** A place after the first, such as "second lowest". */
  laterPlace: string | undefined;
  /** It asks for yes or no. */
  isClaim: boolean;
  /** The columns of which some word is spelt. */
  named: string[];
  /** Comparisons with a number that is written out. */
  tests: string[];
  /** Qualities that belong to no column, such as "stable". */
  qualities: string[];
  /** Other words that change what is asked, such as "never" and "per site". */
  rest: string[];
}

const BESIDE = 0.7;
/** Reads a wording that has a blank between each two `pieces`, and is meant to be about these `columns`. */
export async function statedIn(table: Table, pieces: readonly string[], columns: readonly string[]): Promise<Stated> {
  const { mentions, blanks } = await withStandIns(table, pieces);
  const wording = wordingOf(latticeOver(mentions, table, columns), blanks);
  const { lattice, links, free, freeCues } = wording;
  const { tokens, cues } = lattice;
  const isUnitOfBlank = (at: number): boolean => blanks.some((blank) => blank && blank.core.to <= at && at < blank.to);
  const named = links.flatMap((link) =>
    link.positions.some((at) => isSpelt(link, at) && !isUnitOfBlank(at)) ? link.field.names : [],
  );
  // Most wordings leave no word that the table knows, and so need no search of all its columns.
  const isAllNamed = columns.every((name) => named.includes(name));
  const open = (isAllNamed ? free.filter((at) => tokens[at]?.kind === "content") : [...tokens.keys()]).filter(
    (at) => (lattice.known[at] ?? 0) > WHOLE && !links.some((link) => link.cover > SOME && isSpelt(link, at)),
  );
  const whole = open.length > 0 ? latticeOver(mentions, table) : lattice;
  const others = fullest(whole.links, blanks).filter(
    (link) =>
      !columns.includes(link.field.column.name) &&
      link.positions.some((at) => open.includes(at)) &&
      isWholeName(wording, link),
  );
  const otherAt = (place: Place, some: ColumnLink[]): string | undefined =>
    [...fitsAt(place, some)].find(([, fit]) => fit > BESIDE)?.[0];
  // In "a barley pot", the name after the value only says what the rows are.
  const before = (blank: Blank): ColumnLink[] =>
    others.filter(({ from, to }) => to <= (blank?.from ?? 0) && !namesRows(whole, from));
  // In "a pressure above 300 K", the unit does not make up for the name.
  const isOtherQuantity = (place: Place, blank: Blank): boolean =>
    otherAt(
      place,
      before(blank).filter(({ field }) => field.column.type === "number"),
    ) !== undefined;
  const places = placesIn(wording);
  const textOf = (at: number): string => tokens[at]?.text ?? "";
  return {
    blanks: places.blanks.map((place, at) => ({
      fits: withUnit(fitsAt(place, links), isOtherQuantity(place, blanks[at]) ? undefined : blanks[at]?.unit, lattice),
      other: otherAt(place, before(blanks[at])),
      operator: blanks[at] && operatorOf(wording, blanks[at]),
      unit: blanks[at]?.unit,
      followsOr: isEither(wording, blanks[at - 1], blanks[at]),
    })),
    asked: { fits: fitsAt(places.asked, links), other: otherAt(places.asked, others) },
    statistics: {
      possible: cues.flatMap((cue) => statisticsOf(cue, cues)),
      sure: freeCues
        .filter((cue) => cue.isDecisive || cue.kind === "count" || cue.to > cue.from + 1)
        .filter((cue) => !lattice.links.some((link) => isInName(cue, link)))
        .flatMap((cue) => statisticsOf(cue, cues)),
    },
    units: lattice.units.map(({ unit }) => unit),
    laterPlace: laterPlaceIn(wording),
    isClaim: isClaim(lattice),
    named,
    tests: testsIn(wording),
    qualities: free.filter((at) => isQuality(wording, at)).map(textOf),
    // The numbers and marks of "(g/cm^3)" and "t1/2" ask for nothing.
    rest: free
      .filter((at) => !tokens[at]?.isInBrackets && !tokens[at]?.isGlued)
      .filter((at) => others.some(({ words }) => words.has(at)) || changesRequest(whole, at))
      .map(textOf),
  };
}
