import { closeSync, fdatasync, fstatSync, ftruncateSync, openSync, writeSync } from "node:fs";
import { mkdir, readdir } from "node:fs/promises";
import { join } from "node:path";
import { isDeepStrictEqual, promisify } from "node:util";
import { CatatqaError } from "../support/errors.ts";
import { explainFileError, writeAtomically } from "../support/files.ts";
import { lockFolder } from "../support/lock.ts";
import { listed } from "../support/words.ts";
import { isRunFolder, readLogLines, readManifest } from "./read-log.ts";
import type { RunManifest, RunSettings, Tokens } from "./run-format.ts";
import { type CallEntry, isFinal, LOG_FILE, type LogEntry, MANIFEST_FILE } from "./run-format.ts";

const SYNC_EVERY_MS = 1000;

/** What earlier sittings of a run left. */
export interface Earlier {
  finished: Set<number>;
  /** The answered requests of the questions that are not finished. */
  calls: Map<number, CallEntry[]>;
  systems: Set<string>;
  spent: Tokens;
}

/** A run folder, held by this process. */
export class RunWriter {
  #failure: unknown;
  #syncing: Promise<void> | undefined;
  #syncedAt = performance.now();
  #saving: Promise<void> = Promise.resolve();

  private constructor(
    readonly folder: string,
    readonly manifest: RunManifest,
    readonly earlier: Earlier,
    private readonly file: number,
    private readonly release: () => Promise<void>,
  ) {}

  /** Begins a run, or takes up one that has the same settings. */
  static async open(folder: string, wanted: RunManifest): Promise<RunWriter> {
    let release: (() => Promise<void>) | undefined;
    try {
      await mkdir(folder, { recursive: true });
      await refuseOtherFolder(folder);
      release = await lockFolder(folder, 100);
      const found = isRunFolder(folder) ? await readManifest(folder) : undefined;
      if (found) refuseOtherSettings(folder, found.settings, wanted.settings);
      const manifest = { ...(found ?? wanted), gold: wanted.gold, price: wanted.price ?? found?.price };
      if (found?.gold !== manifest.gold || found.price !== manifest.price) await saveManifest(folder, manifest);
      const { earlier, length } = await readEarlier(folder);
      const file = openSync(join(folder, LOG_FILE), "a");
      if (fstatSync(file).size > length) ftruncateSync(file, length);
      return new RunWriter(folder, manifest, earlier, file, release);
    } catch (error) {
      await release?.();
      throw explainFileError(error, folder);
    }
  }

  /**
   * Hands an entry to the system before it returns, so that no end of this process can lose it.
   * Waiting for the disk is batched. After a failure nothing more is written, so only the last line can be torn.
   */
  append(entry: LogEntry): void {
    if (this.#failure) throw this.#failure;
    try {
      const bytes = Buffer.from(`${JSON.stringify(entry)}\n`);
      for (let written = 0; written < bytes.length; ) written += writeSync(this.file, bytes, written);
    } catch (error) {
      throw this.#fail(error);
    }
    if (performance.now() - this.#syncedAt > SYNC_EVERY_MS) this.#syncing ??= this.#sync();
  }

  /** Adds to the manifest what a request really sent, if it is new. */
  async noteSent(sent: Record<string, unknown>): Promise<void> {
    if (this.manifest.sent.some((known) => isDeepStrictEqual(known, sent))) return;
    this.manifest.sent.push(sent);
    this.#saving = this.#saving.then(() => saveManifest(this.folder, this.manifest));
    await this.#saving;
  }

  async close(): Promise<void> {
    await this.#syncing;
    await this.#sync();
    closeSync(this.file);
    await this.release();
  }

  async #sync(): Promise<void> {
    await promisify(fdatasync)(this.file).catch((error) => this.#fail(error));
    this.#syncedAt = performance.now();
    this.#syncing = undefined;
  }

  #fail(error: unknown): unknown {
    this.#failure ??= explainFileError(error, join(this.folder, LOG_FILE));
    return this.#failure;
  }
}

function saveManifest(folder: string, manifest: RunManifest): Promise<void> {
  return writeAtomically(join(folder, MANIFEST_FILE), `${JSON.stringify(manifest, null, 2)}\n`);
}

async function refuseOtherFolder(folder: string): Promise<void> {
  const names = await readdir(folder);
  if (names.includes(MANIFEST_FILE) || !names.includes(LOG_FILE)) return;
  throw new CatatqaError("not_a_run", `${folder} has a ${LOG_FILE} and no ${MANIFEST_FILE}. Give another --out.`);
}

function refuseOtherSettings(folder: string, found: RunSettings, given: RunSettings): void {
  const [release, now] = [found.parameters.reader, given.parameters.reader];
  if (release !== undefined && now !== undefined && release !== now) {
    const problem = `${folder} was begun with the reader of catatqa ${release}, and that of ${now} answers differently`;
    const remedy = `Finish it with ${release}, or give another --out. "rescore" and "report" still read it`;
    throw new CatatqaError("other_settings", `${problem}. ${remedy}.`);
  }
  // A file that the solver names, and that was not there at the start, is one that it made.
  const sources = Object.entries(given.prompts).filter(([name]) => !name.startsWith("file ") || name in found.prompts);
  const wanted = { ...given, prompts: Object.fromEntries(sources) };
  const keys = [...new Set([...Object.keys(found), ...Object.keys(wanted)])] as (keyof RunSettings)[];
  const differing = keys.filter((key) => !isDeepStrictEqual(found[key], wanted[key]));
  if (differing.length === 0) return;
  const isOwnSolver = "module" in wanted.prompts || "object" in wanted.prompts;
  const changed = Object.keys(found.prompts).filter((name) => found.prompts[name] !== wanted.prompts[name]);
  const files = changed.flatMap((name) => /^(?:module|file) (.+)/.exec(name)?.[1] ?? []);
  const source = ["predictions", "command", "address"].find((name) => name in wanted.prompts);
  const hashed: Record<string, string> = {
    prompts: isOwnSolver ? `the solver's code${files.length > 0 ? ` (${listed(files)})` : ""}` : (source ?? "prompts"),
    questions: "questions",
    tables: "tables",
  };
  const parts = differing.map((key) => hashed[key] ?? `${key} (it had ${JSON.stringify(found[key] ?? null)})`);
  throw new CatatqaError(
    "other_settings",
    `${folder} holds a run with other settings: it differs in ${listed(parts)}. Repeat its command, or give another --out.`,
  );
}

async function readEarlier(folder: string): Promise<{ earlier: Earlier; length: number }> {
  const earlier: Earlier = {
    finished: new Set(),
    calls: new Map(),
    systems: new Set(),
    spent: { input: 0, output: 0 },
  };
  let length = 0;
  for await (const { entry, end } of readLogLines(folder)) {
    length = end;
    if (entry?.entry === "system") earlier.systems.add(entry.hash);
    if (entry?.entry === "result" && isFinal(entry)) {
      earlier.finished.add(entry.index);
      earlier.calls.delete(entry.index);
    }
    if (entry?.entry !== "call") continue;
    earlier.spent.input += entry.reused ? 0 : entry.usage.input;
    earlier.spent.output += entry.reused ? 0 : entry.usage.output;
    if (entry.outcome === "answered")
      earlier.calls.set(entry.index, [...(earlier.calls.get(entry.index) ?? []), entry]);
  }
  return { earlier, length };
}
