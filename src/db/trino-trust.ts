import { RememberedSet } from "../support/user-state.ts";

const REMEMBERED = new RememberedSet("trino-servers");
const named = new Set<string>();

/** Notes that the user gave this server's address themselves. */
export function trustServer(server: string): void {
  named.add(server);
  if (server.startsWith("https:") && !REMEMBERED.read().has(server)) REMEMBERED.add([server]);
}

/** Whether a server may be sent the user's password or token. A catalog from someone else can name any. */
export function isTrusted(server: string, { CATATQA_TRINO_HOST: hosts }: NodeJS.ProcessEnv): boolean {
  const { host, hostname } = new URL(server);
  if (hosts)
    return hosts
      .toLowerCase()
      .split(",")
      .some((one) => [host, hostname].includes(one.trim()));
  return named.has(server) || REMEMBERED.read().has(server);
}
