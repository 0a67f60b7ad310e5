import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Hono } from "hono";
import { getMimeType } from "hono/utils/mime";
import { CatatqaError } from "../support/errors.ts";
import { type Access, guard } from "./access.ts";
import { API } from "./api/index.ts";
import { mount, type Workspace } from "./endpoint.ts";
import { replyWithFailure } from "./failures.ts";
import { describeApi } from "./openapi.ts";

const WEB = fileURLToPath(new URL("../../dist/web", import.meta.url));

const HEADERS = {
  // Plots carry inline styles. No script runs but the bundle, and nothing loads from elsewhere.
  "Content-Security-Policy":
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; object-src 'none'; base-uri 'none'; " +
    "form-action 'none'; frame-ancestors 'none'",
  "X-Content-Type-Options": "nosniff",
  "Referrer-Policy": "no-referrer",
  "Cross-Origin-Resource-Policy": "same-origin",
  "Cache-Control": "no-store",
};

/** The HTTP API, its OpenAPI description and the built workbench. */
export async function createApp(workspace: Workspace, access: Access): Promise<Hono> {
  const app = new Hono();
  app.onError(replyWithFailure);
  app.notFound((c) => {
    const message = `There is no ${c.req.method} ${c.req.path}. /api/openapi.json lists what there is.`;
    return replyWithFailure(new CatatqaError("not_found", message), c);
  });
  app.use(async (c, next) => {
    await next();
    for (const [name, value] of Object.entries(HEADERS)) if (!c.res.headers.has(name)) c.res.headers.set(name, value);
  });
  app.use(guard(access));

  for (const [route, definition] of Object.entries(API)) mount(app, route, definition, workspace);
  app.get("/api/openapi.json", (c) => c.json(describeApi(API)));

  // Each built file has a route of its own, so no request is ever turned into a path.
  for (const name of await readdir(WEB).catch(() => [])) {
    app.get(name === "index.html" ? "/" : `/${name}`, async (c) =>
      c.body(await readFile(join(WEB, name)), 200, { "Content-Type": getMimeType(name) ?? "text/plain" }),
    );
  }
  return app;
}
