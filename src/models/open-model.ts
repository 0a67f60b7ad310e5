import { CatatqaError } from "../support/errors.ts";
import { resolveEndpoint } from "./endpoint.ts";
import { Gate } from "./gate.ts";
import { DEFAULT_CONCURRENCY, type Model, type ModelOptions, temperatureFor } from "./model.ts";
import { withRetries } from "./retry.ts";

/** Hosted providers can answer a sudden burst with 429, so their traffic starts low. */
const FIRST_HOSTED_CONCURRENCY = 4;

/** Opens `PROVIDER/ID`. The name, address and key are checked now, and nothing is sent until `complete`. */
export async function openModel(name: string, options: ModelOptions = {}): Promise<Model> {
  const { concurrency = DEFAULT_CONCURRENCY, maxOutputTokens, seed, reasoningEffort, cacheFolder } = options;
  if (!Number.isInteger(concurrency) || concurrency < 1) {
    throw new CatatqaError("usage", `The concurrency is ${concurrency}. Give a whole number of at least 1.`);
  }
  const temperature = temperatureFor(name, options);
  const endpoint = resolveEndpoint(name, options);
  const isHosted = endpoint.provider.url !== undefined;
  const gate = new Gate(concurrency, isHosted ? Math.min(concurrency, FIRST_HOSTED_CONCURRENCY) : concurrency);
  const { prepareAttempt } = await import("./attempt.ts");
  const complete = withRetries(await prepareAttempt(endpoint, options), gate, options);
  if (cacheFolder === undefined) return { name, complete };
  const { withCache } = await import("./cache.ts");
  const sampling = seed === undefined && !reasoningEffort ? [] : [seed, reasoningEffort];
  const settings = [name, endpoint.baseUrl, temperature, maxOutputTokens, ...sampling];
  return { name, complete: withCache(complete, cacheFolder, settings) };
}
