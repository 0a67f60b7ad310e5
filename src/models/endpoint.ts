import { CatatqaError } from "../support/errors.ts";
import { listed } from "../support/words.ts";
import type { ModelOptions } from "./model.ts";
import { PROVIDERS, type Provider } from "./providers.ts";

/** Where a model's requests go. It holds the key, so it is never logged. */
export interface Endpoint {
  providerName: string;
  provider: Provider;
  id: string;
  baseUrl: string;
  key: string | undefined;
  keyVariable: string;
}

const wrongCall = (message: string): CatatqaError => new CatatqaError("usage", message);

/** Checks a model's name, address and key before any request is made. */
export function resolveEndpoint(name: string, options: ModelOptions): Endpoint {
  const [, providerName = "", id = ""] = /^([^/]+)\/(.+)$/.exec(name) ?? [];
  const provider = Object.hasOwn(PROVIDERS, providerName) ? PROVIDERS[providerName] : undefined;
  if (!provider) {
    const names = listed(Object.keys(PROVIDERS), "or");
    throw wrongCall(`"${name}" is not a model name. Write PROVIDER/ID, where PROVIDER is ${names}.`);
  }
  const address = options.baseUrl ?? (process.env[provider.urlVariable] || provider.url);
  if (address === undefined) {
    throw wrongCall(`${name} needs its server's address. Give --base-url, such as http://localhost:11434/v1.`);
  }
  return { providerName, provider, id, baseUrl: checkedUrl(address), ...findKey(name, provider, options.apiKeyEnv) };
}

// The address is not quoted in these errors, since a wrong one may hold a secret.
function checkedUrl(address: string): string {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw wrongCall("The base URL is not an HTTP address. Write it like http://localhost:11434/v1.");
  }
  if (url.username || url.password || url.search) {
    throw wrongCall("The base URL may not hold a password or a query. Put the key in a variable: see --api-key-env.");
  }
  return `${url.origin}${url.pathname.replace(/\/+$/, "").replace(/\/chat\/completions$/, "")}`;
}

function findKey(name: string, provider: Provider, chosen?: string): Pick<Endpoint, "key" | "keyVariable"> {
  const variables = chosen === undefined ? provider.keyVariables : [chosen];
  const keyVariable = variables.find((variable) => process.env[variable]?.trim()) ?? variables[0] ?? "";
  const key = process.env[keyVariable]?.trim() || undefined;
  if (key === undefined && chosen !== undefined) {
    throw wrongCall("The variable that --api-key-env names is not set. Give a variable's name, not the key itself.");
  }
  if (key === undefined && provider.url !== undefined) {
    throw new CatatqaError("missing_key", `${name} needs a key. Set ${keyVariable}.`);
  }
  if (key !== undefined && /[^\x20-\x7e]/.test(key)) {
    throw new CatatqaError("missing_key", `${keyVariable} holds a character that no key has. Set it again.`);
  }
  return { key, keyVariable };
}

/** Text without the key. A short placeholder such as "none" is left alone, as it may be a word of the reply. */
export function withoutKey(text: string, key: string | undefined, shortest: number): string {
  if (key === undefined || key.length < shortest) return text;
  return text.replaceAll(key, "[key]").replaceAll(key.replaceAll("/", "\\/"), "[key]");
}
