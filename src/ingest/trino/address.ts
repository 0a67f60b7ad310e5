import { CatatqaError } from "../../support/errors.ts";

const FORM = "trino://HOST:PORT/CATALOG/SCHEMA[/TABLE]";

export interface TrinoAddress {
  /** The coordinator, such as `https://trino.example.org:8443`. */
  server: string;
  catalog: string;
  schema: string;
  table?: string;
}

export function isTrinoAddress(path: string): boolean {
  return /^trino(\+https?)?:\/\//i.test(path);
}

/** Reads an address. Its errors never repeat it, since it may hold a password. */
export function parseAddress(address: string, environment: NodeJS.ProcessEnv = process.env): TrinoAddress {
  const wrong = (words: string): CatatqaError => new CatatqaError("usage", words);
  if (/[@?#]/.test(address)) {
    throw wrong(
      `A Trino address is ${FORM}, with no sign-in or options. ` +
        "Set CATATQA_TRINO_USER and CATATQA_TRINO_PASSWORD, or CATATQA_TRINO_TOKEN.",
    );
  }
  try {
    const { protocol, host, port, pathname } = new URL(address);
    const names = pathname.replace(/\/$/, "").split("/").slice(1);
    const [catalog, schema, table] = names.map((name) => decodeURIComponent(name).toLowerCase());
    if (!catalog || !schema || table === "" || names.length > 3) throw new RangeError("Not two or three names");
    const hasSecret = Boolean(environment.CATATQA_TRINO_PASSWORD || environment.CATATQA_TRINO_TOKEN);
    const isSecure =
      protocol === "trino:" ? hasSecret || ["", "443", "8443"].includes(port) : protocol === "trino+https:";
    return { server: new URL(`${isSecure ? "https" : "http"}://${host}`).origin, catalog, schema, table };
  } catch {
    throw wrong(`That is not a whole Trino address. Write it as ${FORM}.`);
  }
}

/** The address of one table, which `parseAddress` reads back the same whatever the environment. */
export function formatAddress(server: string, path: readonly string[]): string {
  return `trino+${server}/${path.map(encodeURIComponent).join("/")}`;
}
