import { expect, test } from "vitest";
import { formatAddress, parseAddress } from "./address.ts";

test.each([
  ["trino://lake:8080/a/b", {}, "http://lake:8080"],
  ["trino://lake/a/b", {}, "https://lake"],
  ["trino://lake:8443/a/b/", {}, "https://lake:8443"],
  ["trino://lake:8080/a/b", { CATATQA_TRINO_TOKEN: "t" }, "https://lake:8080"],
  ["trino+http://[::1]:8080/a/b", { CATATQA_TRINO_PASSWORD: "p" }, "http://[::1]:8080"],
])("%s with %o is %s", (address, environment, server) => {
  expect(parseAddress(address, environment)).toEqual({ server, catalog: "a", schema: "b", table: undefined });
});

test("a table's address reads back", () => {
  const place = { server: "https://lake:9000", catalog: "a", schema: "é b", table: "c/d?@" };
  expect(parseAddress(formatAddress(place.server, [place.catalog, place.schema, place.table]), {})).toEqual(place);
});

test.each([
  "trino://ada:secret@lake/a/b",
  "trino://lake/a/b?password=secret",
  "trino://lake/secret",
  "trino://lake:secret/a/b",
])("%s is refused without being repeated", (address) => {
  expect(() => parseAddress(address, {})).toThrow("trino://HOST:PORT/CATALOG/SCHEMA[/TABLE]");
  expect(() => parseAddress(address, {})).not.toThrow("secret");
});
