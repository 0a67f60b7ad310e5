// Times `catatqa extract` beside pdfplumber, from a cold start for every file and for a whole folder, and follows its memory.
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { paragraph, pdfOf, table } from "../../test/pdf-writer.mjs";
import { CORPUS, peakMegabytes, REPORT_MEMORY, timeCommand } from "../command.mjs";
import { install, PEERS } from "../peers/install.mjs";
import { timeInTurns } from "../timing.mjs";

const PDFPLUMBER = "0.11.11";
const ARTICLES = join(CORPUS, "../papers/articles");
const EXTRACT = new URL("../../dist/ingest/extract.js", import.meta.url);
const PROCESS = new URL("../../dist/papers/paper-process.js", import.meta.url);
const READER = new URL("../../dist/papers/pdf/read-pdf.js", import.meta.url);

export async function run({ scratch, scale, rounds }) {
  const bin = join(PEERS, "pdfplumber/bin");
  if (!existsSync(join(bin, "pdfplumber"))) {
    install("python3", ["-m", "venv", join(PEERS, "pdfplumber")]);
    install(join(bin, "pip"), ["install", "--quiet", `pdfplumber==${PDFPLUMBER}`]);
  }
  const peer = (...files) =>
    execFileSync(join(bin, "python"), [join(import.meta.dirname, "../peers/tables_in_pdfplumber.py"), ...files]);
  const speed = async (work, files, isOneProcess = false) => {
    let pages = 0;
    const ours = () => {
      pages = isOneProcess
        ? pagesInOneProcess(files)
        : files.reduce((sum, file) => sum + JSON.parse(timeCommand("extract", file, "--json").stdout).pages, 0);
    };
    const times = await timeInTurns(rounds, ours, () =>
      isOneProcess ? peer(...files) : files.map((file) => peer(file)),
    );
    const [own, other] = times.map((milliseconds) => (1000 * pages) / milliseconds);
    return { work, ours: own, peer: other, peerName: `pdfplumber ${PDFPLUMBER}`, unit: "pages/s", target: "3 times" };
  };
  const pages = Math.max(10, Math.round(300 * scale));
  const sizes = [Math.round(pages / 10), pages];
  const files = sizes.map((count) => supplement(join(scratch, `${count}.pdf`), count));
  const articles = existsSync(ARTICLES) ? readdirSync(ARTICLES).filter((name) => name.endsWith(".pdf")) : [];
  return [
    ...(articles.length > 0
      ? [
          await speed(
            `Extract from ${articles.length} articles`,
            articles.map((name) => join(ARTICLES, name)),
          ),
          await speed(
            "· in one process, as for a folder",
            articles.map((name) => join(ARTICLES, name)),
            true,
          ),
        ]
      : []),
    await speed(`Extract from a supplement of ${pages} pages`, files.slice(1)),
    ...files.map((file, at) => ({
      work: `Peak memory of the PDF reader on ${sizes[at]} pages`,
      ours: readerMegabytes(file),
      unit: "MB",
      target: "flat",
    })),
  ];
}

function pagesInOneProcess(files) {
  const script = `const { extractTables } = await import("${EXTRACT}");
    let pages = 0;
    for (const file of process.argv.slice(1)) pages += (await extractTables(file)).pages;
    console.log(pages);`;
  return Number(execFileSync(process.execPath, ["--input-type=module", "-e", script, ...files], { encoding: "utf8" }));
}

/** A synthetic supplement: each page has a paragraph and a table of 30 rows. */
function supplement(path, count) {
  const page = (_, at) => {
    const body = Array.from({ length: 30 }, (_, row) => [
      `Run ${at}-${row}`,
      ...[7, 11, 13, 17, 19].map((step) => (((at + 1) * (row + 3) * step) % 997) / 10).map(String),
    ]);
    const rows = [["Run", "Area", "Size", "Yield", "Rate", "Life"], ...body];
    return [
      paragraph(40, 60, 18, 95),
      table(40, 320, rows, { rules: at % 2 ? "three" : "boxes", caption: `Table S${at + 1}. Runs` }),
    ];
  };
  writeFileSync(path, pdfOf(Array.from({ length: count }, page)));
  return path;
}

/** The command reads a PDF in a second process, so the same call is measured in one of its own. */
function readerMegabytes(file) {
  const script = `await import("${PROCESS}");
    const { readPdf } = await import("${READER}");
    await readPdf((await import("node:fs")).readFileSync(process.argv[1]), {}, () => {});`;
  const { status, stderr } = spawnSync(
    process.execPath,
    ["--import", REPORT_MEMORY, "--input-type=module", "-e", script, file],
    { encoding: "utf8" },
  );
  if (status !== 0) throw new Error(stderr.slice(-500));
  return peakMegabytes(stderr);
}
