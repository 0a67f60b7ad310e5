import http from "node:http";
import https from "node:https";

export interface HttpReply {
  status: number;
  headers: http.IncomingHttpHeaders;
  body: string;
}

const MOST_REPLY_BYTES = 16 * 2 ** 20;
const AGENT_OPTIONS = { keepAlive: true, timeout: 30_000 };
const agents = { http: new http.Agent(AGENT_OPTIONS), https: new https.Agent(AGENT_OPTIONS) };

/**
 * One POST on a kept connection. Redirects are not followed, so a key goes only where it was aimed.
 * Node's `fetch` costs several times as much, and gives up on a model that thinks for five minutes.
 */
export function post(
  url: string,
  headers: Record<string, string>,
  body: string,
  signal: AbortSignal,
): Promise<HttpReply> {
  const [client, agent] = url.startsWith("https:") ? [https, agents.https] : [http, agents.http];
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const request = client.request(url, { method: "POST", headers, agent }, (response) => {
      const chunks: Buffer[] = [];
      let bytes = 0;
      response.on("data", (chunk: Buffer) => {
        bytes += chunk.length;
        if (bytes > MOST_REPLY_BYTES) request.destroy(new Error("the reply is over 16 MB"));
        else chunks.push(chunk);
      });
      response.on("error", reject);
      response.on("end", () =>
        resolve({
          status: response.statusCode ?? 0,
          headers: response.headers,
          body: Buffer.concat(chunks).toString(),
        }),
      );
    });
    signal.addEventListener("abort", () => request.destroy(new Error("aborted")));
    request.on("error", reject);
    request.end(body);
  });
}
