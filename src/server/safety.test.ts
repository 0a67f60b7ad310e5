import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { serve } from "../../test/serve.ts";
import { catalogOf, catatqa, folderOf } from "../../test/support.ts";
import { accessFor } from "./access.ts";

const pairs = (length: number) => Array.from({ length }, (_, at) => `same,${at}.5`).join("\n");
const catalog = await catalogOf({ "left.csv": `Key,Mass\n${pairs(150_000)}`, "right.csv": `Key,Size\n${pairs(120)}` });
const scratch = folderOf();
const env = { TMPDIR: scratch, TEMP: scratch };
const server = await serve(catalog.folder, { args: ["--max-upload", "1", "--timeout", "600"], env });

const count = { plan: { table: "left", tool: "calculate_data", aggregate: "count" } };
// Every row pairs with every other, just within the limit on a join, and each pair takes 120 logarithms and powers.
const join = { join: "right", on: [{ column: "Key", equals: "Key" }] };
const means = Array.from({ length: 30 }, (_, at) => [
  `m${at}`,
  `mean(power(ln(power(ln(Mass + \`right.Size\` + ${at + 9}), 1.5)), 1.5))`,
]);
const slow = { plan: { table: "left", steps: [join, { summarize: Object.fromEntries(means) }] } };

describe("access", () => {
  test("the server is on loopback, and answers only to loopback names", async () => {
    expect(new URL(server.url).hostname).toBe("127.0.0.1");
    expect(await server.statusWith("/api/tables", { host: "localhost:9000" })).toBe(200);
    for (const host of ["other.example", "localhost.other.example", "127.0.0.1.other.example"]) {
      expect(await server.statusWith("/api/tables", { host })).toBe(403);
    }
  });

  test("only its own pages may call the API", async () => {
    expect(await server.statusWith("/api/tables", { origin: server.url })).toBe(200);
    for (const origin of ["http://other.example", "null", "http://127.0.0.1:1"]) {
      expect(await server.statusWith("/api/tables", { origin })).toBe(403);
    }
    expect(await server.statusWith("/api/tables", { "sec-fetch-site": "cross-site" })).toBe(403);
    expect(await server.statusWith("/", { "sec-fetch-site": "cross-site" })).toBe(200);
  });

  test("a person who opens the page without the token is told so in words, and a program in JSON", async () => {
    const [page, program] = [await fetch(server.url, { headers: { accept: "text/html" } }), await fetch(server.url)];
    expect([page.status, await page.text()]).toEqual([401, expect.stringMatching(/^This server needs its token/)]);
    expect([program.status, (await program.json()).error.code]).toEqual([401, "unauthorized"]);
  });

  test("every address gets a token, and a weak one is refused", () => {
    for (const host of ["127.0.0.1", "::1", "0.0.0.0", "192.0.2.1", "lab.example"])
      expect(accessFor(host).token).toHaveLength(32);
    expect(() => accessFor("0.0.0.0", [], "short")).toThrow(/16 or more/);
  });

  test("on loopback too, nothing is read or changed without the token", async () => {
    for (const method of ["GET", "POST"])
      expect((await fetch(`${server.url}/api/tables`, { method })).status).toBe(401);
  });

  test("a token is needed everywhere, as a header or through the printed link", async () => {
    const { url, token, statusWith } = await serve(catalog.folder, { args: ["--allow-host", "lab.example"] });
    for (const path of ["/", "/api/tables", "/api/openapi.json", "/?token=wrong", `/api/tables?token=${token}`]) {
      expect(await fetch(url + path).then(({ status }) => status)).toBe(401);
    }
    expect(await statusWith("/api/tables", { authorization: "Bearer wrong" })).toBe(401);
    expect(await statusWith("/api/tables", { authorization: `Bearer ${token}`, host: "lab.example" })).toBe(200);
    const cookie = (await fetch(`${url}/?token=${token}`, { redirect: "manual" })).headers.get("set-cookie") ?? "";
    expect(cookie).toContain("HttpOnly");
    expect(await statusWith("/api/tables", { cookie: cookie.split(";")[0], authorization: "" })).toBe(200);
  });

  test("the page may load nothing from elsewhere, and only built files are served", async () => {
    expect((await server.send("/")).headers.get("content-security-policy")).toMatch(/^default-src 'self';/);
    expect((await server.get("/..%2fcli%2fmain.js")).status).toBe(404);
  });

  test("a port in use is named", async () => {
    const { status, stderr } = await catatqa([
      "serve",
      "--catalog",
      catalog.folder,
      "--port",
      new URL(server.url).port,
    ]);
    expect([status, stderr]).toEqual([1, expect.stringContaining("Choose another with --port")]);
  });
});

describe("requests", () => {
  test("a body of the wrong shape, size or depth is refused with the reason", async () => {
    const nested = Array.from({ length: 100 }).reduce((not) => ({ not }), { column: "Key", op: "present" });
    const cases: [path: string, body: unknown, status: number, reason: string][] = [
      ["/api/ask", { question: 7 }, 400, "question"],
      ["/api/ask", undefined, 400, "not valid JSON"],
      ["/api/ask", { question: "x".repeat(1_100_000) }, 413, "larger than 1 MB"],
      ["/api/plan", { plan: { ...count.plan, conditions: [nested] } }, 400, "levels deep"],
      ["/api/plan", { plan: { ...count.plan, table: "lefty" } }, 404, 'The nearest is "left"'],
      ["/api/rows", { table: "left", columns: ["Key"], limit: 1e6 }, 400, "limit"],
    ];
    for (const [path, body, status, reason] of cases) {
      const error = { message: expect.stringContaining(reason) };
      expect(await server.post(path, body)).toMatchObject({ status, body: { error } });
    }
  });

  test("neither an upload nor a run can name a path", async () => {
    for (const name of ["../a.csv", "/a.csv", "..\\a.csv", "C:a.csv", "..", ""]) {
      expect((await server.upload(name, "a\n1\n")).status).toBe(400);
    }
    expect((await server.post("/api/tables", { upload: catalog.folder })).status).toBe(400);
    expect((await server.get(`/api/report?runs=${encodeURIComponent(catalog.folder)}`)).status).toBe(404);
  });

  test("an upload past the limit is refused even with no stated length, and leaves no file", async () => {
    const body = new Blob(["x".repeat(1_050_000)]).stream();
    const response = await server.send("/api/uploads?name=big.csv", { method: "POST", body, duplex: "half" });
    expect(response.status).toBe(413);
    expect(readdirSync(scratch, { recursive: true }).join()).not.toContain("big.csv");
  });
});

describe("slow queries", () => {
  test("one is stopped at the time limit", async () => {
    const hasty = await serve(catalog.folder, { args: ["--timeout", "1"] });
    expect(await hasty.post("/api/plan", slow)).toMatchObject({ status: 504, body: { error: { code: "timeout" } } });
  });

  test("they block no one, and end when their clients leave", async () => {
    const leaving = new AbortController();
    let finished = 0;
    const waiting = Array.from({ length: 5 }, () =>
      server.post("/api/plan", slow, leaving.signal).then(() => finished++, String),
    );
    for (let turn = 0; turn < 3; turn++) expect((await server.post("/api/plan", count)).body.answer).toBe(150_000);
    expect(finished).toBe(0);
    leaving.abort();
    await Promise.all(waiting);
    // The process could not end while a query still ran.
    expect(await server.stop()).toBe(0);
    expect(readdirSync(scratch, { recursive: true })).toEqual([expect.stringMatching(/^catatqa-of-/)]);
  });
});
