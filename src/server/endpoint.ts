import type { Context, Hono } from "hono";
import type { z } from "zod";
import type { Catalog } from "../catalog/catalog.ts";
import { CatatqaError, messageOf } from "../support/errors.ts";
import { listProblems, parseJson, validate } from "../support/validate.ts";
import { withDeadline } from "./deadline.ts";
import type { Tasks } from "./tasks.ts";
import type { Uploads } from "./uploads.ts";

const MOST_JSON_BYTES = 1_000_000;
const DEEPEST_JSON = 40;
/** Reading a file or drawing a report may take this many times as long as a query. */
const LONG_WORK = 60;

/** What one server works on. */
export interface Workspace {
  catalog: Catalog;
  uploads: Uploads;
  tasks: Tasks;
  /** The default is the catalog's own. */
  templateFile: string | undefined;
  /** Folders that are runs, or hold them. */
  runFolders: string[];
  timeoutSeconds: number;
}

export interface Call extends Workspace {
  signal: AbortSignal;
  http: Context;
}

/** One operation. Its schemas check requests, describe the API and type the workbench's client. */
export interface Endpoint<Input extends z.ZodObject = z.ZodObject, Output = unknown> {
  summary: string;
  /** The query of a GET or of an upload, and otherwise the JSON body. */
  input: Input;
  /** The schema of a JSON reply, or the media types of another. */
  output: z.ZodType | string[];
  takesFile?: boolean;
  isLong?: boolean;
  run(input: z.output<Input>, call: Call): Output | Promise<Output>;
}

export function endpoint<Input extends z.ZodObject, Output>(
  definition: Endpoint<Input, Output>,
): Endpoint<Input, Output> {
  return definition;
}

export function hasJsonBody(method: string, { takesFile }: Endpoint): boolean {
  return method !== "GET" && !takesFile;
}

/** Serves an endpoint at a route such as "POST /api/ask". */
export function mount(app: Hono, route: string, definition: Endpoint, workspace: Workspace): void {
  const [method = "", path = ""] = route.split(" ");
  const { input, isLong } = definition;
  const hasJson = hasJsonBody(method, definition);
  app.on(method, path, (http) =>
    withDeadline(workspace.timeoutSeconds * (isLong ? LONG_WORK : 1), http.req.raw.signal, async (signal) => {
      const given = checked(input, hasJson ? await readJsonBody(http) : http.req.query());
      workspace.catalog.refresh();
      const result = await definition.run(given, { ...workspace, signal, http });
      return result instanceof Response ? result : http.json(result as object);
    }),
  );
}

function checked<T>(schema: z.ZodType<T>, request: unknown): T {
  try {
    return validate(schema, request, "The request");
  } catch (error) {
    throw new CatatqaError("invalid_input", messageOf(error), { problems: listProblems(schema, request) });
  }
}

/** A request's body, refused as soon as it is known to pass `mostBytes`. */
export async function* boundedBody(http: Context, mostBytes: number, remedy: string): AsyncGenerator<Uint8Array> {
  const refuse = (): never => {
    // The rest of the body stays unread, so the connection cannot carry another request.
    http.header("Connection", "close");
    throw new CatatqaError("too_large", `The request is larger than ${mostBytes / 1e6} MB. ${remedy}`);
  };
  if (Number(http.req.header("content-length")) > mostBytes) refuse();
  let size = 0;
  for await (const part of http.req.raw.body?.values({ preventCancel: true }) ?? []) {
    size += part.length;
    if (size > mostBytes) refuse();
    yield part;
  }
}

async function readJsonBody(http: Context): Promise<unknown> {
  const parts: Uint8Array[] = [];
  for await (const part of boundedBody(http, MOST_JSON_BYTES, "Send less.")) parts.push(part);
  const data = parseJson(Buffer.concat(parts).toString(), "The request");
  if (isDeeperThan(data, DEEPEST_JSON)) {
    throw new CatatqaError("invalid_input", `The request nests more than ${DEEPEST_JSON} levels deep. Flatten it.`);
  }
  return data;
}

function isDeeperThan(data: unknown, levels: number): boolean {
  if (typeof data !== "object" || data === null) return false;
  return levels === 0 || Object.values(data).some((part) => isDeeperThan(part, levels - 1));
}
