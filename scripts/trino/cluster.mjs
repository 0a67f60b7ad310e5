// Starts or stops a Trino coordinator and worker on loopback. See docs/trino.md.
import { execFileSync, spawn } from "node:child_process";
import { existsSync, mkdirSync, openSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { dirname, join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { configureNode, writeSecrets } from "./configure.mjs";
import { clusterFile, execute } from "./load.mjs";

const folder = dirname(clusterFile);
const home = resolve(process.env.TRINO_HOME || join(folder, "../server"));
const NODES = ["coordinator", "worker"];
const START_SECONDS = 600;

const readState = () => (existsSync(clusterFile) ? JSON.parse(readFileSync(clusterFile, "utf8")) : { pids: [] });

// The command line is checked because the system may have given an old id to another program.
function isRunning(pid) {
  try {
    return execFileSync("ps", ["-ww", "-o", "args=", "-p", String(pid)], { encoding: "utf8" }).includes(folder);
  } catch {
    return false;
  }
}

async function freePorts(names) {
  const servers = names.map(() => createServer());
  await Promise.all(servers.map((server) => new Promise((done) => server.listen(0, "127.0.0.1", done))));
  const ports = Object.fromEntries(names.map((name, at) => [name, servers[at].address().port]));
  await Promise.all(servers.map((server) => new Promise((done) => server.close(done))));
  return ports;
}

function install() {
  if (existsSync(join(home, "opt/trino-server"))) return;
  console.error(`Installing trino-server from conda-forge in ${home}`);
  try {
    execFileSync("micromamba", ["create", "-qy", "-p", home, "-c", "conda-forge", "trino-server=434"], {
      stdio: ["ignore", 2, 2],
    });
  } catch {
    throw new Error("micromamba could not install trino-server. Install it, or set TRINO_HOME to a conda environment.");
  }
}

async function start() {
  if (readState().pids.some(isRunning)) throw new Error('The cluster is running. End it with "stop" first.');
  install();
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const secrets = writeSecrets(home, folder);
  const ports = await freePorts([...NODES, "https"]);
  const pids = NODES.map((name) => {
    const args = [`-Dcatatqa.cluster=${folder}`, ...configureNode(name, { home, folder, ports, secrets })];
    const log = openSync(join(folder, `${name}.log`), "w");
    const options = { cwd: join(folder, name), detached: true, stdio: ["ignore", log, log] };
    const child = spawn(join(home, "lib/jvm/bin/java"), args, options);
    child.unref();
    return child.pid;
  });
  const { password, tokenKey, certificate } = secrets;
  const state = { pids, port: ports.coordinator, httpsPort: ports.https, password, tokenKey, certificate };
  writeFileSync(clusterFile, `${JSON.stringify(state, null, 2)}\n`);
  const deadline = Date.now() + START_SECONDS * 1000;
  const activeNodes = () => execute("SELECT 1 FROM system.runtime.nodes WHERE state = 'active'").catch(() => []);
  while ((await activeNodes()).length < NODES.length) {
    if (Date.now() > deadline || !pids.every(isRunning)) {
      await stop();
      throw new Error(`The cluster did not start. Its logs are in ${folder}.`);
    }
    await sleep(1000);
  }
  console.log(`trino://127.0.0.1:${state.port}`);
}

async function stop() {
  const { pids } = readState();
  // The cluster holds nothing that outlives it, so there is no need to wait for a graceful end.
  for (const pid of pids.filter(isRunning)) process.kill(pid, "SIGKILL");
  while (pids.some(isRunning)) await sleep(100);
  rmSync(clusterFile, { force: true });
}

const command = new Map(Object.entries({ start, stop })).get(process.argv[2]);
try {
  if (!command) throw new Error("Usage: node scripts/trino/cluster.mjs start [--quick] | stop");
  await command();
} catch (error) {
  console.error(error.message);
  process.exitCode = command ? 1 : 2;
}
