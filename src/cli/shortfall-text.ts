import { describeShortfall, type Shortfall } from "../benchmark/shortfall.ts";
import { notify } from "./output.ts";

const MOST_LINES = 12;

/** Prints a heading and a bounded list as a remark, if there is anything to list. */
export function notifyList(heading: string, lines: readonly string[]): void {
  if (lines.length === 0) return;
  const rest = lines.length > MOST_LINES ? [`and ${lines.length - MOST_LINES} more, which --json lists`] : [];
  notify([heading, ...lines.slice(0, MOST_LINES), ...rest].join("\n  "));
}

export function notifyShortfalls(heading: string, shortfalls: readonly Shortfall[]): void {
  notifyList(heading, shortfalls.map(describeShortfall));
}
