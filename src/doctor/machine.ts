import { queryAll } from "../db/database.ts";
import { DuckDb } from "../db/duckdb.ts";
import { raw } from "../db/sql.ts";
import { checkSandbox, type Sandbox, type SandboxProblem } from "../sandbox/sandbox.ts";
import { VERSION } from "../support/version.ts";

export interface Machine {
  catatqa: string;
  node: string;
  platform: string;
  duckdb: string;
  /** Only the code solver needs the sandbox, so what it lacks is no failure. */
  sandbox: { available: boolean; problems: SandboxProblem[] } & Partial<Sandbox["description"]>;
}

export async function describeMachine(): Promise<Machine> {
  const database = new DuckDb();
  const [rows, { sandbox, problems }] = await Promise.all([
    queryAll(database, raw("SELECT version()")).finally(() => database.close()),
    checkSandbox(),
  ]);
  return {
    catatqa: VERSION,
    node: process.versions.node,
    platform: `${process.platform} ${process.arch}`,
    duckdb: String(rows[0]?.[0]).replace(/^v/, ""),
    sandbox: { available: sandbox !== undefined, ...sandbox?.description, problems },
  };
}
