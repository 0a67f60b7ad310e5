// A stand-in for model providers on loopback. The request's path picks the wire format.
import { createServer, type IncomingHttpHeaders } from "node:http";
import type { AddressInfo } from "node:net";
import { afterAll } from "vitest";
import { encodeReply, readRequest, type Wire } from "./model-wire.ts";

export interface SeenRequest {
  /** Counts from 0. */
  index: number;
  wire: Wire;
  path: string;
  headers: IncomingHttpHeaders;
  /** The request's JSON as it was sent. */
  body: ReturnType<typeof JSON.parse>;
  /** All text of the system prompt and the messages. */
  prompt: string;
  /** The names of the tools on offer. */
  tools: string[];
  /** The tool results sent back so far. */
  toolResults: string[];
}

export interface ScriptedReply {
  text?: string;
  reasoning?: string;
  toolCalls?: { name: string; input: unknown }[];
  /** `length` and `filtered` are put in each provider's words. Anything else is sent as it is. */
  finish?: string;
  /** By default a quarter of the characters. Null leaves usage out. */
  usage?: { input: number; output: number } | null;
  /** With `body` or a `status` other than 200, the fields above are not used. Text is sent raw. */
  status?: number;
  body?: unknown;
  headers?: Record<string, string>;
  /** `drop` closes the connection mid-reply. `hang` sends blank lines for ever. */
  fault?: "drop" | "hang";
}

type Reply = string | ScriptedReply;
/** A function of each request, or replies in order, the last of which repeats. */
export type Script = Reply[] | ((request: SeenRequest) => Reply | Promise<Reply>);

const running: (() => Promise<void>)[] = [];
afterAll(() => Promise.all(running.splice(0).map((close) => close())));

/** Starts a server, closed after the test file. Use `--model openai-compatible/any --base-url ${server.url}`. */
export async function startModelServer(script: Script) {
  const requests: SeenRequest[] = [];
  const load = { now: 0, peak: 0, connections: 0 };
  const server = createServer(async (incoming, response) => {
    load.peak = Math.max(load.peak, ++load.now);
    response.on("close", () => load.now--);
    const chunks = await incoming.toArray().catch(() => undefined);
    if (!chunks) return;
    const [path, body] = [incoming.url ?? "", JSON.parse(Buffer.concat(chunks).toString())];
    const request = { index: requests.length, path, headers: incoming.headers, body, ...readRequest(path, body) };
    requests.push(request);
    const given = Array.isArray(script) ? (script[request.index] ?? script.at(-1) ?? "") : await script(request);
    const reply = typeof given === "string" ? { text: given } : given;
    const status = reply.status ?? 200;
    response.writeHead(status, { "content-type": "application/json", ...reply.headers });
    if (reply.fault === "drop") return void response.write('{"choices": [', () => response.destroy());
    if (reply.fault === "hang") {
      const timer = setInterval(() => response.write("\n"), 10);
      return void response.on("close", () => clearInterval(timer));
    }
    const sent = reply.body ?? (status === 200 ? encodeReply(request, reply) : { error: { message: "Scripted" } });
    response.end(typeof sent === "string" ? sent : JSON.stringify(sent));
  });
  server.on("connection", () => load.connections++);
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  const close = () => new Promise<void>((resolve) => server.close(() => resolve()).closeAllConnections());
  running.push(close);
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`, requests, load, close };
}
