// Measures the product and its peers on the same input in the same run: npm run bench -- [--scale N] [--rounds N] [CASE...]
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { cpus, tmpdir, totalmem } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { markdownHeader, markdownLine } from "../dist/support/table-formats.js";

const known = readdirSync(join(import.meta.dirname, "cases")).map((file) => file.replace(/\.mjs$/, ""));
const { values, positionals } = parseArgs({
  options: { scale: { type: "string", default: "1" }, rounds: { type: "string", default: "3" } },
  allowPositionals: true,
});
const [scale, rounds] = [Number(values.scale), Number(values.rounds)];
if (!(scale > 0 && rounds >= 1) || positionals.some((name) => !known.includes(name))) {
  console.error(`Give a --scale and --rounds above 0, and cases among: ${known.join(", ")}.`);
  process.exit(2);
}

const rounded = (number) => Number(number.toPrecision(3)).toLocaleString("en-US", { maximumFractionDigits: 6 });
const amount = (number, unit) => (number === undefined ? "not measured" : `${rounded(number)} ${unit}`);

console.log(
  `${cpus().length} cores of ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GiB, Node ${process.version}\n`,
);
process.stdout.write(markdownHeader(["work", "ours", "peer", "ours / peer", "target"]));
for (const name of positionals.length > 0 ? positionals : known) {
  console.error(`Running ${name}…`);
  const scratch = mkdtempSync(join(tmpdir(), "catatqa-bench-"));
  try {
    const { run } = await import(`./cases/${name}.mjs`);
    for (const { work, ours, peer, peerName, unit, target } of await run({ scratch, scale, rounds })) {
      const other = peerName ? `${amount(peer, unit)} (${peerName})` : "";
      process.stdout.write(
        markdownLine([work, amount(ours, unit), other, ours && peer ? rounded(ours / peer) : "", target]),
      );
    }
  } catch (error) {
    console.error(`${name} failed: ${error.message}`);
    process.exitCode = 1;
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
