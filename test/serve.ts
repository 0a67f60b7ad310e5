import { spawn } from "node:child_process";
import { once } from "node:events";
import { request } from "node:http";
import { createInterface } from "node:readline";
import { afterAll } from "vitest";
import { COMMAND, folderOf } from "./support.ts";

const stops: (() => Promise<unknown>)[] = [];
afterAll(() => Promise.all(stops.map((stop) => stop())).then(() => {}));

/** Starts the built `catatqa serve` on a free loopback port, until the test file ends. */
export async function serve(catalog: string, { args = [] as string[], env = {}, cwd = folderOf() } = {}) {
  const call = [COMMAND, "serve", "--catalog", catalog, "--port", "0", "--json", ...args];
  const child = spawn(process.execPath, call, { cwd, env: { ...process.env, CATATQA_TOKEN: "", ...env } });
  let errors = "";
  child.stderr.on("data", (text) => {
    errors += text;
  });
  const exited = once(child, "exit").then(([status]) => status);
  const stop = () => {
    child.kill();
    return exited;
  };
  stops.push(stop);
  const started = await Promise.race([once(createInterface(child.stdout), "line"), exited]);
  if (!Array.isArray(started)) throw new Error(errors);
  const { url, token }: { url: string; token: string } = JSON.parse(started[0]);

  const authorization = `Bearer ${token}`;
  const send = (path: string, init: RequestInit = {}) => fetch(url + path, { headers: { authorization }, ...init });
  const reply = async (response: Response) => ({ status: response.status, body: await response.json() });
  return {
    url,
    token,
    stop,
    send,
    get: (path: string) => send(path).then(reply),
    post: (path: string, body: unknown, signal?: AbortSignal) =>
      send(path, { method: "POST", body: JSON.stringify(body), signal }).then(reply),
    upload: (name: string, body: string) =>
      send(`/api/uploads?${new URLSearchParams({ name })}`, { method: "POST", body }).then(reply),
    /** The status of a GET with headers that fetch would not send as given, such as Host. */
    statusWith: (path: string, headers: Record<string, string>) =>
      new Promise((resolve, reject) => {
        request(url + path, { headers: { authorization, ...headers } }, (response) =>
          resolve(response.resume().statusCode),
        )
          .on("error", reject)
          .end();
      }),
  };
}
