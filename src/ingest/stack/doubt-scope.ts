// Files with another separator come from another program or locale, so a choice for one kind of file says nothing of another.
import type { Stack } from "../../catalog/table.ts";
import type { Settled } from "../findings.ts";
import type { ReadFile } from "./member.ts";

/** By the id of each doubt, the kind of file that raised it first. Other kinds have theirs after the id. */
export type FirstKinds = NonNullable<Stack["firstKinds"]>;

const KINDS: Record<string, string> = { ",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars" };

export function kindOfFile(separator: string | undefined): string {
  return KINDS[separator ?? ""] ?? "other";
}

/** The kind of the columns that are made from settings and file names. */
export const SETTINGS_KIND = "settings";

export function firstKindsAmong(files: readonly ReadFile[], known: FirstKinds = {}): FirstKinds {
  const kinds = { ...known };
  for (const { doubts = [], conventions } of files)
    for (const { id } of doubts) kinds[id] ??= kindOfFile(conventions?.separator);
  return kinds;
}

/** What a stack calls a doubt of this kind of file: `decimal`, or `decimal@commas`. */
export function scopedId(id: string, kind: string, first: FirstKinds = {}): string {
  return (first[id] ?? kind) === kind ? id : `${id}@${kind}`;
}

/** Those of a stack's choices that hold for this kind of file, by the ids that the file knows. */
export function settledFor(kind: string, settled: Settled, first: FirstKinds = {}): Settled {
  return Object.fromEntries(
    Object.entries(settled).flatMap(([scoped, reading]) => {
      const id = scoped.endsWith(`@${kind}`) ? scoped.slice(0, -kind.length - 1) : scoped;
      return scopedId(id, kind, first) === scoped ? [[id, reading]] : [];
    }),
  );
}
