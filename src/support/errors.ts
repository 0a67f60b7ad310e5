import { distance } from "fastest-levenshtein";

/** A failure that the user can act on: the message names the cause and the remedy. */
export class CatatqaError extends Error {
  override readonly name: string = "CatatqaError";

  constructor(
    /** A stable name for the kind of failure. `usage` is a wrong call. */
    readonly code: string,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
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
