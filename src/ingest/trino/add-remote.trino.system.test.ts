import { spawn } from "node:child_process";
import { createHmac } from "node:crypto";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { execute } from "../../../scripts/trino/load.mjs";
import { catalogAt, cluster, schemaOf, select, server } from "../../../test/engine/cluster.ts";
import { COMMAND, catatqa, folderOf } from "../../../test/support.ts";
import { queryAll } from "../../db/database.ts";
import { raw, sql } from "../../db/sql.ts";
import { Trino } from "../../db/trino.ts";
import { runPlan } from "../../engine/run-plan.ts";
import { addPaths } from "../add.ts";

const ENDLESS = `SELECT sum((a + b + c) % 7) AS density
  FROM UNNEST(sequence(1, 10000)) AS x (a), UNNEST(sequence(1, 10000)) AS y (b), UNNEST(sequence(1, 10000)) AS z (c)`;
const DENSITIES = { table: "metals", tool: "data_filtering", select: ["density"], conditions: [] };
const metals = {
  columns: { symbol: "varchar", density: "double" },
  rows: [
    ["Pt", 21.45],
    ["Au", 19.3],
  ],
};

const statesOf = (mark) =>
  expect.poll(
    () =>
      select(
        `SELECT state, error_code FROM system.runtime.queries WHERE query LIKE '%${mark}%' AND query NOT LIKE '%runtime%' AND source = 'catatqa' ORDER BY created DESC LIMIT 1`,
      ),
    { timeout: 60_000, interval: 300 },
  );

describe.skipIf(!cluster)("adding tables from Trino", () => {
  test("types, comments and odd values are read, and no rows are stored", async () => {
    const { schema, address } = await schemaOf();
    await execute(`CREATE TABLE ${schema}.mixed (temp_k double COMMENT 'Reaction temperature', code char(4), ok boolean,
      sites array(varchar), day varchar, picture varbinary) COMMENT 'Synthetic runs'`);
    await execute(`INSERT INTO ${schema}.mixed VALUES (300.5, '007', true, ARRAY['A'], '2024-01-02', X'00'),
      (nan(), '12', NULL, NULL, 'n/a', NULL)`);
    const catalog = await catalogAt(address);
    const table = catalog.table("mixed");
    expect(table).toMatchObject({ rows: 2, annotation: { description: "Synthetic runs" } });
    expect(table.notes).toContain('Set aside column "picture", of type varbinary.');
    expect(table.columns.map(({ type }) => type)).toEqual(["number", "text", "text", "text", "date"]);
    expect(table.columns[0]).toMatchObject({
      annotation: { meaning: "Reaction temperature" },
      profile: { missing: 1 },
    });
    const { answer } = await runPlan(catalog, {
      ...DENSITIES,
      table: "mixed",
      select: table.columns.map(({ name }) => name),
    });
    expect(answer.map((row) => Object.values(row))).toEqual([
      [300.5, "007", "true", '["A"]', "2024-01-02"],
      [null, "12", null, null, null],
    ]);
    expect(readdirSync(join(catalog.folder, "data"))).toEqual([]);
    expect((await catatqa(["doctor", "--catalog", catalog.folder, "--json"])).stdout).not.toContain("damaged");
  });

  test("values that have no JSON are read as text inside an array, a map or a row", async () => {
    const { schema, address } = await schemaOf();
    const id = "12151fd2-7586-11e9-8f9e-2a86e4085a59";
    await execute(`CREATE VIEW ${schema}.nested AS SELECT ARRAY[UUID '${id}'] AS ids, MAP(ARRAY[DATE '2024-01-02'], ARRAY[1]) AS days,
      CAST(ROW(TIME '10:30:00', 2) AS ROW(time time(0), "order" integer)) AS slot`);
    const select = ["ids", "days", "slot"];
    const { answer } = await runPlan(await catalogAt(address), { ...DENSITIES, table: "nested", select });
    expect(answer).toEqual([{ ids: `["${id}"]`, days: '{"2024-01-02":1}', slot: '{"time":"10:30:00","order":2}' }]);
  });

  test("a join with a local table, a dropped column and a wrong name each get their reason", async () => {
    const { schema, address } = await schemaOf({ metals });
    const catalog = await catalogAt(address, folderOf({ "prices.csv": "symbol,price\nPt,30\n" }));
    const join = { table: "prices", column: "symbol", equals: "symbol" };
    await expect(runPlan(catalog, { ...DENSITIES, join })).rejects.toThrow('"prices" is in the local catalog');
    await execute(`ALTER TABLE ${schema}.metals DROP COLUMN density`);
    await expect(runPlan(catalog, DENSITIES)).rejects.toThrow(/density.*add it again/);
    const { tables, failures } = await addPaths(catalog, [`${address}/metals`, `${address}/metal`]);
    expect(tables).toMatchObject([{ status: "replaced", columns: [{ name: "symbol" }] }]);
    expect(failures).toMatchObject([{ message: expect.stringContaining('The nearest is "metals"') }]);
  });

  test("HTTPS takes a password or a token from the environment, and neither is kept or shown", async () => {
    const { schema } = await schemaOf({ metals });
    const address = `trino://127.0.0.1:${cluster.httpsPort}/${schema.replace(".", "/")}`;
    const folder = join(folderOf(), "catalog");
    const run = (env, ...args) =>
      catatqa([...args, "--catalog", folder], { env: { NODE_EXTRA_CA_CERTS: cluster.certificate, ...env } });
    const refused = await run({ CATATQA_TRINO_PASSWORD: "not-the-password" }, "add", address);
    expect(refused).toMatchObject({ status: 1, stderr: expect.stringContaining("refused the sign-in") });
    expect(refused.stderr).not.toContain("not-the-password");
    const untrusted = await run({ CATATQA_TRINO_PASSWORD: cluster.password, NODE_EXTRA_CA_CERTS: "" }, "add", address);
    expect(untrusted).toMatchObject({ status: 1, stderr: expect.stringContaining("SELF_SIGNED") });
    expect(await run({ CATATQA_TRINO_PASSWORD: cluster.password }, "add", address)).toMatchObject({ status: 0 });
    expect(readFileSync(join(folder, "catalog.json"), "utf8")).not.toContain(cluster.password);

    const claims = [{ alg: "HS256" }, { sub: "catatqa" }]
      .map((part) => Buffer.from(JSON.stringify(part)).toString("base64url"))
      .join(".");
    const signature = createHmac("sha256", Buffer.from(cluster.tokenKey, "base64")).update(claims).digest("base64url");
    const asked = await run(
      { CATATQA_TRINO_TOKEN: `${claims}.${signature}` },
      "ask",
      "What is the density of Pt?",
      "--json",
    );
    expect(JSON.parse(asked.stdout)).toMatchObject({ status: "answered", answer: [{ density: 21.45 }] });

    // Another user, who was given this catalog, has never named its cluster.
    const other = { CATATQA_TRINO_PASSWORD: cluster.password, XDG_STATE_HOME: folderOf() };
    expect((await run(other, "ask", "mean density")).stderr).toContain("only to clusters that you named");
    expect((await run({ ...other, CATATQA_TRINO_HOST: "127.0.0.1" }, "ask", "mean density")).stdout).toMatch(
      /^20\.38 /,
    );
  });
});

describe.skipIf(!cluster)("a query that does not end well", () => {
  let mark: string;
  let folder: string;
  beforeAll(async () => {
    const { schema, address } = await schemaOf();
    await execute(`CREATE VIEW ${schema}.metals AS SELECT BIGINT '1' AS density`);
    folder = (await catalogAt(address)).folder;
    await execute(`CREATE OR REPLACE VIEW ${schema}.metals AS ${ENDLESS}`);
    mark = schema.slice("hive.".length);
  });

  test("is cancelled in the cluster on Ctrl-C", async () => {
    const plan = join(folderOf({ "plan.json": JSON.stringify(DENSITIES) }), "plan.json");
    const child = spawn(process.execPath, [COMMAND, "ask", "--plan", plan, "--catalog", folder], { stdio: "ignore" });
    const ended = once(child, "exit");
    await statesOf(mark)
      .toEqual([["RUNNING", null]])
      .finally(() => child.kill("SIGINT"));
    expect(await ended).not.toEqual([0, null]);
    await statesOf(mark).toEqual([["FAILED", "USER_CANCELED"]]);
  });

  test("is cancelled at its time limit", async () => {
    const trino = new Trino(server, { CATATQA_TRINO_TIMEOUT: "2" });
    await expect(queryAll(trino, sql`${raw(ENDLESS)} WHERE ${`late ${mark}`} <> ''`)).rejects.toThrow("limit of 2 s");
    await statesOf(`late ${mark}`).toEqual([["FAILED", expect.stringMatching(/USER_CANCELED|TIME_LIMIT/)]]);
  });

  test("throws when it fails among its rows", async () => {
    const rows = select("SELECT IF(n < 300000, n, fail('late fault')) FROM TABLE(sequence(1, 300000)) AS s (n)");
    await expect(rows).rejects.toThrow("late fault");
  });
});
