import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { catatqa, folderOf } from "../../../test/support.ts";
import { download } from "./download.ts";

const LARGE = `id,value\n${Array.from({ length: 20_000 }, (_, row) => `${row},${row * 7}`).join("\n")}\n`;
const FILES: Record<string, Record<string, string>> = {
  "kg4sci/CataTQA": { ".gitattributes": "*", "README.md": "Invented.", "test/Cell Query é.jsonl": "{}\n" },
  "kg4sci/CataTQA_Metadata": {
    "parameters.json": "{}",
    "a/table1.csv": LARGE,
    "a/table2.csv": "x\n1\n",
    "a/empty.csv": "",
  },
};
const COMMIT = "c0ffee".padEnd(40, "0");
const TABLE = "CataTQA_Metadata/a/table1.csv";

type Fault = (response: ServerResponse, rest: string, request: IncomingMessage) => unknown;

/** A stand-in for the hub, with paged listings and ranges. Each fault spoils one transfer of the large table. */
async function standIn({ faults = [] as Fault[], datasets = FILES } = {}) {
  const starts: number[] = [];
  const tokens = new Set<string | undefined>();
  const server = createServer((request, response) => {
    const url = new URL(request.url ?? "", hubUrl);
    const [, api, dataset = "", action, revision, path = ""] =
      /^(\/api)?\/datasets\/([^/]+\/[^/]+)\/(\w+)\/(\w+)\/?(.*)$/.exec(decodeURIComponent(url.pathname)) ?? [];
    const files = datasets[dataset];
    tokens.add(request.headers.authorization);
    if (!files) return response.writeHead(401).end();
    if (action === "revision") return response.end(JSON.stringify({ sha: COMMIT }));
    // The branch has moved on since it was resolved.
    if (revision !== COMMIT) return response.writeHead(404).end();
    if (api) {
      const page = Number(url.searchParams.get("page"));
      const entries = Object.entries(files).map(([path, text]) => ({
        type: "file",
        path,
        size: text.length,
        oid: createHash("sha1").update(`blob ${text.length}\0${text}`).digest("hex"),
        lfs: text === LARGE ? { oid: createHash("sha256").update(text).digest("hex") } : undefined,
      }));
      if (page === 0) response.setHeader("link", `<${hubUrl}${url.pathname}?page=1>; rel="next"`);
      return response.end(JSON.stringify(page ? entries.slice(2) : [{ type: "directory" }, ...entries.slice(0, 2)]));
    }
    const text = files[path] ?? "";
    const [, from, to] = /(\d+)-(\d*)/.exec(request.headers.range ?? "") ?? [];
    const rest = text.slice(Number(from), to ? Number(to) + 1 : undefined);
    response.statusCode = 206;
    response
      .setHeader("etag", '"1"')
      .setHeader("content-range", `bytes ${from}-${to || text.length - 1}/${text.length}`);
    if (text !== LARGE || to) return response.end(rest);
    starts.push(Number(from));
    return (faults.shift() ?? (() => response.end(rest)))(response, rest, request);
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  const hubUrl = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  vi.stubEnv("HF_TOKEN", "invented-token");
  onTestFinished(() => {
    server.close().closeAllConnections();
    vi.unstubAllEnvs();
  });
  return { options: { hubUrl, patienceMs: 2000 }, starts, tokens };
}

const stall: Fault = (response, rest) => response.write(rest.slice(0, 50_000));
const cut: Fault = (response, rest) => response.end(rest.slice(0, 50_000));
const refuse: Fault = (response) => response.writeHead(503).end();

test("fetches both datasets, and a second run fetches only what differs, if it may", async () => {
  const [{ options, tokens }, out] = [await standIn(), folderOf()];
  expect((await download(out, options)).map(({ status }) => status)).toEqual(Array(6).fill("fetched"));
  expect(readFileSync(join(out, TABLE), "utf8")).toBe(LARGE);
  expect(readdirSync(out)).toEqual(["CataTQA", "CataTQA_Metadata"]);
  expect([...tokens]).toEqual(["Bearer invented-token"]);
  writeFileSync(join(out, "CataTQA_Metadata/a/table2.csv"), "x\n2\n");
  await expect(download(out, options)).rejects.toThrow(/table2.csv already exists.*--force/);
  const again = await download(out, { ...options, force: true });
  expect(again.filter(({ status }) => status !== "present").map(({ path }) => path.slice(-10))).toEqual(["table2.csv"]);
});

test("selects parts and tables, and names the nearest to an unknown one", async () => {
  const [{ options }, out] = [await standIn(), folderOf()];
  const names = async (selection: object) =>
    (await download(out, { ...options, ...selection, list: true })).map(({ path }) => path.split(/[/\\]/).at(-1));
  expect(await names({ only: ["annotations"] })).toEqual(["parameters.json"]);
  expect(await names({ only: ["questions"] })).toEqual(["Cell Query é.jsonl"]);
  expect(await names({ tables: ["table2"] })).toEqual(["parameters.json", "table2.csv"]);
  await expect(names({ tables: ["table22"] })).rejects.toThrow('The nearest is "table2"');
  expect(readdirSync(out)).toEqual([]);
});

test("carries on from where a cut or silent connection stopped", async () => {
  const [{ options, starts }, out] = [await standIn({ faults: [cut, refuse, stall] }), folderOf()];
  await download(out, options);
  expect(starts).toEqual([0, 50_000, 50_000, 100_000]);
  expect(readFileSync(join(out, TABLE), "utf8")).toBe(LARGE);
});

test("gives up on a failing hub, and the next run resumes", async () => {
  const [{ options, starts }, out] = [await standIn({ faults: [cut, ...Array(4).fill(refuse)] }), folderOf()];
  await expect(download(out, options)).rejects.toThrow(/table1.csv.*status 503.*resumes/);
  expect(existsSync(join(out, TABLE))).toBe(false);
  expect((await download(out, options)).find(({ bytes }) => bytes === LARGE.length)?.status).toBe("resumed");
  expect(starts.at(-1)).toBe(50_000);
  expect(readFileSync(join(out, TABLE), "utf8")).toBe(LARGE);
});

test("waits out a rate limit, for as long as the hub says", async () => {
  const limited =
    (headers: object): Fault =>
    (response) =>
      response.writeHead(429, { ...headers }).end();
  const faults = [limited({ ratelimit: '"resolvers";r=0;t=1' }), limited({ "retry-after": "2" })];
  const { options } = await standIn({ faults: [...Array(5).fill(limited({})), ...faults] });
  const [out, waits] = [folderOf(), [] as number[]];
  await download(out, { ...options, onWait: (seconds) => waits.push(seconds) });
  expect(waits).toEqual([1, 1, 1, 1, 1, 1, 2]);
  expect(readFileSync(join(out, TABLE), "utf8")).toBe(LARGE);
});

test("starts again after wrong bytes, or when the server ignores the range", async () => {
  const garble: Fault = (response, rest) => response.end(rest.replace("7", "8"));
  const whole: Fault = (response) => response.writeHead(200).end(LARGE);
  const [{ options, starts }, out] = [await standIn({ faults: [garble, cut, whole] }), folderOf()];
  await download(out, options);
  expect(starts).toEqual([0, 0, 50_000]);
  expect(readFileSync(join(out, TABLE), "utf8")).toBe(LARGE);
});

test("refuses a listing whose paths leave the folder, and an unknown dataset", async () => {
  const [{ options }, out] = [await standIn({ datasets: { "a/b": { "../../x.csv": "x" } } }), folderOf()];
  await expect(download(join(out, "in"), { ...options, datasets: ["a/b"] })).rejects.toThrow(
    "leave the download folder",
  );
  await expect(download(out, { ...options, datasets: ["a/c"] })).rejects.toThrow(/status 401.*HF_TOKEN/);
  expect(readdirSync(out)).toEqual([]);
});

test("the command prints what it fetched", async () => {
  const [{ options }, out] = [await standIn(), folderOf()];
  const { status, stdout } = await catatqa([
    "download",
    "--hub-url",
    options.hubUrl,
    "--out",
    out,
    "--table",
    "table1",
  ]);
  expect([status, stdout]).toEqual([0, expect.stringMatching(/table1.csv +tables +233.0 kB +fetched/)]);
});
