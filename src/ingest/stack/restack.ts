// Brings a stack up to date. Only new and changed files are read, and the other rows come from the stored table.
import { stat } from "node:fs/promises";
import { join } from "node:path";
import type { Catalog } from "../../catalog/catalog.ts";
import type { ParquetData, Stack, StackedFile, Table } from "../../catalog/table.ts";
import { CatatqaError } from "../../support/errors.ts";
import type { Settled } from "../findings.ts";
import { keepingAnnotations } from "../keep-annotations.ts";
import { readOptionsSchema } from "../options.ts";
import type { AddResult } from "../result.ts";
import { type FileChanges, stackChanges } from "../source-changes.ts";
import { workingDatabase } from "../workspace.ts";
import { leftOutOf } from "./add-stack.ts";
import { buildStack, fitted, type Stacking } from "./build.ts";
import { byName } from "./list-stack.ts";
import type { Content, ReadFile } from "./member.ts";
import { readFiles } from "./read-files.ts";

export interface RestackOptions {
  settled?: Settled;
  /** Drops the rows of files that have gone. */
  prune?: boolean;
  onProgress?: (text: string) => void;
}

type Stacked = Table & { data: ParquetData & { stack: Stack } };

/** The stored rows decide the stack's shape and types, however many files come. */
const STORED_WEIGHT = 1e6;

export async function restack(
  catalog: Catalog,
  name: string,
  given: RestackOptions,
): Promise<FileChanges & Pick<AddResult, "failures" | "skipped">> {
  const old = catalog.table(name) as Stacked;
  const { stack, path: folder = "" } = old.data;
  const changes = await stackChanges(catalog, folder, stack);
  const { added, changed, gone } = changes;
  const dropped = given.prune ? gone : [];
  if (added.length + changed.length + dropped.length === 0 && !given.settled)
    return { ...changes, failures: [], skipped: [] };

  const stored = await storedFiles(catalog, old);
  const isHere = ({ file }: StackedFile): boolean => !gone.includes(file) && !changes.moved.includes(file);
  const doubtful = stack.files.filter((one) => one.doubts && isHere(one)).map(({ file }) => file);
  const wanted = [...new Set([...added, ...changed, ...doubtful])].sort(byName);
  return catalog.withStaging(async (scratch) => {
    const workspace = {
      scratch,
      database: workingDatabase(scratch),
      onStep: (step: string) => given.onProgress?.(`${name}: ${step}`),
    };
    try {
      const [options, settled] = [
        readOptionsSchema.parse(old.data.options ?? {}),
        given.settled ?? old.data.settled ?? {},
      ];
      const stacking: Stacking = {
        name,
        folder,
        roots: stack.roots,
        pattern: stack.pattern,
        options,
        settled,
        firstKinds: stack.firstKinds,
        workspace,
        earlier: old,
      };
      const kept = stored.filter(
        ({ file }) => !wanted.includes(file) && !dropped.includes(file) && !changes.moved.includes(file),
      );
      const inOrder = (files: ReadFile[]): ReadFile[] => files.sort((a, b) => byName(a.file, b.file));
      const tried = await fitted(inOrder([...kept, ...(await readFiles(folder, wanted, stacking))]), stacking);
      // A file that was spoilt, or is still being written, keeps the rows that it had.
      const before = (read: ReadFile): ReadFile | undefined => {
        const { size, modified, checksum } = read;
        const earlier =
          read.members.length === 0 && stored.find(({ file, members }) => file === read.file && members.length > 0);
        return earlier ? { ...earlier, refused: { size, modified, checksum, reason: causeOf(read) } } : undefined;
      };
      const spoilt = tried.files.filter(before);
      const { files, targets } =
        spoilt.length > 0
          ? await fitted(
              tried.files.map((read) => before(read) ?? read),
              stacking,
            )
          : tried;
      const built = await buildStack(catalog, files, targets, stacking);
      await catalog.change((tables) => {
        if (!tables.some((one) => one.name === name && one.data?.hash === old.data.hash))
          throw new CatatqaError("exists", `Table "${name}" changed meanwhile. Try again.`);
        return tables.map((one) => (one.name === name ? keepingAnnotations(built.table, one) : one));
      }, built.files);
      const isIn = (name: string): boolean =>
        tried.files.some(({ file, members }) => file === name && members.length > 0);
      const { failures, skipped } = leftOutOf(
        files.map((read) => (wanted.includes(read.file) ? read : { ...read, leftOut: undefined })),
        folder,
      );
      for (const read of spoilt)
        failures.push({ file: join(folder, read.file), message: `${causeOf(read)} The table keeps its earlier rows.` });
      return { ...changes, added: added.filter(isIn), changed: changed.filter(isIn), failures, skipped };
    } finally {
      await workspace.database.close();
    }
  });
}

function causeOf({ leftOut = [] }: ReadFile): string {
  return leftOut.join(" ").replace(", so it is not in the stack", "");
}

async function storedFiles(catalog: Catalog, { data, columns, rows }: Stacked): Promise<ReadFile[]> {
  const { shape, stride, settings: common, files } = data.stack;
  const path = catalog.dataPath(data.hash);
  const content: Content = {
    shape,
    columns,
    source: { kind: "stored", path },
    stride,
    rowBytes: (await stat(path)).size / rows,
  };
  let slot = 0;
  return files.map(({ parts, ...file }) => ({
    ...file,
    members: parts.map(({ sheet, settings }) => ({
      sheet,
      settings: Object.fromEntries(Object.entries({ ...common, ...settings }).filter(([, value]) => value !== "")),
      content,
      slot: slot++,
      lastRow: stride - 1,
      weight: STORED_WEIGHT,
    })),
  }));
}
