import type { Context } from "hono";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { z } from "zod";
import { CatatqaError, messageOf } from "../support/errors.ts";

export const failureSchema = z
  .object({ error: z.object({ code: z.string(), message: z.string() }) })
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

/** Every failure leaves as `{"error": {"code", "message"}}`. */
export function replyWithFailure(error: unknown, c: Context): Response {
  const reply = (code: string, message: string, status: ContentfulStatusCode): Response =>
    c.json({ error: { code, message } }, status);
  if (error instanceof CatatqaError) return reply(error.code, error.message, STATUS[error.code] ?? 400);
  return reply("internal", `The server failed: ${messageOf(error)}`, 500);
}
