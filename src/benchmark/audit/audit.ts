import { rmSync } from "node:fs";
import { mkdtemp } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { z } from "zod";
import type { Catalog } from "../../catalog/catalog.ts";
import type { Model } from "../../models/model.ts";
import type { ForceOption } from "../../output/outputs.ts";
import { readJsonLines, writeAtomically } from "../../support/files.ts";
import type { BenchmarkRecord } from "../record.ts";
import { readRecords } from "../record-file.ts";
import { plainlyAgreeing } from "./agreeing.ts";
import { Balance } from "./balance.ts";
import type { Cause, Finding, FindingKind } from "./finding.ts";
import { type Fixed, refuseOverwriting, writeFixed } from "./fix.ts";
import { recompute } from "./recompute.ts";
import { isLayoutOnly } from "./recorded.ts";
import { ReleaseEvidence } from "./release.ts";
import { Repeats } from "./repeats.ts";
import { type Examined, isSound, type Verdict, verdictOf } from "./verdict.ts";
import { WordingChecker } from "./wording/check.ts";
import { modelReader } from "./wording/model-reader.ts";

const AT_ONCE = 8;
/** So many records share their tables' scans. */
const BATCH = 2000;

export interface AuditOptions extends ForceOption {
  /** Writes a corrected copy here, and what cannot be repaired beside it. */
  fix?: string;
  /** `false` checks the answers only. */
  wording?: boolean;
  /** Reads the wording back in place of the built-in reader. */
  model?: Model;
  /** Hears of each wording that the model gave no usable reading of, which has only the built-in checks. */
  onUnread?: (question: string) => void;
  /** Findings are handed over one by one and not kept, so that memory stays flat. */
  onFinding?: (finding: Finding) => void | Promise<void>;
  onProgress?: (records: number) => void;
}

export interface AuditSummary {
  records: number;
  /** Records whose query was run on their table. */
  recomputed: number;
  /** Records with a finding. */
  flagged: number;
  kinds: Partial<Record<FindingKind, number>>;
  /** What lies behind the wrong answers. */
  causes: Partial<Record<Cause | "unexplained", number>>;
  otherReleases: { table: string; reason: string }[];
  /** Tables that the records name and the catalog has no data for. */
  withoutData: string[];
  fix?: Fixed;
}

/** Checks the answers and wording of question files against the catalog. */
export async function audit(
  catalog: Catalog,
  files: readonly string[],
  options: AuditOptions = {},
): Promise<AuditSummary> {
  catalog.mustExist();
  const guard = { catalog, inputs: files, force: options.force };
  if (options.fix) await refuseOverwriting(options.fix, guard);
  // A record is judged only when all of its table's have been seen, and meanwhile it waits on disk.
  const folder = await mkdtemp(join(tmpdir(), "catatqa-audit-"));
  const spool = join(folder, "examined.jsonl");
  const remove = (): void => rmSync(folder, { recursive: true, force: true });
  process.once("exit", remove);
  try {
    const [releases, balance] = [new Map<string, ReleaseEvidence>(), new Balance()];
    const summary: AuditSummary = {
      records: 0,
      recomputed: 0,
      flagged: 0,
      kinds: {},
      causes: {},
      otherReleases: [],
      withoutData: [],
    };
    async function* lines(): AsyncGenerator<string> {
      for await (const batch of examine(catalog, files, options)) {
        for (const { record, recomputed } of batch) {
          const release = releases.get(record.table) ?? new ReleaseEvidence();
          if (record.kind !== "unanswerable") releases.set(record.table, release);
          release.add(recomputed, isLayoutOnly(record));
          balance.add(record);
          summary.records++;
          if (recomputed.outcome !== "unchecked" && !("isColumn" in recomputed)) summary.recomputed++;
        }
        options.onProgress?.(summary.records);
        const waiting = batch.filter((examined) => options.fix || !isSound(examined));
        if (waiting.length > 0) yield waiting.map((examined) => `${JSON.stringify(examined)}\n`).join("");
      }
    }
    await writeAtomically(spool, lines());
    for (const [table, { doubt }] of releases) {
      if (doubt) summary.otherReleases.push({ table, reason: doubt });
      if (!catalog.tables.some(({ name, data }) => name === table && data)) summary.withoutData.push(table);
    }
    async function* verdicts(): AsyncGenerator<Verdict> {
      for await (const { value } of readJsonLines(spool, z.custom<Examined>())) {
        yield verdictOf(value, releases.get(value.record.table)?.doubt);
      }
    }
    if (options.fix) summary.fix = await writeFixed(options.fix, verdicts, guard);
    for await (const finding of findingsOf(verdicts(), balance, summary)) await options.onFinding?.(finding);
    return summary;
  } finally {
    process.off("exit", remove);
    remove();
  }
}

async function* examine(
  catalog: Catalog,
  files: readonly string[],
  { wording = true, model, onUnread }: AuditOptions,
): AsyncGenerator<Examined[]> {
  const checker = wording ? new WordingChecker(catalog, model && modelReader(model, onUnread)) : undefined;
  const repeats = new Repeats();
  for await (const { records, agreeing } of scanned(catalog, files)) {
    const one = async (record: BenchmarkRecord): Promise<Examined> => ({
      record,
      repeats: repeats.findingsOf(record),
      recomputed: agreeing.has(record) ? { outcome: "agrees" } : await recompute(catalog, record),
      wording: ((await checker?.check(record)) ?? []).map(({ kind, detail }) => ({ kind, detail })),
    });
    while (records.length > 0) {
      yield Promise.all(records.splice(0, AT_ONCE).map(one));
      // Lets the scans of the next batch go on.
      await setImmediate();
    }
  }
}

interface Scanned {
  records: BenchmarkRecord[];
  agreeing: Set<BenchmarkRecord>;
}

/** The records in batches. The engine's threads scan for the next while this one's wordings are read. */
async function* scanned(catalog: Catalog, files: readonly string[]): AsyncGenerator<Scanned> {
  const source = readRecords(files);
  const next = async (): Promise<Scanned> => {
    const records: BenchmarkRecord[] = [];
    while (records.length < BATCH) {
      const { done, value } = await source.next();
      if (done) break;
      records.push(value);
    }
    return { records, agreeing: await plainlyAgreeing(catalog, records) };
  };
  let batch = await next();
  while (batch.records.length > 0) {
    const ahead = next();
    // Its failure is raised when its turn comes, and no query outlives the audit.
    const settled = Promise.allSettled([ahead]);
    try {
      yield batch;
    } finally {
      await settled;
    }
    batch = await ahead;
  }
}

async function* findingsOf(
  verdicts: AsyncIterable<Verdict>,
  balance: Balance,
  summary: AuditSummary,
): AsyncGenerator<Finding> {
  const tallied = (finding: Finding): Finding => {
    const { kind, cause = "unexplained" } = finding;
    summary.kinds[kind] = (summary.kinds[kind] ?? 0) + 1;
    if (kind === "wrong_answer") summary.causes[cause] = (summary.causes[cause] ?? 0) + 1;
    return finding;
  };
  for await (const { record, defects, repeats } of verdicts) {
    if (defects.length + repeats.length > 0) summary.flagged++;
    for (const defect of defects) yield tallied({ file: record.file, line: record.line, ...defect });
    yield* repeats.map(tallied);
  }
  yield* balance.findings().map(tallied);
}
