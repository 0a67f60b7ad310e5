import { createHash, randomBytes, timingSafeEqual } from "node:crypto";
import { isIP } from "node:net";
import { hostname } from "node:os";
import type { MiddlewareHandler } from "hono";
import { getCookie, setCookie } from "hono/cookie";
import { CatatqaError } from "../support/errors.ts";

const SHORTEST_TOKEN = 16;

/** Who may use the server. */
export interface Access {
  /** The names that a request's Host may have, besides loopback ones. */
  hosts: string[];
  /** Whether a Host may be any IP address. DNS rebinding needs a name, so these are safe. */
  allowsAddresses: boolean;
  token: string;
}

function isLoopback(host: string): boolean {
  return ["localhost", "::1", "[::1]"].includes(host) || (isIP(host) === 4 && host.startsWith("127."));
}

/** There is always a token, since every user of a machine can reach its loopback address. */
export function accessFor(host: string, otherNames: readonly string[] = [], token?: string): Access {
  if (token !== undefined && (token.length < SHORTEST_TOKEN || !/^[\w.~+/=-]+$/.test(token))) {
    throw new CatatqaError(
      "usage",
      `The token is too weak or has odd signs. Use ${SHORTEST_TOKEN} or more letters and digits.`,
    );
  }
  const isLocal = isLoopback(host);
  return {
    hosts: [...(isLocal ? [] : [host, hostname()]), ...otherNames].map((name) => name.toLowerCase()),
    allowsAddresses: !isLocal,
    token: token ?? randomBytes(24).toString("base64url"),
  };
}

/** Refuses requests for another host name, from another site's page, or without the token. */
export function guard({ hosts, allowsAddresses, token }: Access): MiddlewareHandler {
  return async (c, next) => {
    const host = (c.req.header("host") ?? "").toLowerCase();
    const name = host.replace(/:\d+$/, "");
    if (!isLoopback(name) && !hosts.includes(name) && !(allowsAddresses && isIP(name.replace(/^\[|\]$/g, "")))) {
      throw new CatatqaError("forbidden", "This server does not answer to that host name. Add it with --allow-host.");
    }
    const origin = c.req.header("origin");
    const isForeign = origin !== undefined && origin !== `http://${host}` && origin !== `https://${host}`;
    // A link to the workbench may stand on any page, but no other page may call the API.
    const site = c.req.header("sec-fetch-site") ?? "none";
    if (isForeign || (c.req.path.startsWith("/api/") && site !== "none" && site !== "same-origin")) {
      throw new CatatqaError(
        "forbidden",
        "Pages from other origins may not use this server. Open the workbench itself.",
      );
    }

    // Cookies are shared by all the ports of a host.
    const cookie = `catatqa-${new URL(c.req.url).port}`;
    if (c.req.path === "/" && isSame(c.req.query("token"), token)) {
      setCookie(c, cookie, token, { httpOnly: true, sameSite: "Lax" });
      return c.redirect("/");
    }
    const bearer = c.req.header("authorization")?.match(/^Bearer (.+)$/i)?.[1];
    if (isSame(bearer ?? getCookie(c, cookie), token)) return next();
    c.header("WWW-Authenticate", "Bearer");
    throw new CatatqaError(
      "unauthorized",
      "This server needs its token. Open the link that it printed when it last started. A program sends the token as Authorization: Bearer.",
    );
  };
}

function isSame(given: string | undefined, token: string): boolean {
  const digest = (text: string): Buffer => createHash("sha256").update(text).digest();
  return given !== undefined && timingSafeEqual(digest(given), digest(token));
}
