import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { CatatqaError, codeOf, messageOf } from "../support/errors.ts";
import { retryAfterMs } from "../support/retry-after.ts";
import type { SqlRow } from "./database.ts";
import { isTrusted } from "./trino-trust.ts";

const MOST_TRIES = 5;
/** The query's own time limit ends a wait sooner. */
const LONGEST_WAIT_MS = 3_600_000;
const BUSY = [429, 502, 503, 504];
const DROPPED = ["UND_ERR_SOCKET", "ECONNRESET"];

const pageSchema = z.object({
  nextUri: z.url().optional(),
  data: z.array(z.custom<SqlRow>(Array.isArray)).optional(),
  stats: z.object({ state: z.string() }),
  error: z.object({ message: z.string().default("no reason was given"), errorName: z.string() }).optional(),
});

/** One reply to a statement. The statement has ended when there is no `nextUri`. */
export type Page = z.infer<typeof pageSchema>;

/** Trino's client protocol. Its npm client can neither abort a request nor cancel a query before the first row. */
export class TrinoProtocol {
  constructor(
    readonly server: string,
    private readonly environment: NodeJS.ProcessEnv,
  ) {}

  start(statement: string, session: Record<string, string>, signal: AbortSignal): Promise<Page> {
    const properties = Object.entries(session).map(([name, value]) => `${name}=${value}`);
    const headers = {
      ...(properties.length > 0 && { "X-Trino-Session": properties.join(",") }),
      "X-Trino-Time-Zone": "UTC",
    };
    return this.#page("/v1/statement", { method: "POST", body: statement, headers, signal });
  }

  next(uri: string, signal: AbortSignal): Promise<Page> {
    return this.#page(uri, { signal });
  }

  async cancel(uri: string): Promise<void> {
    await this.#send(uri, { method: "DELETE", signal: AbortSignal.timeout(3000) }).catch(() => {});
  }

  async #page(uri: string, request: RequestInit): Promise<Page> {
    for (let tries = 1; ; tries++) {
      const reply = await this.#send(uri, request).catch((error) => {
        request.signal?.throwIfAborted();
        if (error instanceof CatatqaError) throw error;
        if (tries < MOST_TRIES && DROPPED.includes(codeOf(error.cause) ?? "")) return undefined;
        throw this.#problem(
          `cannot be reached (${codeOf(error.cause) ?? messageOf(error.cause ?? "no reply")}). Check that it is ` +
            "running, whether it expects HTTPS, and that NODE_EXTRA_CA_CERTS names any private certificate.",
        );
      });
      if (reply && !(BUSY.includes(reply.status) && tries < MOST_TRIES)) return this.#read(reply);
      const wait = Math.min(LONGEST_WAIT_MS, Math.max(reply?.waitMs ?? 0, 50 * 2 ** tries));
      await sleep(wait, undefined, { signal: request.signal ?? undefined }).catch(() =>
        request.signal?.throwIfAborted(),
      );
    }
  }

  async #send(uri: string, request: RequestInit): Promise<{ status: number; body: string; waitMs?: number }> {
    // Only the path of a link is followed, and no redirect, so credentials never leave the server that was named.
    const url = new URL(this.server);
    ({ pathname: url.pathname, search: url.search } = new URL(uri, this.server));
    const headers = { ...request.headers, ...this.#identity(), "X-Trino-Source": "catatqa" };
    const response = await fetch(url, { ...request, headers, redirect: "manual" });
    return {
      status: response.status,
      body: await response.text(),
      waitMs: retryAfterMs(response.headers.get("retry-after")),
    };
  }

  #identity(): Record<string, string> {
    const { CATATQA_TRINO_USER: user, CATATQA_TRINO_PASSWORD: password, CATATQA_TRINO_TOKEN: token } = this.environment;
    const isSecure = this.server.startsWith("https:") && !this.#isStranger();
    if (isSecure && token) {
      if (/^[!-~]+$/.test(token.trim())) return { Authorization: `Bearer ${token.trim()}` };
      throw new CatatqaError("usage", "CATATQA_TRINO_TOKEN has a space or a special character in it. Set it again.");
    }
    const name = user || "catatqa";
    if (isSecure && password)
      return { Authorization: `Basic ${Buffer.from(`${name}:${password}`).toString("base64")}` };
    return { "X-Trino-User": Buffer.from(name).toString("latin1") };
  }

  #isStranger(): boolean {
    const hasSecret = Boolean(this.environment.CATATQA_TRINO_PASSWORD || this.environment.CATATQA_TRINO_TOKEN);
    return hasSecret && this.server.startsWith("https:") && !isTrusted(this.server, this.environment);
  }

  #read({ status, body }: { status: number; body: string }): Page {
    if (status === 401 || status === 403) {
      if (this.#isStranger()) {
        throw this.#problem(
          "wants a sign-in, and yours goes only to clusters that you named. " +
            `If you trust it, set CATATQA_TRINO_HOST=${new URL(this.server).host}.`,
        );
      }
      throw this.#problem(
        `refused the sign-in (HTTP ${status}). Set CATATQA_TRINO_USER and CATATQA_TRINO_PASSWORD, ` +
          "or CATATQA_TRINO_TOKEN. They are sent over HTTPS only.",
      );
    }
    if (status !== 200) throw this.#problem(`replied with HTTP ${status}. Check the address, or try again later.`);
    try {
      return pageSchema.parse(JSON.parse(body));
    } catch {
      throw this.#problem("did not reply as Trino does. Check the address and the port.");
    }
  }

  #problem(words: string): CatatqaError {
    return new CatatqaError("remote", `The Trino cluster at ${this.server} ${words}`);
  }
}
