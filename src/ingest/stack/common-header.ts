// In a short or narrow file, settings can pass for a part of the header, or for the table itself. The other files tell.
import { join } from "node:path";
import { commonest } from "./line-up.ts";
import type { ReadFile } from "./member.ts";
import { type Reading, readMembers } from "./read-member.ts";
import { signatureOf } from "./shape.ts";

/** Reads a file again from the row that is the others' header, where it has that row and was read from another. */
export async function withCommonHeader(
  files: readonly ReadFile[],
  folder: string,
  reading: Reading,
): Promise<ReadFile[]> {
  const members = files.flatMap((file) => file.members);
  const usual = commonest(members.map(({ content, weight }) => [signatureOf(content.shape), weight]));
  const has = (file: ReadFile, signature?: string): boolean =>
    file.members.some(({ content }) => signatureOf(content.shape) === signature);
  const having = files.filter((file) => has(file, usual));
  if (having.length === files.length || reading.options.headerRows) return [...files];
  const offered = commonest(
    files.flatMap(({ rowsOfNames = [] }) => rowsOfNames.map(({ signature }) => [signature, 1] as const)),
  );
  const offering = files.filter(({ rowsOfNames }) => rowsOfNames?.some(({ signature }) => signature === offered));
  const isStored = members.some(({ content }) => content.source.kind === "stored");
  const wanted = !isStored && offering.length >= 2 * having.length ? offered : usual;
  const found: ReadFile[] = [];
  for (const file of files) {
    const row = has(file, wanted) ? undefined : file.rowsOfNames?.find(({ signature }) => signature === wanted);
    const options = { ...reading.options, headerRows: [row?.number ?? 0] };
    const again = row && (await readMembers(file.file, join(folder, file.file), { ...reading, options })).read;
    found.push(again && has(again, wanted) ? again : file);
  }
  return found;
}
