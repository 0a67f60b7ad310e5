import { existsSync, readFileSync, statSync } from "node:fs";
import { mkdir, readFile, rm } from "node:fs/promises";
import { dirname, join, relative, sep } from "node:path";
import { queryAll } from "../db/database.ts";
import { DuckDb } from "../db/duckdb.ts";
import { sql } from "../db/sql.ts";
import { CatatqaError, unknownName } from "../support/errors.ts";
import { explainFileError, flushFolder, flushToDisk, moveFile, writeAtomically } from "../support/files.ts";
import { lockFolder, ownedName } from "../support/lock.ts";
import {
  catalogFolder,
  leftoversIn,
  MANIFEST,
  MANIFEST_COPY,
  needsManifest,
  noCatalog,
  type Part,
  storedHash,
  storedName,
  storedNames,
} from "./layout.ts";
import { damagedManifest, formatManifest, type Manifest, parseManifest } from "./manifest.ts";
import { type FileState, type Seal, SealChecker, sealOf } from "./seal.ts";
import type { Table } from "./table.ts";

export const LOCK_WAIT_MS = 60_000;
/** A disk serves flushes that wait together in one go. */
const FLUSHED_AT_ONCE = 32;
// Smaller files are checked in full at their first use. A question opens every index, and only one table's data.
const TRUSTED_ABOVE: Record<Part, number> = { data: 16 << 20, index: 1 << 20, source: 0 };

/** A finished file in a staging folder, and its place in the catalog. */
export interface StagedFile {
  from: string;
  to: string;
}

/** A folder of tables. Readers take no lock: data is immutable, and a change is one rename of `catalog.json`. */
export class Catalog {
  /** @internal */
  readonly database: DuckDb;
  #checker = new SealChecker();
  #tables: readonly Table[] = [];
  #files: Manifest["files"] = {};
  #stamp = "";
  #warmingUp: Promise<unknown> | undefined;
  #isView = false;
  #staged: { hash?: string; path?: string } = {};

  private constructor(
    readonly folder: string,
    database = new DuckDb(),
  ) {
    this.database = database;
  }

  /** Opens `folder`, else `CATATQA_CATALOG`, else `./.catatqa`. Nothing is created until the first change. */
  static async open(folder?: string): Promise<Catalog> {
    const catalog = new Catalog(catalogFolder(folder));
    catalog.refresh();
    return catalog;
  }

  /** The tables as of the last `refresh`. It is the same array until the catalog changes. */
  get tables(): readonly Table[] {
    return this.#tables;
  }

  table(name: string): Table {
    const table = this.#tables.find((one) => one.name === name);
    if (table) return table;
    const known = this.#tables.map((one) => one.name);
    throw unknownName("table", name, known);
  }

  /** @internal The catalog as it is now, with this table in place of its namesake. It is for reading, and is not closed. */
  withTable(table: Table, stagedPath?: string): Catalog {
    const view = new Catalog(this.folder, this.database);
    view.#staged = { hash: table.data?.hash, path: stagedPath };
    view.#tables = this.#tables.map((one) => (one.name === table.name ? table : one));
    [view.#files, view.#checker, view.#isView] = [this.#files, this.#checker, true];
    return view;
  }

  /** Takes in what other processes have changed, and says whether there was anything. */
  refresh(): boolean {
    if (this.#isView) return false;
    const path = join(this.folder, MANIFEST);
    try {
      const file = statSync(path, { bigint: true, throwIfNoEntry: false });
      const stamp = file ? `${file.ino} ${file.mtimeNs} ${file.size}` : "";
      if (!file && needsManifest(this.folder) && !existsSync(path)) throw damagedManifest(path, "it is missing");
      if (stamp === this.#stamp) return false;
      const manifest = file ? parseManifest(readFileSync(path, "utf8"), path) : { tables: [], files: {} };
      this.#tables = manifest.tables;
      this.#files = manifest.files;
      this.#stamp = stamp;
      return true;
    } catch (error) {
      throw explainFileError(error, path);
    }
  }

  /** @internal Fails unless the catalog has been made, since a mistyped one would pass for an empty one. */
  mustExist(): void {
    this.refresh();
    if (this.#stamp === "") throw noCatalog(this.folder);
  }

  /** @internal Runs work that reads stored files, and runs it again if a writer replaced them meanwhile. */
  async read<T>(work: () => Promise<T>): Promise<T> {
    this.refresh();
    for (;;) {
      const before = this.#tables;
      try {
        return await work();
      } catch (error) {
        this.refresh();
        if (this.#tables === before) throw error;
      }
    }
  }

  /** @internal A table's Parquet file, for reading. It is refused if it has changed since it was stored. */
  dataPath(hash: string): string {
    return (hash === this.#staged.hash && this.#staged.path) || this.#checkedPath("data", hash);
  }

  /** @internal A table's value index, for reading. It is refused if it has changed, and may be absent. */
  indexPath(hash: string): string {
    return this.#checkedPath("index", hash);
  }

  /** @internal Where a stored file belongs, whatever its state. */
  placeOf(part: Part, hash: string): string {
    return join(this.folder, storedName(part, hash));
  }

  /** @internal */
  sealOf(part: Part, hash: string): Seal | undefined {
    return this.#files[storedName(part, hash)];
  }

  /** @internal Reads the whole file, unless it is over `trustedAbove` bytes and looks untouched. */
  stateOf(part: Part, hash: string, trustedAbove = Number.POSITIVE_INFINITY): FileState {
    return this.#checker.stateOf(this.placeOf(part, hash), this.sealOf(part, hash), trustedAbove);
  }

  /** @internal Lends a folder on the catalog's disk, for files that `change` will move into place. */
  async withStaging<T>(work: (folder: string) => Promise<T>): Promise<T> {
    const folder = join(this.folder, "staging", ownedName());
    await this.#makePrivate(folder).catch((error) => Promise.reject(explainFileError(error, this.folder)));
    return work(folder).finally(() => rm(folder, { recursive: true, force: true }));
  }

  /** @internal Commits the tables that `update` makes of the latest ones, with the files that they need. */
  async change(update: (tables: readonly Table[]) => readonly Table[], files: StagedFile[] = []): Promise<void> {
    if (this.#isView) throw new CatatqaError("damaged", 'A file of the catalog is missing. Run "catatqa doctor".');
    try {
      const seals: Manifest["files"] = {};
      for (let start = 0; start < files.length; start += FLUSHED_AT_ONCE) {
        const some = files.slice(start, start + FLUSHED_AT_ONCE);
        await Promise.all(some.map(({ from }) => flushToDisk(from)));
        for (const { from, to } of some) seals[relative(this.folder, to).replaceAll(sep, "/")] = await sealOf(from);
      }
      for (const part of ["data", "index"]) await this.#makePrivate(join(this.folder, part));
      const release = await lockFolder(this.folder, LOCK_WAIT_MS);
      await this.#commit(update, files, seals).finally(release);
    } catch (error) {
      throw explainFileError(error, this.folder);
    }
  }

  async remove(...names: string[]): Promise<void> {
    this.refresh();
    for (const name of names) this.table(name);
    await this.change((tables) => tables.filter((table) => !names.includes(table.name)));
  }

  /** @internal Has DuckDB start on another thread, where a query will follow other work. */
  warmUp(): void {
    if (!this.#tables.some(({ data }) => data?.kind === "parquet")) return;
    // The query that follows meets the same failure, and reports it.
    this.#warmingUp ??= queryAll(this.database, sql`SELECT 1`).catch(() => {});
  }

  async close(): Promise<void> {
    await this.#warmingUp;
    await this.database.close();
  }

  async #commit(
    update: (tables: readonly Table[]) => readonly Table[],
    files: StagedFile[],
    seals: Manifest["files"],
  ): Promise<void> {
    this.#stamp = "unread";
    this.refresh();
    const tables = update(this.#tables);
    const used = storedNames(tables);
    const kept = Object.entries({ ...this.#files, ...seals }).filter(([name]) => used.has(name));
    const text = formatManifest({ tables, files: Object.fromEntries(kept) });
    // With an empty manifest first, data that stands alone is known to have lost its own.
    if (files.length > 0 && this.#stamp === "") await this.#write(MANIFEST, formatManifest({ tables: [], files: {} }));
    for (const { from, to } of files) if (from !== to) await moveFile(from, to);
    if (files.length > 0) for (const part of ["data", "index"]) await flushFolder(join(this.folder, part));
    await this.#write(MANIFEST, text);
    this.refresh();
    // The change stands without its copy. The files that an older copy names are then kept for it.
    const isCopied = await this.#write(MANIFEST_COPY, text).then(
      () => true,
      () => false,
    );
    for (const name of isCopied ? await leftoversIn(this.folder, this.#tables) : []) {
      await rm(join(this.folder, name), { recursive: true, force: true }).catch(() => {});
    }
  }

  /** A new catalog is its owner's alone, as its sources may have been. Folders that exist keep their permissions. */
  async #makePrivate(folder: string): Promise<void> {
    await mkdir(dirname(this.folder), { recursive: true });
    await mkdir(folder, { recursive: true, mode: 0o700 });
  }

  async #write(name: string, text: string): Promise<void> {
    const path = join(this.folder, name);
    if (text !== (await readFile(path, "utf8").catch(() => ""))) await writeAtomically(path, text, 0o600);
  }

  #checkedPath(part: Part, hash: string): string {
    const path = this.placeOf(part, hash);
    const state = this.sealOf(part, hash) ? this.stateOf(part, hash, TRUSTED_ABOVE[part]) : "intact";
    if (state === "intact" || (state === "missing" && part === "index")) return path;
    const name = this.#tables.find((table) => storedHash(table) === hash)?.name;
    const remedy =
      part === "data" ? 'Run "catatqa doctor", or add its file again' : 'Run "catatqa doctor" to rebuild it';
    throw new CatatqaError("damaged", `The ${part} of table "${name}" is ${state} (${path}). ${remedy}.`);
  }
}
