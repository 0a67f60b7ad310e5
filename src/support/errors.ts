import { distance } from "fastest-levenshtein";

/** One thing that is wrong with some input, at a place such as `options.headerRows.0` or `steps[2].filter`. */
export interface Problem {
  place: string;
  message: string;
}

/** A failure that the user can act on: the message names the cause and the remedy. */
export class CatatqaError extends Error {
  override readonly name: string = "CatatqaError";
  /** What the message says of each place, for a front end that has its own names for them. */
  readonly problems?: Problem[];

  constructor(
    /** A stable name for the kind of failure. `usage` is a wrong call. */
    readonly code: string,
    message: string,
    options?: ErrorOptions & { problems?: Problem[] },
  ) {
    super(message, options);
    this.problems = options?.problems;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The `code` of a system error, such as ENOENT. */
export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && "code" in error ? String(error.code) : undefined;
}

export function nearest(wanted: string, names: readonly string[], count = 1): string[] {
  const folded = wanted.slice(0, 200).toLowerCase();
  const cost = (name: string): number => {
    const other = name.toLowerCase();
    return distance(folded, other) / Math.max(folded.length, other.length, 1) - (other.includes(folded) ? 0.5 : 0);
  };
  return names
    .map((name) => ({ name, cost: cost(name) }))
    .sort((a, b) => a.cost - b.cost)
    .slice(0, count)
    .map(({ name }) => name);
}

export function unknownName(kind: string, wanted: string, known: readonly string[], place = ""): CatatqaError {
  const [closest] = nearest(wanted, known);
  const remedy = closest === undefined ? `There are no ${kind}s yet.` : `The nearest is "${closest}".`;
  return new CatatqaError(`unknown_${kind}`, `There is no ${kind} "${wanted}"${place}. ${remedy}`);
}
