// Checks that the numbers typed from each article's PDF are those typed from its JATS, or that their column has a doubt.
// node scripts/check-paper-numbers.mjs FOLDER, where the folder holds pairs NAME.pdf and NAME.xml.
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileLiteral, sql } from "../dist/db/sql.js";
import { addPaths, Catalog } from "../dist/index.js";
import { readValues } from "../dist/ingest/stored-rows.js";
import { workingDatabase } from "../dist/ingest/workspace.js";

const folder = process.argv[2];
const scratch = mkdtempSync(join(tmpdir(), "catatqa-numbers-"));

/** A word among numbers, such as NTᵇ, keeps its mark where the PDF's footnote was not found. */
const unmarked = (value) => (typeof value === "string" ? value.replace(/(?<=^[A-Za-z]+)\p{Lm}$/u, "") : value);

/** Each number of a file's tables, with whether a doubt touches it. */
async function numbersOf(file) {
  const catalog = await Catalog.open(join(scratch, file));
  await addPaths(catalog, [join(folder, file)]);
  const numbers = [];
  for (const table of catalog.tables) {
    const relation = sql`read_parquet(${fileLiteral(catalog.placeOf("data", table.data.hash))})`;
    const rows = await readValues(database, table, relation, table.rows);
    for (const [at, { name, type }] of table.columns.entries()) {
      const isInDoubt = table.doubts?.some(({ columns }) => !columns || columns.includes(name));
      if (type === "number")
        numbers.push(...rows.flatMap((row) => (row[at] === null ? [] : { value: unmarked(row[at]), isInDoubt })));
    }
  }
  await catalog.close();
  return numbers;
}

const database = workingDatabase(scratch);
const counts = { equal: 0, "in doubt": 0, different: 0, "only in the JATS": 0 };
for (const pdf of readdirSync(folder).filter((name) => name.endsWith(".pdf"))) {
  const wanted = (await numbersOf(pdf.replace(/pdf$/, "xml"))).map(({ value }) => value);
  const different = [];
  for (const { value, isInDoubt } of await numbersOf(pdf)) {
    const at = wanted.indexOf(value);
    if (at >= 0) wanted.splice(at, 1);
    else if (!isInDoubt) different.push(value);
    counts[at >= 0 ? "equal" : isInDoubt ? "in doubt" : "different"]++;
  }
  counts["only in the JATS"] += wanted.length;
  if (different.length + wanted.length > 0)
    console.log(`${pdf}: only in the PDF [${different}], only in the JATS [${wanted}]`);
}
await database.close();
rmSync(scratch, { recursive: true });
console.log(
  Object.entries(counts)
    .map(([kind, count]) => `${count} ${kind}`)
    .join(", "),
);
process.exitCode = counts.different > 0 || counts.equal === 0 ? 1 : 0;
