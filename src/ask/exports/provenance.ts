// Where an answer comes from, for an export or a report that will travel without the catalog.
import type { Catalog } from "../../catalog/catalog.ts";
import type { Table } from "../../catalog/table.ts";
import { runPlan } from "../../engine/run-plan.ts";
import { sourceState } from "../../ingest/source-changes.ts";
import { sha256Of } from "../../output/ledger.ts";
import { outerRelationsOf, stepsOf, tableOf } from "../../plan/folds.ts";
import { planTables } from "../../plan/parts.ts";
import { type Plan, planOf, queryOf } from "../../plan/plan.ts";
import { namedColumns, type Relation } from "../../plan/tree.ts";
import { VERSION } from "../../support/version.ts";
import { counted } from "../../support/words.ts";
import type { Reply } from "../reply.ts";

const MOST_DOIS = 500;
const DOI = /\b10\.\d{4,9}\/[^\s"]*[^\s".,;]/g;

export type Fact = [label: string, text: string];

export async function provenanceOf(catalog: Catalog, reply: Reply, question?: string): Promise<Fact[]> {
  const { plan, reading, warnings, evidence } = reply;
  const facts: [string, string | null | undefined][] = [
    ["Question", question],
    ["Read as", reading],
  ];
  const tables = plan ? planTables(plan).map((name) => catalog.table(name)) : [];
  for (const table of tables)
    facts.push(...(await factsOf(table, table.name === plan?.table ? evidence?.source : undefined)));
  const cited = [
    ...tables.map(({ annotation }) => annotation.source),
    ...(plan ? await citedBy(catalog, plan, reply) : []),
  ];
  const dois = [...new Set(cited.flatMap((text) => String(text ?? "").match(DOI) ?? []))];
  facts.push(["Cited DOIs", `${dois.slice(0, MOST_DOIS).join(", ")}${dois.length > MOST_DOIS ? " and more" : ""}`]);
  facts.push(...warnings.map((warning): Fact => ["Note", warning]), ["Made with", `catatqa ${VERSION}`]);
  return facts.flatMap(([label, text]): Fact[] => (text ? [[label, text]] : []));
}

async function factsOf(
  { name, data, annotation, derived = [] }: Table,
  place?: string,
): Promise<[string, string | undefined][]> {
  const own = data?.kind === "parquet" ? data : undefined;
  const files = own?.stack?.files.filter(({ parts }) => parts.length > 0).length;
  const isAtHand = own?.path !== undefined && !own.stack && (await sourceState(own)) === "same";
  return [
    ["Source", `${place ?? data?.file}${files ? ` (${counted(files, "file")})` : ""}, as table ${name}`],
    ["Origin", annotation.source],
    ["Licence", annotation.licence],
    ["File checksum (SHA-256)", isAtHand ? (await sha256Of(own.path ?? "")).toString("hex") : undefined],
    ["Table checksum", own?.hash],
    ...derived.map(({ name, formula }): Fact => ["Derived column", `${name} = ${formula.replaceAll("`", "")}`]),
  ];
}

/** The references of the rows that the answer rests on. */
async function citedBy(catalog: Catalog, plan: Plan, { details }: Reply): Promise<unknown[]> {
  if (details?.about === "holders") return details.rows.flatMap(Object.values);
  const cited: unknown[] = [];
  for (const outer of outerRelationsOf(queryOf(plan))) {
    const { columns } = catalog.table(tableOf(outer));
    const names = columns.flatMap(({ name, annotation: { holds } }) =>
      holds === "doi" || holds === "reference" ? name : [],
    );
    const steps = stepsOf(outer);
    const end = steps.findIndex((step) => step.kind === "aggregate" || (step.kind === "project" && !step.keepsOthers));
    if (names.length === 0) continue;
    const relation: Relation = {
      kind: "project",
      input: steps[end - 1] ?? outer,
      columns: namedColumns(names),
      distinct: true,
    };
    const { answer } = await runPlan(catalog, planOf({ kind: "rows", relation }), { evidenceRows: 0 });
    if (Array.isArray(answer)) cited.push(...answer.flatMap(Object.values));
  }
  return cited;
}
