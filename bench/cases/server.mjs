// The HTTP API on a synthetic table of a million rows: its deepest sorted page, and 50 clients at once.
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { Catalog } from "../../dist/catalog/catalog.js";
import { addPaths } from "../../dist/ingest/add.js";
import { startServer } from "../../dist/server/serve.js";

const CLIENTS = 50;
const QUESTIONS = 500;
const densityOf = (row) => ((row * 7919) % 100_003) / 100;

export async function run({ scratch, scale }) {
  const rows = Math.max(QUESTIONS, Math.ceil(1_000_000 * scale));
  const lines = Array.from({ length: rows }, (_, row) => `S${row}x,batch ${row % 40},${densityOf(row)}`);
  await writeFile(join(scratch, "pellets.csv"), `Sample,Batch,Density\n${lines.join("\n")}\n`);
  const catalog = await Catalog.open(join(scratch, "catalog"));
  await addPaths(catalog, [join(scratch, "pellets.csv")]);
  const server = await startServer(catalog, { host: "127.0.0.1", port: 0, runs: [], timeout: 300, maxUpload: 1 });
  const post = async (path, body) => {
    const response = await fetch(server.url + path, { method: "POST", body: JSON.stringify(body) });
    if (!response.ok) throw new Error(await response.text());
    return response.json();
  };
  try {
    const size = `${rows.toLocaleString("en-US")} rows`;
    return [
      { work: `The last sorted page of ${size}, over HTTP`, ours: await lastPageMs(post, rows), unit: "ms" },
      { work: `Questions on ${size} from ${CLIENTS} clients`, ours: await questionRate(post, rows), unit: "per s" },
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
