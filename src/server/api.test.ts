import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { serve } from "../../test/serve.ts";
import { catalogOf, catatqa, folderOf } from "../../test/support.ts";
import { API } from "./api/index.ts";

const density = (at: number) => 2 + at / 8;
const samples = Array.from({ length: 12_000 }, (_, at) => `S${at}x,${at % 2 ? "Silica" : "Alumina"},${density(at)}`);
const catalog = await catalogOf({ "pellets.csv": `Sample,Support,Density (g/cm3)\n${samples.join("\n")}` });
const server = await serve(catalog.folder);
const everything = { table: "pellets", tool: "data_filtering", select: ["Sample", "Density (g/cm3)"] };

test("the OpenAPI description has every endpoint, and each reference in it resolves", async () => {
  const { body } = await server.get("/api/openapi.json");
  const described = Object.entries(body.paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => `${method.toUpperCase()} ${path}`),
  );
  expect(described.sort()).toEqual(Object.keys(API).sort());
  expect(body.paths["/api/ask"].post.requestBody.content["application/json"].schema.required).toEqual(["question"]);
  const referred = new Set(JSON.stringify(body).match(/(?<=#\/components\/schemas\/)\w+/g));
  expect(referred).toContain("Condition");
  expect(Object.keys(body.components.schemas)).toEqual(expect.arrayContaining([...referred]));
});

test("replies have the shapes that the description gives", async () => {
  const calls = {
    "POST /api/ask": { question: "What is the density of S8x?" },
    "POST /api/plan": { plan: everything, limit: 3 },
    "POST /api/chart": { plan: everything },
    "POST /api/values": { text: "sil" },
    "POST /api/rows": { table: "pellets", columns: ["Sample"] },
    "POST /api/annotations/draft": { table: "pellets" },
    "GET /api/tables": undefined,
    "GET /api/examples": undefined,
  };
  for (const [route, input] of Object.entries(calls)) {
    const path = route.split(" ")[1];
    const { body } = await (input ? server.post(path, input) : server.get(path));
    expect(API[route].output.parse(body)).toEqual(body);
  }
});

test("every example question is answered", async () => {
  const { examples } = (await server.get("/api/examples")).body;
  expect(examples.length).toBeGreaterThan(2);
  for (const { question } of examples)
    expect((await server.post("/api/ask", { question })).body.status).toBe("answered");
});

test("an export has the rows that a reply leaves out", async () => {
  expect((await server.post("/api/plan", { plan: everything })).body.truncated).toBe(true);
  const body = JSON.stringify({ plan: everything, format: "csv" });
  const lines = (await (await server.send("/api/export", { method: "POST", body })).text()).trim().split("\n");
  expect([lines.length, lines.at(-1)]).toEqual([12_001, `S11999x,${density(11_999)}`]);
});

test("an upload is previewed without being stored, and replaces a table only when told to", async () => {
  const upload = async (text: string) => (await server.upload("rätes 1.csv", text)).body;
  const first = await upload("Run,Rate\na,1.5\nb,-999\n");
  const preview = await server.post("/api/preview", { ...first, options: { missing: ["-999"] } });
  expect(preview.body.tables[0].firstRows).toEqual([
    ["a", 1.5],
    ["b", null],
  ]);
  expect((await server.get("/api/tables")).body.tables).toHaveLength(1);
  const { name } = (await server.post("/api/tables", first)).body.tables[0];

  const second = await upload("Run,Rate\nc,2.5\n");
  expect((await server.post("/api/preview", second)).body.tables[0].status).toBe("replaced");
  expect((await server.post("/api/tables", second)).body.error.message).toMatch(/replace/);
  await server.post("/api/tables", { ...second, replace: true });
  expect((await server.get(`/api/table?${new URLSearchParams({ name })}`)).body.rows).toBe(1);
});

test("50 clients get right answers with no error, also while tables are being added", async () => {
  const rows = Array.from({ length: 30_000 }, (_, at) => `kiln ${at},${at / 4}`).join("\n");
  const { body: upload } = await server.upload("kilns.csv", `Kiln,Draught\n${rows}`);
  const file = join(folderOf({ "ovens.csv": `Oven,Width\n${rows}` }), "ovens.csv");
  let isAdding = true;
  const added = Promise.all([
    server.post("/api/tables", upload),
    catatqa(["add", file, "--catalog", catalog.folder]),
  ]).finally(() => {
    isAdding = false;
  });
  let asked = 0;
  const client = async () => {
    // Each client goes on until it has also asked once after the change.
    for (let isLast = false; !isLast; ) {
      isLast = !isAdding;
      const at = (asked++ * 37) % samples.length;
      const { status, body } = await server.post("/api/ask", { question: `What is the density of S${at}x?` });
      expect([status, body.answer]).toEqual([200, [{ "Density (g/cm3)": density(at) }]]);
    }
  };
  await Promise.all(Array.from({ length: 50 }, client));
  expect((await added).map(({ status }) => status)).toEqual([200, 0]);
  expect(asked).toBeGreaterThanOrEqual(100);
  const { tables } = (await server.get("/api/tables")).body;
  expect(
    tables
      .filter(({ rows }) => rows === 30_000)
      .map(({ name }) => name)
      .sort(),
  ).toEqual(["kilns", "ovens"]);
});

test("a damaged catalog is the server's failure, and not a bad request", async () => {
  const { folder } = await catalogOf({ "runs.csv": "Metal,Yield\nPt,1\n" });
  const own = await serve(folder);
  writeFileSync(join(folder, "catalog.json"), "{");
  expect(await own.get("/api/tables")).toMatchObject({ status: 500, body: { error: { code: "damaged" } } });
});
