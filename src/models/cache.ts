import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { z } from "zod";
import type { Completion, Model } from "./model.ts";

const CACHE_VERSION = 1;

const toolCalls = z.array(z.object({ id: z.string(), name: z.string(), input: z.unknown() }));
const entrySchema = z.object({
  version: z.literal(CACHE_VERSION),
  text: z.string(),
  toolCalls,
  message: z.object({
    role: z.literal("assistant"),
    content: z.string(),
    toolCalls: toolCalls.optional(),
    providerParts: z.array(z.unknown()).optional(),
  }),
  usage: z.object({ inputTokens: z.number(), outputTokens: z.number(), estimated: z.boolean().optional() }),
  finishReason: z.string(),
  model: z.string(),
  milliseconds: z.number(),
  parameters: z.record(z.string(), z.unknown()),
  notes: z.array(z.string()),
});

/**
 * Keeps each answered request in a file named by the request and by `settings`. A failure is never kept.
 * The files are small, so blocking calls cost less than a trip through the thread pool.
 */
export function withCache(complete: Model["complete"], folder: string, settings: unknown): Model["complete"] {
  return async (request) => {
    request.signal?.throwIfAborted();
    const { system, messages, tools, maxOutputTokens, repeat } = request;
    const identity = JSON.stringify([
      CACHE_VERSION,
      settings,
      system,
      messages,
      tools,
      maxOutputTokens,
      ...(repeat ? [repeat] : []),
    ]);
    const hash = createHash("sha256").update(identity).digest("hex");
    const path = join(folder, hash.slice(0, 2), `${hash.slice(2)}.json`);
    const kept = read(path);
    if (kept) return kept;
    const completion = await complete(request);
    write(path, completion);
    return completion;
  };
}

/** A damaged entry is a miss. */
function read(path: string): Completion | undefined {
  if (!existsSync(path)) return undefined;
  try {
    const { version: _, ...completion } = entrySchema.parse(JSON.parse(readFileSync(path, "utf8")));
    return { ...completion, attempts: 0, cached: true };
  } catch {
    return undefined;
  }
}

/** A reply that was paid for is not lost because it cannot be cached. */
function write(path: string, completion: Completion): void {
  const staged = `${path}.${process.pid}.tmp`;
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(staged, JSON.stringify({ version: CACHE_VERSION, ...completion }));
    renameSync(staged, path);
  } catch {
    completion.notes.push("The reply cache could not be written.");
    if (existsSync(staged)) rmSync(staged, { force: true });
  }
}
