import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { catalogOf } from "../../test/support.ts";
import { ask } from "../ask/ask.ts";
import { askBatch } from "../ask/batch.ts";
import { doctor } from "../doctor/doctor.ts";
import { findValues } from "../engine/find-values.ts";
import { runPlan } from "../engine/run-plan.ts";
import { queryAll } from "./database.ts";
import { identifier, raw, sql, withLiterals } from "./sql.ts";
import { Trino } from "./trino.ts";

const SELECT = raw("SELECT 1");
const more = (data) => ({ nextUri: "http://127.0.0.1/v1/statement/next", data, stats: { state: "RUNNING" } });
const last = (state, fields = {}) => ({ stats: { state }, ...fields });

/** A coordinator on loopback that gives these replies in turn: a page, a status, other text, or null to hang up. */
async function coordinator(...replies) {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request);
    const reply = request.method === "DELETE" ? 204 : (replies.shift() ?? null);
    if (reply === null) response.destroy();
    else if (typeof reply === "number") response.writeHead(reply).end();
    else if (reply.retryAfter) response.writeHead(429, { "retry-after": reply.retryAfter }).end();
    else response.end(typeof reply === "string" ? reply : JSON.stringify(reply));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close());
  return { url: `http://127.0.0.1:${server.address().port}`, requests };
}

test("values are quoted, and a question mark in a name or a value is left alone", () => {
  expect(withLiterals(sql`SELECT ${identifier('a?"')}, '?''', ${"it's ? $&"}, 1 -${-7}`)).toBe(
    `SELECT "a?""", '?''', 'it''s ? $&', 1 -(-7e+0)`,
  );
});

test("pages are followed through a busy reply, on the named server only, and no secret goes over HTTP", async () => {
  const { url, requests } = await coordinator(more([[1]]), 503, last("FINISHED", { data: [[2]] }));
  const trino = new Trino(url, { CATATQA_TRINO_USER: "ada", CATATQA_TRINO_PASSWORD: "secret" });
  expect(await queryAll(trino, SELECT)).toEqual([[1], [2]]);
  expect(requests.map(({ headers }) => [headers["x-trino-user"], headers.authorization])).toEqual(
    Array(3).fill(["ada", undefined]),
  );
});

test.each([
  ["an error", last("FAILED", { error: { message: "Worker gone", errorName: "REMOTE_HOST_GONE" } }), "Worker gone"],
  ["an end that is not the finish", last("RUNNING"), "before its last row"],
  ["a lost connection", null, "cannot be reached"],
  ["a forgotten query", 404, "HTTP 404"],
  ["a page from something else", "<html>", "did not reply as Trino does"],
])("%s after the first rows gives no partial answer", async (_, reply, message) => {
  const { url } = await coordinator(more([[1]]), reply);
  await expect(queryAll(new Trino(url), SELECT)).rejects.toThrow(message);
});

test("a cluster that forbids a time limit is asked without one from then on", async () => {
  const error = { errorName: "PERMISSION_DENIED", message: "Cannot set system session property query_max_run_time" };
  const done = last("FINISHED", { data: [[1]] });
  const { url, requests } = await coordinator(more([]), last("FAILED", { error }), done, done);
  for (const _ of [1, 2]) expect(await queryAll(new Trino(url), SELECT)).toEqual([[1]]);
  const sessions = requests.filter(({ method }) => method === "POST").map(({ headers }) => headers["x-trino-session"]);
  expect(sessions).toEqual(["query_max_run_time=301s", undefined, undefined]);
});

test("Retry-After is obeyed, within the query's time limit", async () => {
  const { url, requests } = await coordinator({ retryAfter: "600" }, last("FINISHED"));
  await expect(queryAll(new Trino(url, { CATATQA_TRINO_TIMEOUT: "1" }), SELECT)).rejects.toThrow("limit of 1 s");
  expect(requests).toHaveLength(1);
});

test("a reader that leaves early cancels the query", async () => {
  const { url, requests } = await coordinator(more([[1]]));
  for await (const _ of new Trino(url).batches(SELECT)) break;
  expect(requests.map(({ method }) => method)).toEqual(["POST", "DELETE"]);
});

test("nothing but a query is sent", async () => {
  const { url, requests } = await coordinator();
  await expect(queryAll(new Trino(url), raw("DROP TABLE t"))).rejects.toThrow("can only be read");
  expect(requests).toEqual([]);
});

test("local tables keep working while a cluster fails", async () => {
  const { url, requests } = await coordinator(...Array(8).fill(500));
  const catalog = await catalogOf({ "near.csv": "id,x\nmp-1,1\n", "far.csv": "id,x\nmp-2,2\n" });
  const remote = { name: "id", type: "varchar", isClean: true, isIndexed: false };
  const moved = (table) => ({
    ...table,
    columns: [{ ...table.columns[0], remote }],
    data: { ...table.data, kind: "trino", server: url, path: ["a", "b", "far"] },
  });
  await catalog.change((tables) => tables.map((table) => (table.name === "far" ? moved(table) : table)));
  for (const _ of ["asks", "remembers the failure"]) {
    expect(await findValues(catalog, ["mp-1"])).toMatchObject([[{ table: "near" }]]);
    expect(requests).toHaveLength(1);
  }
  const warningsOf = async (options) => (await ask(catalog, "What is the x of mp-1?", options)).warnings;
  expect(await warningsOf({})).toEqual([expect.stringContaining("far could not be searched")]);
  expect(await warningsOf({ table: "near" })).toEqual([]);
  const plan = { tool: "making_judge", conditions: [] };
  expect(await runPlan(catalog, { ...plan, table: "near" })).toMatchObject({ answer: true });
  await expect(runPlan(catalog, { ...plan, table: "far" })).rejects.toThrow(`The Trino cluster at ${url}`);

  const batch = join(catalog.folder, "batch.jsonl");
  const lines = [{ question: "How many rows are there?", table: "far" }, { question: "What is the x of mp-1?" }];
  writeFileSync(batch, lines.map((line) => JSON.stringify(line)).join("\n"));
  const replies = [];
  for await (const reply of askBatch(catalog, batch)) replies.push(reply);
  expect(replies).toMatchObject([{ failed: true, reason: expect.stringContaining(url) }, { answer: [{ x: 1 }] }]);
  expect(await doctor(catalog.folder, { check: true })).toMatchObject({ remote: ["far"] });
});
