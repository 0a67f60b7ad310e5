// Adding a large CSV and many small ones, against DuckDB's own conversion of them to Parquet. Each run is a process of its own.
import { execFile } from "node:child_process";
import { mkdir, open, readdir, rm, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { seededRandom } from "../../dist/support/random.js";
import { ownPeakMegabytes } from "../memory.mjs";
import { medianOf } from "../timing.mjs";

const GB = 1e9;

const PEER = "DuckDB CSV to Parquet";
const METALS = ["Pt", "Pd", "Ni", "Co", "Fe", "Cu", "Ru", "Rh", "La", "Sr", "Mn", "Ti"];
const SUPPORTS = ["Al2O3", "SiO2", "TiO2", "CeO2", "MgO", "ZrO2", "activated carbon"];
const REMARKS = ["calcined in air", "reduced under hydrogen", "as received", "washed and dried", "aged at 80 °C"];
const HEADER =
  "id,formula,support,date,T (K),p (bar),conversion (%),selectivity (%),energy (eV),gap (eV),area (m2/g),remark";

/** Writes a synthetic table with unique ids, formulas, dates, numbers, gaps, limits and quoted text. */
async function writeCsv(path, bytes, uncertainty = "") {
  const { int, fraction, pick } = seededRandom("bench add");
  const file = await open(path, "w");
  let [written, row] = [(await file.write(`${HEADER}\n`)).bytesWritten, 0];
  while (written < bytes) {
    const lines = Array.from({ length: 5000 }, () => {
      const formula = `${pick(METALS)}${1 + int(8)}${pick(METALS)}${1 + int(8)}O${1 + int(24)}`;
      const date = new Date(Date.UTC(2015, 0, 1 + int(3000))).toISOString().slice(0, 10);
      const numbers = [
        300 + int(900),
        (50 * fraction()).toFixed(2),
        int(500) === 0 ? "<0.1" : (100 * fraction()).toFixed(3),
        (100 * fraction()).toFixed(1),
        -10 * fraction(),
        int(20) === 0 ? "" : (6 * fraction()).toFixed(4),
        (900 * fraction()).toFixed(1) + uncertainty,
      ];
      const remark = int(10) === 0 ? `"${pick(REMARKS)}, then ${pick(REMARKS)}"` : pick(REMARKS.slice(0, -1));
      return `cat-${++row},${formula},${pick(SUPPORTS)},${date},${numbers.join(",")},${remark}\n`;
    });
    written += (await file.write(lines.join(""))).bytesWritten;
  }
  await file.close();
}

/** Writes a folder of synthetic runs of 20 rows each. */
async function writeRuns(folder, count) {
  const { fraction, pick } = seededRandom("bench add many");
  await mkdir(folder);
  for (let file = 0; file < count; file++) {
    const lines = Array.from({ length: 20 }, (_, row) => {
      const numbers = [300 + 10 * row, (100 * fraction()).toFixed(1), (100 * fraction()).toFixed(1)];
      return `${pick(METALS)},${pick(SUPPORTS)},${numbers.join(",")}\n`;
    });
    await writeFile(
      join(folder, `run${file}.csv`),
      `metal,support,T (K),conversion (%),selectivity (%)\n${lines.join("")}`,
    );
  }
}

async function manyFiles(scratch, scale) {
  const [few, many] = [1000, 5000].map((count) => Math.max(20, Math.round(count * Math.min(1, scale))));
  const [small, large] = [join(scratch, "few"), join(scratch, "many")];
  await Promise.all([writeRuns(small, few), writeRuns(large, many)]);
  const peer = (await measure("peer", small, scratch)).seconds;
  const ours = (await measure("ours", small, scratch)).seconds;
  const more = (await measure("ours", large, scratch)).seconds;
  return [
    {
      work: `add of ${few} files of 20 rows`,
      ours,
      peer,
      peerName: `${PEER}, in turn`,
      unit: "s",
      target: "within 5 times",
    },
    {
      work: `add of ${many} such files`,
      ours: more,
      peer: ours,
      peerName: `ourselves on ${few}`,
      unit: "s",
      target: "about 5 times",
    },
  ];
}

const jobs = {
  async peer(csv, out) {
    const { DuckDBInstance } = await import("@duckdb/node-api");
    const connection = await (await DuckDBInstance.create()).connect();
    const quoted = (path) => `'${path.replaceAll("'", "''")}'`;
    const convert = (from, to) =>
      connection.run(`COPY (FROM read_csv(${quoted(from)})) TO ${quoted(to)} (FORMAT parquet)`);
    if ((await stat(csv)).isFile()) return void (await convert(csv, out));
    await mkdir(out);
    for (const name of await readdir(csv)) await convert(join(csv, name), join(out, `${name}.parquet`));
  },
  async ours(csv, out) {
    const { Catalog } = await import("../../dist/catalog/catalog.js");
    const { addPaths } = await import("../../dist/ingest/add.js");
    const steps = {};
    const onProgress = (text) => {
      steps[/: (\w+)/.exec(text)[1]] ??= process.uptime();
    };
    const { failures } = await addPaths(await Catalog.open(out), [csv], { onProgress });
    if (failures.length > 0) throw new Error(failures[0].message);
    return steps;
  },
};

async function measure(job, csv, scratch) {
  const out = join(scratch, `add-${job}`);
  const { stdout } = await promisify(execFile)(process.execPath, [fileURLToPath(import.meta.url), job, csv, out]);
  await rm(out, { recursive: true, force: true });
  return JSON.parse(stdout);
}

export async function run({ scratch, scale, rounds }) {
  const [csv, tenth] = [join(scratch, "add.csv"), join(scratch, "add-tenth.csv")];
  await writeCsv(csv, GB * scale);
  await writeCsv(tenth, (GB * scale) / 10);
  const [peer, ours, small] = [[], [], []];
  for (let count = 0; count < rounds; count++) {
    peer.push(await measure("peer", csv, scratch));
    ours.push(await measure("ours", csv, scratch));
    small.push(await measure("ours", tenth, scratch));
  }
  await writeCsv(csv, (GB * scale) / 4, " ± 0.1");
  const untidy = { peer: await measure("peer", csv, scratch), ours: await measure("ours", csv, scratch) };
  await Promise.all([rm(csv), rm(tenth)]);
  const work = `add of a ${scale} GB CSV`;
  const against = { peer: medianOf(peer, "seconds"), peerName: PEER, unit: "s" };
  const scaled = {
    peerName: "ourselves on a tenth",
    ours: medianOf(ours, "seconds"),
    peer: medianOf(small, "seconds"),
  };
  const memory = { ours: medianOf(ours, "megabytes"), unit: "MB" };
  return [
    { work: `${work}, with the index`, ours: medianOf(ours, "seconds"), ...against, target: "within 3 times" },
    {
      work: `${work}, peak memory`,
      ...memory,
      peer: medianOf(peer, "megabytes"),
      peerName: PEER,
      target: "under 1,500 MB",
    },
    {
      work: `add of ${scale / 4} GB with "12.3 ± 0.1" on every line, with the index`,
      ...against,
      ours: untidy.ours.seconds,
      peer: untidy.peer.seconds,
      target: "within 5 times",
    },
    { work: "add of ten times the rows", ...scaled, unit: "s", target: "at most 12 times" },
    {
      work: "add of ten times the rows, peak memory",
      ...scaled,
      ...memory,
      peer: medianOf(small, "megabytes"),
      target: "flat",
    },
    ...(await manyFiles(scratch, scale)),
  ];
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const [job, ...paths] = process.argv.slice(2);
  const steps = await jobs[job](...paths);
  console.log(JSON.stringify({ ...steps, seconds: process.uptime(), megabytes: ownPeakMegabytes() }));
}
