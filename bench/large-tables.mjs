// Synthetic tables at the paper's scale: 68 of skewed sizes, with ids, formulas, long text and one of 800 columns.
import { mkdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { literal } from "../dist/db/sql.js";
import { seededRandom } from "../dist/support/random.js";

const SEED = 7;
const WIDE_RANK = 20;
const SENTENCES = 4096;
const SUBJECTS =
  "spinel zeolite garnet olivine pyrochlore carbide nitride boride hydride polymer glass cermet aerogel clay wurtzite rutile fluorite".split(
    " ",
  );
const PROPERTIES = ["band gap (eV)", "density (g/cm3)", "hardness (GPa)", "surface area (m2/g)"];
const ELEMENTS = "Li Na K Mg Ca Sr Ba Ti V Cr Mn Fe Co Ni Cu Zn Al Ga Zr Nb Mo La Ce W".split(" ");
const WORDS =
  "sample heated under flowing argon then cooled slowly and ground before diffraction showed one phase".split(" ");

const draw = (salt, below) => `(hash(hash(i, ${SEED}), ${salt}) % ${below})::INTEGER`;
const pick = (salt, items) => `[${items.map((item) => `'${item}'`)}][1 + ${draw(salt, items.length)}]`;

/** The tables' names and sizes. Row counts fall off as a power of the rank, as in real collections. */
export function largeTables(scale, count = 68) {
  const shares = Array.from({ length: count }, (_, rank) => (rank + 1) ** -1.3);
  const total = shares.reduce((sum, share) => sum + share);
  return shares.map((share, rank) => {
    const subject = SUBJECTS[rank % SUBJECTS.length];
    const property = PROPERTIES[Math.floor(rank / SUBJECTS.length) % PROPERTIES.length];
    const rows = Math.max(20, Math.round((9_000_000 * scale * share) / total));
    return { name: `${subject}_${rank}`, subject, property, rows, rank, features: rank === WIDE_RANK ? 800 : 4 };
  });
}

/** Writes each table as CSV into `folder`, and gives their total bytes. A remark has this many sentences. */
export async function writeTables(duckdb, tables, folder, sentences = 7) {
  mkdirSync(folder, { recursive: true });
  const random = seededRandom("remarks");
  const sentence = () => `'${Array.from({ length: 6 }, () => random.pick(WORDS)).join(" ")}. '`;
  await duckdb.run(`SET VARIABLE sentences = [${Array.from({ length: SENTENCES }, sentence)}]`);
  let bytes = 0;
  for (const { name, property, rows, rank, features } of tables) {
    const salt = rank * 1000;
    const part = (at) => `${pick(salt + at, ELEMENTS)} || (2 + ${draw(salt + at + 1, 7)})`;
    const text = Array.from(
      { length: sentences },
      (_, at) => `getvariable('sentences')[1 + ${draw(salt + 900 + at, SENTENCES)}]`,
    );
    const columns = [
      `'s${rank}-' || i AS id`,
      `${part(1)} || ${part(3)} || 'O' || (2 + ${draw(salt + 5, 11)}) AS formula`,
      `300 + ${draw(salt + 6, 900)} AS "temperature (K)"`,
      `${draw(salt + 7, 10_000_000)} / 1e6 AS "${property}"`,
      `concat(${text}, i) AS remarks`,
      ...Array.from({ length: features }, (_, at) => `${draw(salt + 20 + at, 1_000_000)} / 1e5 AS feature_${at}`),
    ];
    const path = join(folder, `${name}.csv`);
    await duckdb.run(`COPY (SELECT ${columns} FROM range(${rows}) AS numbers(i)) TO ${literal(path).text}`);
    bytes += statSync(path).size;
  }
  return bytes;
}
