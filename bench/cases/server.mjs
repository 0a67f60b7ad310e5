// The HTTP API on a synthetic table of a million rows: its deepest sorted page, 50 clients at once, and slow ones.
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Catalog } from "../../dist/catalog/catalog.js";
import { addPaths } from "../../dist/ingest/add.js";
import { startServer } from "../../dist/server/serve.js";

const CLIENTS = 50;
const SLOW_CLIENTS = 3;
const QUESTIONS = 500;
const densityOf = (row) => ((row * 7919) % 100_003) / 100;

export async function run({ scratch, scale }) {
  const rows = Math.max(QUESTIONS, Math.ceil(1_000_000 * scale));
  const lines = Array.from({ length: rows }, (_, row) => `S${row}x,batch ${row % 40},${densityOf(row)}`);
  await writeFile(join(scratch, "pellets.csv"), `Sample,Batch,Density\n${lines.join("\n")}\n`);
  const catalog = await Catalog.open(join(scratch, "catalog"));
  await addPaths(catalog, [join(scratch, "pellets.csv")]);
  const server = await startServer(catalog, { host: "127.0.0.1", port: 0, runs: [], timeout: 300, maxUpload: 1 });
  const headers = { authorization: `Bearer ${server.token}` };
  const post = async (path, body, signal) => {
    const response = await fetch(server.url + path, { method: "POST", headers, body: JSON.stringify(body), signal });
    if (!response.ok) throw new Error(await response.text());
    return response.json();
  };
  try {
    const size = `${rows.toLocaleString("en-US")} rows`;
    return [
      { work: `The last sorted page of ${size}, over HTTP`, ours: await lastPageMs(post, rows), unit: "ms" },
      { work: `Questions on ${size} from ${CLIENTS} clients`, ours: await questionRate(post, rows), unit: "per s" },
      { work: `A question on ${size} beside ${SLOW_CLIENTS} slow queries`, ours: await besideSlowMs(post), unit: "ms" },
    ];
  } finally {
    await server.close();
    await catalog.close();
  }
}

async function lastPageMs(post, rows) {
  const page = { table: "pellets", columns: ["Sample", "Batch", "Density"], offset: rows - 100 };
  const times = [];
  for (let round = 0; round < 5; round++) {
    const start = performance.now();
    const found = await post("/api/rows", { ...page, sort: { column: "Density", descending: true } });
    times.push(performance.now() - start);
    if (found.rows.at(-1).cells.Density !== "0") throw new Error("The last row is not the least.");
  }
  return times.sort((a, b) => a - b)[2];
}

async function questionRate(post, rows) {
  let asked = 0;
  const client = async () => {
    while (asked < QUESTIONS) {
      const row = Math.floor((asked++ * rows) / QUESTIONS);
      const { answer } = await post("/api/ask", { question: `What is the density of S${row}x?` });
      if (answer?.[0].Density !== densityOf(row)) throw new Error(`The answer for row ${row} is wrong.`);
    }
  };
  const start = performance.now();
  await Promise.all(Array.from({ length: CLIENTS }, client));
  return QUESTIONS / ((performance.now() - start) / 1000);
}

async function besideSlowMs(post) {
  const any = Array.from({ length: 150 }, (_, at) => ({ column: "Sample", op: "contains", value: `é${at}` }));
  const plan = { table: "pellets", tool: "calculate_data", aggregate: "avg", column: "Density", conditions: [{ any }] };
  const leaving = new AbortController();
  const slow = Array.from({ length: SLOW_CLIENTS }, async () => {
    while (!leaving.signal.aborted) await post("/api/plan", { plan }, leaving.signal).catch(() => {});
  });
  await sleep(1000);
  const times = [];
  for (let round = 0; round < 5; round++) {
    const start = performance.now();
    await post("/api/ask", { question: "What is the density of S123x?" });
    times.push(performance.now() - start);
  }
  leaving.abort();
  await Promise.all(slow);
  return Math.max(...times);
}
