import { InvalidArgumentError } from "commander";
import { Catalog } from "../catalog/catalog.ts";

/** The options that every command takes. */
export interface CommonOptions {
  catalog?: string;
  json?: boolean;
}

export async function withCatalog<T>(options: CommonOptions, work: (catalog: Catalog) => Promise<T>): Promise<T> {
  const catalog = await Catalog.open(options.catalog);
  return work(catalog).finally(() => catalog.close());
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
