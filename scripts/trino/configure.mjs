// Writes the files that a two-node Trino cluster on loopback needs.
import { execFileSync } from "node:child_process";
import { pbkdf2Sync, randomBytes } from "node:crypto";
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const PLUGINS = ["hive", "password-authenticators"];

function writeProperties(path, properties) {
  const lines = Object.entries(properties).map(([name, value]) => `${name}=${value}\n`);
  // Java reads these files as Latin-1.
  const escaped = (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`;
  writeFileSync(path, lines.join("").replace(/[^\n -~]/g, escaped));
}

/** A self-signed certificate, a password and a key for tokens, all new at each start. */
export function writeSecrets(home, folder) {
  const [password, storePassword, sharedSecret] = [1, 2, 3].map(() => randomBytes(16).toString("hex"));
  const [keystore, certificate] = [join(folder, "keystore.p12"), join(folder, "certificate.pem")];
  const keytool = (words, ...paths) =>
    execFileSync(
      join(home, "lib/jvm/bin/keytool"),
      [...words.split(" "), ...paths, "-alias", "trino", "-storepass", storePassword, "-keystore", keystore],
      { stdio: "pipe" },
    );
  keytool("-genkeypair -keyalg EC -dname CN=localhost -ext san=ip:127.0.0.1,dns:localhost");
  keytool("-exportcert -rfc -file", certificate);
  const salt = randomBytes(16);
  const hash = pbkdf2Sync(password, salt, 1000, 64, "sha1");
  writeFileSync(join(folder, "passwords"), `catatqa:1000:${salt.toString("hex")}:${hash.toString("hex")}\n`);
  const tokenKey = randomBytes(32).toString("base64");
  writeFileSync(join(folder, "token-key"), tokenKey);
  return { password, tokenKey, certificate, keystore, storePassword, sharedSecret };
}

/** Writes one node's folder, and gives the arguments that start its Java there. */
export function configureNode(name, { home, folder, ports, secrets }) {
  const node = join(folder, name);
  for (const part of ["etc/catalog", "plugin", "../warehouse"]) mkdirSync(join(node, part), { recursive: true });
  for (const plugin of PLUGINS) {
    symlinkSync(join(home, "opt/trino-server/plugin", plugin), join(node, "plugin", plugin));
  }
  const isCoordinator = name === "coordinator";
  writeProperties(join(node, "etc/config.properties"), {
    coordinator: isCoordinator,
    "node.id": name,
    "node.environment": "catatqa",
    "node.bind-ip": "127.0.0.1",
    "node.internal-address": "127.0.0.1",
    "http-server.http.port": ports[name],
    "http-server.log.enabled": false,
    "discovery.uri": `http://127.0.0.1:${ports.coordinator}`,
    "internal-communication.shared-secret": secrets.sharedSecret,
    ...(isCoordinator && {
      "node-scheduler.include-coordinator": true,
      // Each finished query keeps its plan, and a thousand of them fill the heap.
      "query.min-expire-age": "30s",
      "query.max-history": 30,
      "http-server.https.enabled": true,
      "http-server.https.port": ports.https,
      "http-server.https.keystore.path": secrets.keystore,
      "http-server.https.keystore.key": secrets.storePassword,
      "http-server.authentication.type": "PASSWORD,JWT",
      "http-server.authentication.jwt.key-file": join(folder, "token-key"),
      "http-server.authentication.allow-insecure-over-http": true,
      "web-ui.enabled": false,
    }),
  });
  if (isCoordinator) {
    writeProperties(join(node, "etc/password-authenticator.properties"), {
      "password-authenticator.name": "file",
      "file.password-file": join(folder, "passwords"),
    });
  }
  writeProperties(join(node, "etc/catalog/hive.properties"), {
    "connector.name": "hive",
    "hive.metastore": "file",
    "hive.metastore.catalog.dir": pathToFileURL(join(folder, "warehouse")),
    "hive.security": "allow-all",
  });
  return [
    "-Xmx2G",
    // Java's optimizing compiler costs more than it saves in a few minutes of small queries.
    ...(process.argv.includes("--quick")
      ? ["-XX:TieredStopAtLevel=1", "-XX:ReservedCodeCacheSize=256M", "-XX:+UseSerialGC"]
      : []),
    "-Djdk.attach.allowAttachSelf=true",
    "-Dcom.amazonaws.sdk.disableEc2Metadata=true",
    "-Dfile.encoding=UTF-8",
    "-Duser.timezone=UTC",
    "-Dconfig=etc/config.properties",
    "-cp",
    join(home, "opt/trino-server/lib/*"),
    "io.trino.server.TrinoServer",
  ];
}
