import type { AuditSummary } from "../benchmark/audit/audit.ts";
import { FINDING_KINDS, type Finding, type FindingKind } from "../benchmark/audit/finding.ts";
import { counted, grouped, listed, shortened } from "../support/words.ts";
import { textTable } from "./text-table.ts";

export function formatFinding({ file, line, kind, detail }: Finding): string {
  return `${file}:${line}: ${kind}: ${detail.replace(/\s+/g, " ")}`;
}

export function formatAudit({
  records,
  recomputed,
  flagged,
  kinds,
  causes,
  otherReleases,
  withoutData,
  fix,
}: AuditSummary): string {
  const rows = Object.entries(FINDING_KINDS).flatMap(([kind, meaning]) => {
    const count = kinds[kind as FindingKind];
    return count ? [[kind, grouped(count), meaning]] : [];
  });
  const counts = `${grouped(recomputed)} recomputed, ${grouped(flagged)} with findings`;
  const byCause = Object.entries(causes).map(([cause, count]) => `${cause} ${count}`);
  const notes = [
    ...(byCause.length > 0 ? [`Wrong answers by cause: ${byCause.join(", ")}.`] : []),
    ...otherReleases.map(({ table, reason }) => `${table} seems to be another release: ${reason}.`),
  ];
  if (withoutData.length > 0) {
    const names = shortened(listed(withoutData), 80);
    notes.push(
      `The catalog has no data for ${counted(withoutData.length, "table")} (${names}), so those answers were not recomputed.`,
    );
  }
  if (fix) {
    notes.push(
      `Wrote ${counted(fix.kept + fix.corrected, "record")} to ${fix.file}, ${fix.corrected} of them corrected.`,
      `Set ${counted(fix.setAside, "record")} aside in ${fix.setAsideFile}.`,
    );
  }
  const table = rows.length > 0 ? textTable(["kind", "findings", "meaning"], rows) : "No findings.";
  return [`${counted(records, "record")}: ${counts}.`, table, notes.join("\n")].filter(Boolean).join("\n\n");
}
