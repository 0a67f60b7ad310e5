import { phrases, words } from "./list.ts";

/** Words that call a statement false. */
export const FALSITY =
  phrases(`false, untrue, incorrect, wrong, inaccurate, mistaken, a mistake, a myth, a lie, not true,
  not correct, not right, not accurate, not the case`);

/** Words that shut out everything but their neighbour. */
export const EXCLUSIVES = words("only sole solely exclusively alone");

/** Words that make a claim about some row, whichever it is. */
export const EXISTENTIALS = words("there any some ever exist exists");

/** Words that say how many rows there are. */
export const HEAD_COUNTS = phrases("exactly one, only one, just one, precisely one, several, multiple, many");

/** Words that add rows up without naming a statistic. */
export const TOTALS = phrases("in total, altogether, all together");
