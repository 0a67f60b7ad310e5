import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { startModelServer } from "../../../test/model-server.ts";
import { catalogOf, catatqa, folderOf } from "../../../test/support.ts";
import type { Catalog } from "../../catalog/catalog.ts";
import { loadRecords } from "../record-file.ts";
import { type AuditOptions, audit } from "./audit.ts";
import type { Finding } from "./finding.ts";

const RUNS = `Catalyst,Support,Promoter,Temperature,Yield
Pt,SiO2,None,700,10.5
Pd,SiO2,K,750,14.25
Ni,MgO,Na,700,8.123456
Ni,CaO,K,800,21
Co,MgO,Li,850,
`;
const TRACES = `Catalyst,Temperature,Yield
Pt,700,10.5
Pd,750,trace
Ni,800,n.d.
Co,850,4.5
Fe,650,2.5
`;
const LONG = `Batch,Mass\n${Array.from({ length: 2100 }, (_, row) => `b${row % 2050},${row + 1}`).join("\n")}\n`;

let catalog: Catalog;
beforeAll(async () => {
  catalog = await catalogOf({ "runs.csv": RUNS, "long.csv": LONG, "traces.csv": TRACES });
});

/** A record in the published layout, with the values put into the template in their order. */
function record(
  tool: string,
  template: string,
  condition: Record<string, string>,
  wanted: unknown,
  answer: unknown,
  table = "runs",
) {
  const values = Object.values(condition).map((value) => value.replace(/^(==|[<>]=?)|'/g, ""));
  const question = template.replaceAll("{}", () => values.shift() ?? "");
  return { question, refer_dataset: table, answer_column: wanted, condition, tool, answer, refer_template: template };
}
const lookup = (catalyst: string, answer: string, table?: string) =>
  record(
    "search_value",
    "What is the yield of catalyst {}?",
    { Catalyst: catalyst },
    ["Yield"],
    { Yield: answer },
    table,
  );
const claim = (support: string, answer: string, template = "Is there a catalyst {} on the support {}?") =>
  record("making_judge", template, { Catalyst: "Pt", Support: support }, [], answer);
const calculation = (aggregate: string, test: string, answer: unknown, table?: string) => {
  const template = `What is the ${aggregate.replace("avg", "mean")} yield at a temperature ${test[0] === ">" ? "above" : "of"} {}?`;
  return record("calculate_data", template, { Temperature: test }, { Yield: aggregate }, answer, table);
};
const filter = (answer: string[]) =>
  record(
    "data_filtering",
    "List the catalysts with a yield above {}.",
    { Yield: ">12" },
    ["Catalyst"],
    answer.map((Catalyst) => ({ Catalyst })),
  );
const heatedClaim = (template: string) =>
  record("making_judge", template, { Catalyst: "Pt", Temperature: "700" }, [], "true");

const SOUND = [
  lookup("Pt", "10.50"),
  claim("SiO2", "true"),
  claim("MgO", "false"),
  calculation("min", ">700", 14.25),
  calculation("avg", "=='700'", 9.311728),
  filter(["Ni", "Pd"]),
  heatedClaim("Was the catalyst {} run under {} K?"),
];

function fileOf(records: object[]) {
  return join(folderOf({ "set.jsonl": records.map((one) => `${JSON.stringify(one)}\n`).join("") }), "set.jsonl");
}

async function findingsOf(records: object[], options: AuditOptions = {}) {
  const findings: Finding[] = [];
  await audit(catalog, [fileOf(records)], { ...options, onFinding: (finding) => void findings.push(finding) });
  return findings.map(({ line, kind, cause }) => `${line} ${kind}${cause ? ` ${cause}` : ""}`);
}

test.each<[string, object]>([
  ["wrong_answer", lookup("Pt", "11.5")],
  ["wrong_answer", claim("MgO", "true")],
  ["wrong_answer", filter(["Pd"])],
  ["wrong_answer", calculation("max", ">700", 20)],
  ["wrong_answer number_as_text", calculation("avg", "=='700.0'", "")],
  ["wrong_answer min_as_max", calculation("min", ">700", 21)],
  ["wrong_answer rows_for_number", calculation("median", ">700", [{ Yield: 14.25 }, { Yield: 21 }])],
  ["wrong_answer false_claim_holds", claim("SiO2", "false")],
  [
    "wrong_answer partial_read",
    record("calculate_data", "What is the highest mass above {}?", { Mass: ">5" }, { Mass: "max" }, 2000, "long"),
  ],
  [
    "wrong_answer label_as_missing",
    record("search_value", "Which promoter has catalyst {}?", { Catalyst: "Pt" }, ["Promoter"], { Promoter: "nan" }),
  ],
  ["not_unique", lookup("Ni", "21")],
  [
    "not_unique partial_read",
    record("search_value", "What is the mass of batch {}?", { Batch: "b3" }, ["Mass"], { Mass: "4" }, "long"),
  ],
  ["missing_value", lookup("Co", "nan")],
  ["missing_value", calculation("avg", "=='nan'", "")],
  ["missing_value label_as_missing", record("making_judge", "Is any promoter {}?", { Promoter: "nan" }, [], "true")],
  ["empty_answer", calculation("avg", ">900", "")],
  ["rows_for_number", calculation("", ">700", [{ Yield: 14.25 }, { Yield: 21 }])],
  [
    "invalid_query",
    record("calculate_data", "What is the mean support at a yield above {}?", { Yield: ">9" }, { Support: "avg" }, 3),
  ],
  ["other_release", lookup("Ru", "3")],
  ["other_release", lookup("Pd", "14.3")],
  ["other_release", record("making_judge", "Is any yield {}?", { Yield: "8.123" }, [], "true")],
  ["other_release", record("making_judge", "Is any pressure {}?", { Pressure: "1" }, [], "true")],
  ["number_as_text", calculation("avg", "=='700'", "", "absent")],
  ["suspect_minimum", calculation("min", ">700", 21, "absent")],
  ["rows_for_number", calculation("median", ">700", [{ Yield: 21 }], "absent")],
  ["impossible_answer", calculation("count", ">700", 2.5, "absent")],
  [
    "impossible_answer",
    record("calculate_data", "What is the highest yield below {}?", { Yield: "<5" }, { Yield: "max" }, 9, "absent"),
  ],
  ["swapped_slots", claim("SiO2", "true", "Is there a support {} under the catalyst {}?")],
  [
    "swapped_slots",
    record("search_value", "Which support gives a yield of {}?", { Support: "CaO" }, ["Yield"], { Yield: "21" }),
  ],
  ["wrong_operator", heatedClaim("Was the catalyst {} run at a temperature above {} K?")],
  ["wrong_operator", heatedClaim("Was the catalyst {} run at a temperature under {} K?")],
  ["wrong_operator", heatedClaim("Was the catalyst {} run at {} K or more?")],
  [
    "wrong_aggregate",
    { ...calculation("max", ">700", 21), question: "What is the lowest yield at a temperature above 700?" },
  ],
  ["unstated_condition", claim("SiO2", "true", "Is there a catalyst {}?")],
  ["unstated_condition", claim("SiO2", "true", "Is there a catalyst {} on the support {} with a yield above 20?")],
  ["unstated_condition", claim("SiO2", "true", "Is the catalyst {} stable on the support {}?")],
])("finds a planted %s, and nothing in the sound records (%#)", async (expected, planted) => {
  expect(await findingsOf([...SOUND, planted])).toEqual([`${SOUND.length + 1} ${expected}`]);
});

test("a table that lacks its records' values proves only the mistakes that it reproduces", async () => {
  const doubtful = [lookup("Pt", "11.5"), calculation("min", ">700", 21)];
  expect(await findingsOf(doubtful)).toEqual(["1 wrong_answer", "2 wrong_answer min_as_max"]);
  const found = await findingsOf([...doubtful, lookup("Ru", "3"), lookup("Rh", "4")]);
  expect(found).toEqual(["1 other_release", "2 wrong_answer min_as_max", "3 other_release", "4 other_release"]);
});

/** The same record in words that no other has. */
const distinct = (record, at) => ({ ...record, question: `${record.question}${"?".repeat(at + 1)}` });

test("finds a skew in the labels only where chance cannot explain it", async () => {
  const claims = (yes: number, no: number) =>
    [...Array(yes).fill(claim("SiO2", "true")), ...Array(no).fill(claim("MgO", "false"))].map(distinct);
  expect(await findingsOf(claims(7, 3))).toEqual([]);
  expect(await findingsOf(claims(69, 31))).toEqual(["1 unbalanced_judgments"]);
});

test("--fix corrects what is proven, sets the rest aside, and leaves a copy with no findings", async () => {
  const file = fileOf([
    ...SOUND,
    ...[{ ...calculation("min", ">700", 21), note: "mine" }, lookup("Pt", "1"), lookup("Ni", "21")].map(distinct),
  ]);
  const [before, fixed] = [readFileSync(file, "utf8"), join(folderOf(), "fixed.jsonl")];
  const run = (...args: string[]) => catatqa(["audit", "--catalog", catalog.folder, ...args]);
  const first = await run(file, "--fix", fixed, "--json");
  const { records, findings, fix } = JSON.parse(first.stdout);
  expect([first.status, records, findings.length]).toEqual([0, 10, 3]);
  expect(fix).toMatchObject({ kept: 7, corrected: 2, setAside: 1 });
  const written = (await loadRecords(fixed)).map(({ json }) => json);
  expect(written.slice(0, 7)).toEqual(SOUND);
  expect(written[7]).toMatchObject({
    answer: 14.25,
    note: "mine",
    audit: { line: 8, original_answer: 21, findings: [{ cause: "min_as_max" }] },
  });
  expect((await loadRecords(fix.setAsideFile))[0]?.json).toMatchObject({
    audit: { findings: [{ kind: "not_unique" }] },
  });
  const [strict, clean, onto] = await Promise.all([
    run(file, "--strict"),
    run(fixed, "--strict", "--json"),
    run(file, "--fix", file),
  ]);
  expect([strict.status, strict.stdout]).toEqual([
    1,
    expect.stringContaining("set.jsonl:8: wrong_answer: The record says 21"),
  ]);
  expect([clean.status, JSON.parse(clean.stdout).findings]).toEqual([0, []]);
  expect([onto.status, readFileSync(file, "utf8")]).toEqual([2, before]);
});

test("a broken line is named, and nothing is written", async () => {
  const [file, fix] = [fileOf(SOUND), join(folderOf(), "fixed.jsonl")];
  writeFileSync(file, "{", { flag: "a" });
  await expect(audit(catalog, [file], { fix })).rejects.toThrow("set.jsonl line 8");
  expect(() => readFileSync(fix)).toThrow("ENOENT");
});

test("a model reads each wording once, and its plan is compared with the record's", async () => {
  const conditions = [
    { column: "Catalyst", op: "=", value: "Pt" },
    { column: "Temperature", op: ">", value: 700 },
  ];
  const server = await startModelServer(({ prompt }) =>
    prompt.includes("north") ? JSON.stringify({ conditions }) : "Sorry.",
  );
  const odd = heatedClaim("Was the catalyst {} run north of {} K?");
  const model = ["--model", "openai-compatible/any", "--base-url", server.url];
  const { stdout, stderr } = await catatqa([
    "audit",
    fileOf([odd, odd, lookup("Pt", "10.5")]),
    "--catalog",
    catalog.folder,
    "--json",
    ...model,
  ]);
  expect(JSON.parse(stdout).kinds).toEqual({ wrong_operator: 2 });
  expect(server.requests).toHaveLength(2);
  expect(stderr).toContain("no usable reading of 1 wording");
});

test("a word among numbers is an answer like any other, and only a missing mark is a missing cell", async () => {
  const yields = (cells: string[]) =>
    record(
      "data_filtering",
      "List the yields at a temperature below {}.",
      { Temperature: "<800" },
      ["Yield"],
      cells.map((Yield) => ({ Yield })),
      "traces",
    );
  const sound = [
    lookup("Pd", "trace", "traces"),
    yields(["2.5", "trace", "10.5"]),
    calculation("avg", ">650", 7.5, "traces"),
  ];
  expect(await findingsOf(sound)).toEqual([]);
  const unsound = [lookup("Pd", "failed", "traces"), lookup("Ni", "trace", "traces"), lookup("Ni", "n.d.", "traces")];
  expect(await findingsOf(unsound)).toEqual(["1 wrong_answer", "2 wrong_answer", "3 missing_value"]);
});
