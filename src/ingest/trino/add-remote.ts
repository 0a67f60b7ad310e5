import { createHash } from "node:crypto";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Catalog } from "../../catalog/catalog.ts";
import { remoteKind } from "../../catalog/remote-cells.ts";
import { formatValueIndex } from "../../catalog/remote-index.ts";
import type { RemoteData, Table } from "../../catalog/table.ts";
import { Trino } from "../../db/trino.ts";
import { trustServer } from "../../db/trino-trust.ts";
import { CatatqaError, codeOf, messageOf } from "../../support/errors.ts";
import { readOptionsSchema } from "../options.ts";
import type { AddOptions, AddResult, Outcome } from "../result.ts";
import { formatAddress, parseAddress } from "./address.ts";
import { withAnnotationsOf } from "./keep-annotations.ts";
import { describeTable, listTables } from "./listing.ts";
import { profileTable } from "./profile.ts";

/** Registers the tables at a Trino address without copying them. `taken` names those that this call has added. */
export async function addRemote(
  catalog: Catalog,
  address: string,
  options: AddOptions,
  taken: ReadonlySet<string>,
): Promise<{ tables: Outcome[]; failures: AddResult["failures"] }> {
  const place = parseAddress(address);
  if (options.name && !place.table) throw new CatatqaError("usage", "--name needs an address that ends in one table.");
  if (Object.values(readOptionsSchema.parse(options)).some((value) => value !== undefined)) {
    throw new CatatqaError("usage", "Options for reading files do not apply to a Trino address. Leave them out.");
  }
  trustServer(place.server);
  const tables: Outcome[] = [];
  const failures: AddResult["failures"] = [];
  const fail = (file: string, error: unknown): never[] => {
    if (["usage", "interrupted"].includes(codeOf(error) ?? "")) throw error;
    failures.push({ file, message: messageOf(error) });
    return [];
  };
  for (const table of await listTables(new Trino(place.server), place).catch((error) => fail(address, error))) {
    const path: RemoteData["path"] = [place.catalog, place.schema, table];
    const data: RemoteData = {
      kind: "trino",
      hash: "",
      file: formatAddress(place.server, path),
      server: place.server,
      path,
    };
    const name = options.name ?? table;
    await addTable(catalog, name, data, { ...options, replace: options.replace && !taken.has(name) }).then(
      (outcome) => tables.push(outcome),
      (error) => fail(data.file, error),
    );
  }
  return { tables, failures };
}

async function addTable(catalog: Catalog, name: string, data: RemoteData, options: AddOptions): Promise<Outcome> {
  // Adding an address again refreshes what is known of it, and loses nothing.
  const storedIn = (tables: readonly Table[]): Table | undefined => {
    const stored = tables.find((table) => table.name === name);
    if (!stored?.data || stored.data.file === data.file || options.replace) return stored;
    throw new CatatqaError("exists", `Table "${name}" holds other content. Use --replace, or --name for another name.`);
  };
  catalog.refresh();
  const before = storedIn(catalog.tables);
  const { table, index, hash } = await readTable(name, data, options);
  const status = !before?.data ? "added" : before.data.hash === hash ? "unchanged" : "replaced";
  const settings = { format: "trino" };
  if (options.dryRun) return { table: withAnnotationsOf(before, table), status, settings };
  await catalog.withStaging(async (folder) => {
    const from = join(folder, "index.tsv");
    await writeFile(from, index);
    const update = (tables: readonly Table[]): Table[] => {
      const stored = storedIn(tables);
      const next = withAnnotationsOf(stored, table);
      return stored ? tables.map((one) => (one === stored ? next : one)) : [...tables, next];
    };
    await catalog.change(update, [{ from, to: catalog.placeOf("index", hash) }]);
  });
  return { table: catalog.table(name), status, settings };
}

async function readTable(
  name: string,
  data: RemoteData,
  { onProgress }: AddOptions,
): Promise<{ table: Table; index: Buffer; hash: string }> {
  const database = new Trino(data.server);
  const { columns: declared, comment } = await describeTable(database, data.path);
  const readable = declared.filter(({ type }) => remoteKind(type));
  if (readable.length === 0)
    throw new CatatqaError("no_data", "It has no column that can be read. Check your rights to it.");
  const { rows, columns, values } = await profileTable(database, data, readable, (step) =>
    onProgress?.(`${name}: ${step}`),
  );
  const index = formatValueIndex(values);
  const content = JSON.stringify([
    data.file,
    rows,
    columns.map(({ type, remote, profile }) => [type, remote, { ...profile, examples: [] }]),
  ]);
  const hash = createHash("sha256").update(content).update(index).digest("hex").slice(0, 32);
  const notes = [
    "The rows stay in the cluster. Add the table again after it changes, to refresh its profile and index.",
    ...declared
      .filter((column) => !readable.includes(column))
      .map(({ name, type }) => `Set aside column "${name}", of type ${type}.`),
  ];
  const annotation = { description: comment, origin: comment ? "imported" : "inferred" } as const;
  return { table: { name, rows, columns, annotation, notes, data: { ...data, hash } }, index, hash };
}
