import { InvalidArgumentError, Option } from "commander";
import { Catalog } from "../catalog/catalog.ts";

/** The options that every command takes. */
export interface CommonOptions {
  catalog?: string;
  json?: boolean;
}

/** Lends the catalog to a command. It must exist, unless the command can make it or do without it. */
export async function withCatalog<T>(
  options: CommonOptions,
  work: (catalog: Catalog) => Promise<T>,
  { mayBeNew = false } = {},
): Promise<T> {
  const catalog = await Catalog.open(options.catalog);
  if (!mayBeNew) catalog.mustExist();
  return work(catalog).finally(() => catalog.close());
}

/** Whether the user chose the catalog, which must then exist even for a command that can do without one. */
export function namesCatalog({ catalog }: CommonOptions): boolean {
  return catalog !== undefined || Boolean(process.env.CATATQA_CATALOG);
}

export function forceOption(): Option {
  return new Option("--force", "replace a file that was edited, or that catatqa did not write");
}

/** A parser for an option that takes a whole number. */
export function wholeNumber(least = 0, most = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    const range = most === Number.MAX_SAFE_INTEGER ? `of at least ${least}` : `from ${least} to ${most}`;
    throw new InvalidArgumentError(`Give a whole number ${range}.`);
  };
}

/** A parser for an option that may be given several times. */
export function repeated(text: string, earlier: string[] = []): string[] {
  return [...earlier, text];
}
