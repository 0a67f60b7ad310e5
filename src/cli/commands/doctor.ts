import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Command, Option } from "commander";
import { catalogFolder, isCatalog, MANIFEST, noCatalog } from "../../catalog/layout.ts";
import { type Diagnosis, type DoctorOptions, doctor } from "../../doctor/doctor.ts";
import { describeMachine, type Machine } from "../../doctor/machine.ts";
import { counted } from "../../support/words.ts";
import { type CommonOptions, namesCatalog } from "../options.ts";
import { print, printJson, startProgress } from "../output.ts";

export function define(command: Command): void {
  command
    .option("--check", "only look, and change nothing")
    .addOption(new Option("--reindex", "rebuild every value index").conflicts("check"))
    .action(async (options: CommonOptions & DoctorOptions) => {
      const folder = catalogFolder(options.catalog);
      const isThere = existsSync(join(folder, MANIFEST)) || isCatalog(folder);
      if (!isThere && namesCatalog(options)) throw noCatalog(folder);
      const progress = startProgress();
      const onProgress = (table: string): void => progress.update(`Verifying ${table}`);
      const [diagnosis, machine] = await Promise.all([
        doctor(options.catalog, { ...options, onProgress }).finally(progress.done),
        describeMachine(),
      ]);
      if (!diagnosis.healthy) process.exitCode = 1;
      if (options.json) printJson({ ...diagnosis, machine });
      else print([...catalogLines(diagnosis), "", ...machineLines(machine)].join("\n"));
    });
}

function catalogLines({ catalog, tables, healthy, problems, remote }: Diagnosis): string[] {
  const state = !healthy ? "damaged" : tables === 0 ? "no tables" : `${counted(tables, "table")}, all sound`;
  return [
    `Catalog  ${catalog}: ${state}`,
    ...(remote.length > 0
      ? [`  Only local files were verified, and not the rows of ${counted(remote.length, "remote table")}.`]
      : []),
    ...problems.map(
      ({ file, table, problem, remedy }) => `  ${file}${table ? ` (table "${table}")` : ""}: ${problem}. ${remedy}`,
    ),
  ];
}

function machineLines({ catatqa, node, platform, duckdb, sandbox }: Machine): string[] {
  return [
    `Machine  catatqa ${catatqa}, Node ${node}, DuckDB ${duckdb}, ${platform}`,
    sandbox.available
      ? `Sandbox  ready, with Python ${sandbox.python} and pandas ${sandbox.pandas}`
      : "Sandbox  not available. Only the code solver needs it.",
    ...sandbox.problems.map(({ problem, remedy }) => `  ${problem} ${remedy}`),
  ];
}
