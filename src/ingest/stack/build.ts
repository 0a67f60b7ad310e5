// From files to a stacked table that waits to be committed.
import { basename, join } from "node:path";
import type { Catalog, StagedFile } from "../../catalog/catalog.ts";
import type { Doubt, ParquetData, Stack, StackedFile, Table } from "../../catalog/table.ts";
import { CatatqaError } from "../../support/errors.ts";
import { counted } from "../../support/words.ts";
import type { Settled } from "../findings.ts";
import { finishTable } from "../finish-table.ts";
import { fingerprintOf, placedHash, settledHash } from "../hashes.ts";
import type { ReadOptions } from "../options.ts";
import { checkNamedColumns, type ReadTable } from "../read-table.ts";
import { withCommonHeader } from "./common-header.ts";
import { type FirstKinds, firstKindsAmong, kindOfFile, SETTINGS_KIND, scopedId } from "./doubt-scope.ts";
import { fileColumns } from "./file-columns.ts";
import { columnIn, misfitOf, type Target, targetsOf, textAmongNumbers } from "./line-up.ts";
import type { Content, Member, ReadFile } from "./member.ts";
import { merge } from "./merge.ts";
import { namePattern } from "./name-pattern.ts";
import { conversionsIn, notesOn } from "./notes.ts";
import { type Reading, readMembers } from "./read-member.ts";
import type { Settings } from "./settings.ts";

export interface Stacking extends Reading, Pick<Stack, "roots" | "pattern"> {
  name: string;
  /** The folder that the files' names start from. */
  folder: string;
  /** The stored table, whose columns keep their names. */
  earlier?: Table & { data: { stack: Stack } };
}

const CONVENTIONS = { decimal: "decimal", "date-order": "dateOrder" } as const;

/** Gives each file only the members that fit the others, and the reason for each that does not. */
export async function fitted(
  given: readonly ReadFile[],
  stacking: Stacking,
): Promise<{ files: ReadFile[]; targets: Target[] }> {
  const { pattern, earlier } = stacking;
  const matches = pattern === undefined ? () => true : namePattern(pattern);
  const files = (await withCommonHeader(given, stacking.folder, stacking)).map((read) =>
    matches(read.file) || read.members.length === 0
      ? read
      : { ...read, members: [], leftOut: [`Its name does not match the pattern "${pattern}".`] },
  );
  const targetsNow = (): Target[] =>
    targetsOf(
      files.flatMap(({ members }) => members),
      earlier?.data.stack.shape,
    );
  const expected = targetsNow();
  for (const [at, read] of files.entries()) files[at] = await withHindsight(read, given, expected, stacking);
  const targets = targetsNow();
  const misfits = new Map<Content, string | undefined>();
  const misfit = ({ content }: Member): string | undefined => {
    if (!misfits.has(content)) misfits.set(content, misfitOf(content, targets));
    return misfits.get(content);
  };
  const sorted = files.map((read): ReadFile => {
    const subject = ({ sheet }: Member): string =>
      read.members.length === 1 ? "It" : sheet === undefined ? "One of its tables" : `A table of its sheet "${sheet}"`;
    const reasons = read.members.flatMap((member) =>
      misfit(member) ? `${subject(member)} ${misfit(member)}, so it is not in the stack.` : [],
    );
    const members = read.members.filter((member) => !misfit(member));
    const leftOut = [...(read.leftOut ?? []), ...reasons];
    const kept = members.length > 0 ? read : { ...read, notes: undefined, doubts: undefined };
    return { ...kept, members, leftOut: leftOut.length > 0 ? leftOut : undefined };
  });
  return { files: sorted, targets };
}

/** Reads a file again where the others settle what it left open: its decimal mark, its dates, or a column's type. */
async function withHindsight(
  read: ReadFile,
  all: readonly ReadFile[],
  targets: readonly Target[],
  stacking: Stacking,
): Promise<ReadFile> {
  if (read.members.every(({ content }) => content.source.kind === "stored")) return read;
  const hints: ReadOptions = {};
  for (const [id, convention] of Object.entries(CONVENTIONS)) {
    if (!read.doubts?.some((doubt) => doubt.id === id)) continue;
    const alike = all.filter(({ conventions }) => conventions?.separator === read.conventions?.separator);
    const [proven, ...rivals] = new Set(alike.flatMap(({ conventions }) => conventions?.[convention] ?? []));
    if (proven && rivals.length === 0) Object.assign(hints, { [convention]: proven });
  }
  const forced = read.members.flatMap(({ content }) => textAmongNumbers(content, targets));
  if (forced.length > 0) hints.number = [...(stacking.options.number ?? []), ...forced];
  if (Object.keys(hints).length === 0) return read;
  const { read: again } = await readMembers(read.file, join(stacking.folder, read.file), {
    ...stacking,
    options: { ...read.options, ...stacking.options, ...hints },
  });
  for (const { content } of again.members) content.forced = forced;
  return { ...again, conventions: read.conventions };
}

/** Merges files that fit into one table, with its index and the other reading of each doubt. */
export async function buildStack(
  catalog: Catalog,
  files: readonly ReadFile[],
  targets: readonly Target[],
  stacking: Stacking,
): Promise<{ table: Table; files: StagedFile[]; read: ReadTable }> {
  const { name, folder, options, settled, roots, pattern, workspace } = stacking;
  const { read, stride, firstKinds } = await assemble(files, targets, stacking);
  checkNamedColumns([read], options);
  const again = async (other: Settled): Promise<ReadTable | undefined> => {
    const reading = { ...stacking, settled: other, firstKinds };
    const reread: ReadFile[] = [];
    for (const file of files) {
      const kind = kindOfFile(file.conventions?.separator);
      const isTouched = file.doubts?.some(({ id }) => other[scopedId(id, kind, firstKinds)] !== undefined);
      reread.push(
        isTouched
          ? (await readMembers(file.file, join(folder, file.file), { ...reading, options: file.options ?? options }))
              .read
          : file,
      );
    }
    const rival = await fitted(reread, reading);
    return (await assemble(rival.files, rival.targets, reading)).read;
  };
  const settings = files.find(({ members }) => members.length > 0)?.members[0]?.settings ?? {};
  const shape = targets.map(({ key, name, unit }) => ({ key, name, unit }));
  const stack: Stack = {
    roots,
    pattern,
    stride,
    shape,
    settings,
    files: files.map((file) => recordOf(file, settings, targets)),
    firstKinds,
  };
  const content = JSON.stringify([
    pattern,
    shape,
    stride,
    // The same files give other cells where the table keeps an earlier column, or a choice holds for other files.
    read.columns.map((column) => column.name),
    firstKinds,
    files.map(({ file, checksum, members }) => [file, checksum, members.length]),
  ]);
  const hash = settledHash(placedHash(fingerprintOf(content, options), 0, 1), settled);
  const file = basename(join(folder, roots.length === 1 ? (roots[0] ?? "") : ""));
  const data: ParquetData = { kind: "parquet", hash, file, path: folder, stack, options, settled };
  return { ...(await finishTable(catalog, { ...read, suffix: "", again }, name, data, workspace)), read };
}

async function assemble(
  files: readonly ReadFile[],
  targets: readonly Target[],
  stacking: Stacking,
): Promise<{ read: ReadTable; stride: number; firstKinds: FirstKinds }> {
  const members = files.flatMap((file) => file.members);
  const fromName = stacking.pattern === undefined ? () => ({}) : namePattern(stacking.pattern);
  const labels = files.flatMap(({ file, members, conventions }) =>
    members.map(({ sheet, settings }) => ({ file, sheet, settings, conventions, fromName: fromName(file) ?? {} })),
  );
  const all = [...targets, ...sectionsOf(members)];
  const earlier = (stacking.earlier?.columns ?? []).flatMap(({ name, formula }) =>
    formula || all.some((target) => target.name === name) ? [] : name,
  );
  const firstKinds = firstKindsAmong(files, stacking.firstKinds);
  const labelled =
    members.length > 0
      ? await fileColumns(
          labels,
          all.map(({ name }) => name),
          earlier,
          { ...stacking, firstKinds },
        )
      : undefined;
  if (!labelled) {
    const [first] = files;
    const cause = first ? `${first.file}: ${first.leftOut?.[0]}` : "Check the path.";
    throw new CatatqaError(
      "invalid_input",
      `There is no table to stack among ${counted(files.length, "file")}. ${cause}`,
    );
  }
  const { stride, ...merged } = await merge(members, all, labelled, stacking.workspace);
  for (const { id } of labelled.doubts) firstKinds[id] ??= SETTINGS_KIND;
  const notes = notesOn(files, targets, labelled);
  return {
    read: { ...merged, notes, doubts: doubtsOf(files, targets, labelled, firstKinds), settings: { format: "stack" } },
    stride,
    firstKinds,
  };
}

/** The column that section markers make is in no header, so a file fits with it or without. */
function sectionsOf(members: readonly Member[]): Target[] {
  const contents = [...new Set(members.map(({ content }) => content))];
  const names = contents.flatMap(({ columns, shape }) =>
    columns.flatMap(({ name, type }) =>
      type === "text" && /^Section( marker)*$/.test(name) && !shape.some((one) => one.name === name) ? name : [],
    ),
  );
  return [...new Set(names)].map((name) => ({ key: "", name, type: "text" }));
}

function doubtsOf(
  files: readonly ReadFile[],
  targets: readonly Target[],
  labelled: ReadTable,
  firstKinds: FirstKinds,
): Doubt[] {
  const scoped = (doubt: Doubt, kind: string): Doubt => ({ ...doubt, id: scopedId(doubt.id, kind, firstKinds) });
  const found = new Map(labelled.doubts.map((own) => scoped(own, SETTINGS_KIND)).map((doubt) => [doubt.id, doubt]));
  for (const { file, doubts = [], members, conventions } of files) {
    const contents = members.map(({ content }) => content);
    const inStack = (own: string): string =>
      targets.find(({ key }) => contents.some((content) => columnIn(content, key)?.name === own))?.name ?? own;
    for (const doubt of doubts.map((own) => scoped(own, kindOfFile(conventions?.separator)))) {
      const known = found.get(doubt.id) ?? { ...doubt, why: `${file}: ${doubt.why}`, columns: [] };
      const columns = known.columns && doubt.columns && [...new Set([...known.columns, ...doubt.columns.map(inStack)])];
      // A file that has gone cannot be read another way, and files that lean different ways have no one other reading.
      const hasOther = contents[0]?.source.kind !== "stored" && known.readings[0]?.name === doubt.readings[0]?.name;
      found.set(doubt.id, { ...known, columns, readings: known.readings.slice(0, hasOther ? undefined : 1) });
    }
  }
  return [...found.values()];
}

function recordOf(read: ReadFile, common: Settings, targets: readonly Target[]): StackedFile {
  const { members, isUnreadable, rowsOfNames, options, doubts, ...file } = read;
  // Stored rows are in the stack's units, so only this record will tell what was converted.
  const notes = [...conversionsIn(read, targets), ...(read.notes ?? [])];
  const parts = members.map(({ sheet, settings }) => {
    const lacking = Object.keys(common).flatMap((name) => (Object.hasOwn(settings, name) ? [] : [[name, ""]]));
    const own = Object.entries(settings).filter(([name, value]) => common[name] !== value);
    return { sheet, settings: Object.fromEntries([...own, ...lacking]) };
  });
  return { ...file, parts, notes: notes.length > 0 ? notes : undefined, doubts: doubts?.length ? doubts : undefined };
}
