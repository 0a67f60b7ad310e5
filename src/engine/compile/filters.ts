import type { Sql } from "../../db/sql.ts";
import type { Checked } from "../../plan/checked.ts";
import { counted } from "../../support/words.ts";
import type { Scope } from "../scope.ts";
import { shareMeeting } from "./estimate.ts";
import { Expressions, type OpenComparison } from "./expressions.ts";
import { all, not, only } from "./fields.ts";
import { type Compiling, type Frame, narrowed, type Source, type Tally, tallyOf } from "./frame.ts";

const MOST_NAMED_COMPARISONS = 5;

export async function filterFrame(compiling: Compiling, input: Frame, condition: Checked): Promise<Frame> {
  const expressions = Expressions.on(compiling.scope, input);
  const { holds, mayHold } = await expressions.truth(condition);
  const tallies = [...input.tallies, ...expressions.tallies];
  if (mayHold !== holds) {
    const open = narrowed(input, mayHold, not(holds));
    const count = ([rows = 0]: number[]): void => {
      compiling.open += rows;
    };
    const noun = "table" in input.origin ? "row" : "group";
    tallies.push(
      tallyOf(open, [only(mayHold)], count),
      ...openTallies(compiling.scope, open, expressions.comparisons, [], { noun, place: "inFilter" }),
    );
  }
  return { ...narrowed(input, holds), tallies, expected: input.expected * shareMeeting(condition) };
}

/** Warns of the limits and the words that leave each comparison open, in the rows that meet `tests`. */
export function openTallies(
  scope: Scope,
  rows: Source,
  comparisons: readonly OpenComparison[],
  tests: Sql[],
  { noun = "row", place }: { noun?: string; place?: keyof Scope["passedOver"] } = {},
): Tally[] {
  return comparisons.slice(0, MOST_NAMED_COMPARISONS).map(({ words, truth, hasWord }) => {
    const isOpen = [...tests, truth.mayHold, truth.mayFail];
    return tallyOf(
      rows,
      [only(all([...isOpen, not(hasWord)])), only(all([...isOpen, hasWord]))],
      ([limits, others]) => {
        const doubt = `does not settle whether ${words}.`;
        const warning = `In ${counted(limits ?? 0, noun)}, a limit such as <0.1 ${doubt}`;
        if (limits && place) scope.passOver(place, warning);
        else if (limits) scope.warnings.add(warning);
        if (others) scope.warnings.add(`In ${counted(others, noun)}, a word in place of a number ${doubt}`);
      },
    );
  });
}

export function warnOfLeftOut(scope: Scope, subject: string, limits = 0, words = 0): void {
  if (limits > 0)
    scope.passOver("inResult", `${counted(limits, "limit")} in ${subject}, such as <0.1, stayed out of the result.`);
  if (words > 0)
    scope.warnings.add(`${counted(words, "word")} among the numbers of ${subject} stayed out of the result.`);
}
