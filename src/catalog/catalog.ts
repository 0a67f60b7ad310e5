import { readFileSync, statSync } from "node:fs";
import { mkdir, readdir, rename, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { DuckDb } from "../db/duckdb.ts";
import { unknownName } from "../support/errors.ts";
import { explainFileError, flushToDisk, writeAtomically } from "../support/files.ts";
import { isAbandoned, lockFolder, ownedName } from "../support/lock.ts";
import { formatManifest, parseManifest } from "./manifest.ts";
import type { Table } from "./table.ts";

const LOCK_WAIT_MS = 60_000;

/** A finished file in a staging folder, and its place in the catalog. */
export interface StagedFile {
  from: string;
  to: string;
}

/** A folder of tables. Readers take no lock: data is immutable, and a change is one rename of `catalog.json`. */
export class Catalog {
  /** @internal */
  readonly database = new DuckDb({ temp_directory: join(tmpdir(), `catatqa-${ownedName()}`) });
  #tables: readonly Table[] = [];
  #stamp = "";

  private constructor(readonly folder: string) {}

  /** Opens `folder`, else `CATATQA_CATALOG`, else `./.catatqa`. Nothing is created until the first change. */
  static async open(folder?: string): Promise<Catalog> {
    const catalog = new Catalog(resolve(folder ?? (process.env.CATATQA_CATALOG || ".catatqa")));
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

  /** Takes in what other processes have changed, and says whether there was anything. */
  refresh(): boolean {
    const path = this.#manifestPath;
    try {
      const file = statSync(path, { bigint: true, throwIfNoEntry: false });
      const stamp = file ? `${file.ino} ${file.mtimeNs} ${file.size}` : "";
      if (stamp === this.#stamp) return false;
      this.#tables = file ? parseManifest(readFileSync(path, "utf8"), path) : [];
      this.#stamp = stamp;
      return true;
    } catch (error) {
      throw explainFileError(error, path);
    }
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

  /** @internal */
  dataPath(hash: string): string {
    return join(this.folder, "data", `${hash}.parquet`);
  }

  /** @internal */
  indexPath(hash: string): string {
    return join(this.folder, "index", `${hash}.tsv`);
  }

  /** @internal Lends a folder on the catalog's disk, for files that `change` will move into place. */
  async withStaging<T>(work: (folder: string) => Promise<T>): Promise<T> {
    const folder = join(this.folder, "staging", ownedName());
    await mkdir(folder, { recursive: true }).catch((error) => Promise.reject(explainFileError(error, this.folder)));
    return work(folder).finally(() => rm(folder, { recursive: true, force: true }));
  }

  /** @internal Commits the tables that `update` makes of the latest ones, with the files that they need. */
  async change(update: (tables: readonly Table[]) => readonly Table[], files: StagedFile[] = []): Promise<void> {
    try {
      await Promise.all(files.map(({ from }) => flushToDisk(from)));
      for (const part of ["data", "index"]) await mkdir(join(this.folder, part), { recursive: true });
      const release = await lockFolder(this.folder, LOCK_WAIT_MS);
      try {
        this.#stamp = "unread";
        this.refresh();
        const manifest = formatManifest(update(this.#tables));
        parseManifest(manifest, "The changed catalog");
        for (const { from, to } of files) await rename(from, to);
        if (manifest !== formatManifest(this.#tables)) await writeAtomically(this.#manifestPath, manifest);
        this.refresh();
        await this.#clearLeftovers();
      } finally {
        await release();
      }
    } catch (error) {
      throw explainFileError(error, this.folder);
    }
  }

  async remove(...names: string[]): Promise<void> {
    this.refresh();
    for (const name of names) this.table(name);
    await this.change((tables) => tables.filter((table) => !names.includes(table.name)));
  }

  async close(): Promise<void> {
    await this.database.close();
  }

  get #manifestPath(): string {
    return join(this.folder, "catalog.json");
  }

  // Only names that the catalog itself gives are cleared, since a user may point it at a folder with other files.
  async #clearLeftovers(): Promise<void> {
    const used = new Set(this.#tables.map((table) => table.data?.hash));
    const isUnused = (name: string): boolean =>
      /^[0-9a-f]{32,}\.(parquet|tsv)$/.test(name) && !used.has(name.split(".")[0]);
    const leftovers: [part: string, isLeftover: (name: string) => boolean][] = [
      ["data", isUnused],
      ["index", isUnused],
      ["staging", isAbandoned],
      [".", (name) => /^catalog\.json\..+\.tmp$/.test(name)],
    ];
    for (const [part, isLeftover] of leftovers) {
      const names = await readdir(join(this.folder, part)).catch(() => []);
      for (const name of names.filter(isLeftover)) {
        await rm(join(this.folder, part, name), { recursive: true, force: true }).catch(() => {});
      }
    }
  }
}
