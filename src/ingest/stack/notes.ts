import { isSameUnit } from "../../catalog/annotations.ts";
import { hint } from "../../support/command-hints.ts";
import { counted, listed } from "../../support/words.ts";
import { warning, warningsAmong } from "../notes.ts";
import type { ReadTable } from "../read-table.ts";
import type { Target } from "./line-up.ts";
import type { ReadFile } from "./member.ts";

const MOST_KINDS_OF_NOTE = 12;

/** What a person should know of how a stack was made. Like notes on many files become one. */
export function notesOn(files: readonly ReadFile[], targets: readonly Target[], labelled: ReadTable): string[] {
  const used = files.filter(({ members }) => members.length > 0);
  const added = labelled.columns.map(({ name }) => `"${name}"`);
  const kinds = new Map<string, { note: string; files: string[] }>();
  const twins = new Map<string, string[]>();
  for (const read of used) {
    for (const note of [...conversionsIn(read, targets), ...(read.notes ?? [])]) {
      const kind = note.replace(/\d+|such as .*/g, "");
      kinds
        .set(kind, kinds.get(kind) ?? { note, files: [] })
        .get(kind)
        ?.files.push(read.file);
    }
    twins.set(read.checksum, [...(twins.get(read.checksum) ?? []), read.file]);
  }
  const notes = [...kinds.values()].map(({ note, files }) => {
    const [check] = warningsAmong([note]);
    return check ? warning(`${namesOf(files)}: ${check}`) : `${namesOf(files)}: ${note}`;
  });
  const copies = [...twins.values()].find(({ length }) => length > 1);
  const left = files.flatMap(({ file, leftOut }) => (leftOut ? file : []));
  return [
    `Stacked from ${counted(used.length, "file")}, which ${listed(added)} ${added.length > 1 ? "tell" : "tells"} apart.`,
    ...(left.length > 0 ? [`Left out, whole or in part: ${namesOf(left)}.`] : []),
    ...(copies ? [warning(`${namesOf(copies)} are copies of one file, so its rows count more than once.`)] : []),
    ...labelled.notes,
    ...notes.slice(0, MOST_KINDS_OF_NOTE),
    ...(notes.length > MOST_KINDS_OF_NOTE
      ? [`There are more notes. To see a file's own, preview it alone ${hint("--dry-run")}.`]
      : []),
  ];
}

/** "a.csv and b.csv", or "a.csv, b.csv and 7 more files". */
export function namesOf(files: readonly string[]): string {
  return listed(files.length > 3 ? [...files.slice(0, 2), `${files.length - 2} more files`] : files);
}

export function conversionsIn({ members }: ReadFile, targets: readonly Target[]): string[] {
  return (members[0]?.content.shape ?? []).flatMap(({ key, name, unit }) => {
    const target = targets.find((one) => one.key === key);
    return target?.type === "number" && unit && !isSameUnit(unit, target.unit)
      ? `"${name}" was converted from ${unit} to ${target.unit}.`
      : [];
  });
}
