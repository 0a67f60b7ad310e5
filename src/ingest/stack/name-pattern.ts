import { CatatqaError } from "../../support/errors.ts";
import { tableNameOf } from "../table-name.ts";
import type { Settings } from "./settings.ts";

const MOST_PARTS = 8;

/** Reads the `{Name}` parts of a pattern from a file's path. `*` passes over text, and the file's ending may be left out. */
export function namePattern(pattern: string): (file: string) => Settings | undefined {
  const pieces = pattern.normalize("NFC").split(/(\{[^{}]+\}|\*+)/);
  const names = pieces.flatMap((piece, at) => (at % 2 === 1 && piece.startsWith("{") ? piece.slice(1, -1).trim() : []));
  const isSound =
    pieces.every((piece, at) => at % 2 === 1 || !/[{}]/.test(piece)) && pieces.length <= 2 * MOST_PARTS + 1;
  if (!isSound || names.length === 0 || names.includes("") || new Set(names).size < names.length) {
    const remedy = `Give 1 to ${MOST_PARTS} parts, each with a name of its own in braces, as in "{Catalyst}_{T (K)}K"`;
    throw new CatatqaError("usage", `The pattern "${pattern}" cannot be read. ${remedy}.`);
  }
  const parts = pieces.map((piece, at) =>
    at % 2 === 0 ? piece.replace(/[$()+.?[\\\]^|]/g, "\\$&") : piece.startsWith("{") ? "([^/]+?)" : "[^/]*?",
  );
  const whole = new RegExp(`(?:^|/)${parts.join("")}$`);
  return (file) => {
    const path = file.normalize("NFC");
    const values = whole.exec(path.replace(/[^/]+$/, tableNameOf)) ?? whole.exec(path);
    return values ? Object.fromEntries(names.map((name, at) => [name, values[at + 1] ?? ""])) : undefined;
  };
}
