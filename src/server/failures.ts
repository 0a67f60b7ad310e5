import type { Context } from "hono";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { z } from "zod";
import { CatatqaError, messageOf } from "../support/errors.ts";

export const failureSchema = z
  .object({
    error: z.object({
      code: z.string(),
      message: z.string(),
      problems: z.array(z.object({ place: z.string(), message: z.string() })).optional(),
    }),
  })
  .meta({ id: "Failure" });

const STATUS: Record<string, ContentfulStatusCode> = {
  unauthorized: 401,
  forbidden: 403,
  not_found: 404,
  unknown_table: 404,
  unknown_set: 404,
  unknown_run: 404,
  unknown_template: 404,
  exists: 409,
  conflict: 409,
  too_large: 413,
  damaged: 500,
  file: 500,
  internal: 500,
  newer_format: 500,
  query: 500,
  remote: 502,
  locked: 503,
  timeout: 504,
};

/** A failure leaves as `{"error": {"code", "message"}}`, or as plain words where a person has opened the page. */
export function replyWithFailure(error: unknown, c: Context): Response {
  const { code, message, problems } =
    error instanceof CatatqaError ? error : new CatatqaError("internal", `The server failed: ${messageOf(error)}`);
  const status = STATUS[code] ?? 400;
  const isOpenedPage = c.req.header("accept")?.includes("text/html");
  return isOpenedPage ? c.text(message, status) : c.json({ error: { code, message, problems } }, status);
}
