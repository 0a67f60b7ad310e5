import { once } from "node:events";
import { createServer } from "node:http";
import { type AddressInfo, isIP } from "node:net";
import { hostname } from "node:os";
import { resolve } from "node:path";
import { getRequestListener } from "@hono/node-server";
import type { Catalog } from "../catalog/catalog.ts";
import { favourShortQueries } from "../db/threads.ts";
import { CatatqaError, codeOf, messageOf } from "../support/errors.ts";
import { accessFor } from "./access.ts";
import { createApp } from "./app.ts";
import { Tasks } from "./tasks.ts";
import { Uploads } from "./uploads.ts";

export interface ServeOptions {
  host: string;
  /** 0 takes any free port. */
  port: number;
  /** Other names that the server answers to, such as a proxy's. */
  allowHost?: string[];
  token?: string;
  /** The template file. The default is the catalog's own. */
  templates?: string;
  /** Folders that are runs, or hold them. */
  runs: string[];
  /** The seconds that a query may take. */
  timeout: number;
  /** The megabytes that an upload may have. */
  maxUpload: number;
}

export interface Serving {
  url: string;
  token: string;
  /** What to open in a browser: the address with the token. */
  link: string;
  close(): Promise<void>;
}

/** Serves the workbench and the HTTP API until it is closed. */
export async function startServer(catalog: Catalog, options: ServeOptions): Promise<Serving> {
  const { host, port } = options;
  const access = accessFor(host, options.allowHost, options.token);
  favourShortQueries();
  const uploads = new Uploads(options.maxUpload * 1e6);
  const tasks = new Tasks();
  const paths = { templateFile: options.templates, runFolders: options.runs.map((path) => resolve(path)) };
  const app = await createApp({ catalog, uploads, tasks, timeoutSeconds: options.timeout, ...paths }, access);
  // Each endpoint has its own deadline, which covers reading the body.
  const server = createServer(
    { requestTimeout: 0, headersTimeout: 20_000, keepAliveTimeout: 65_000 },
    getRequestListener(app.fetch),
  );
  await once(server.listen(port, host), "listening").catch((error) => {
    const isTaken = codeOf(error) === "EADDRINUSE";
    const advice = isTaken
      ? "the port is in use. Choose another with --port"
      : `${messageOf(error)}. Check --host and --port`;
    throw new CatatqaError("listen", `Cannot listen on ${host} port ${port}: ${advice}.`, { cause: error });
  });
  const shown = host === "0.0.0.0" || host === "::" ? hostname() : isIP(host) === 6 ? `[${host}]` : host;
  const url = `http://${shown}:${(server.address() as AddressInfo).port}`;
  return {
    url,
    token: access.token,
    link: `${url}/?token=${encodeURIComponent(access.token)}`,
    async close() {
      const closed = once(server.close(), "close");
      server.closeAllConnections();
      await closed;
      await tasks.close();
      await uploads.close();
    },
  };
}
