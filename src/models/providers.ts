import type { LanguageModel } from "ai";

export type SdkModel = Extract<LanguageModel, { specificationVersion: "v3" }>;

interface Connection {
  baseURL: string;
  apiKey: string | undefined;
  fetch: typeof fetch;
}

export interface Provider {
  /** Where the key is looked for, in order. */
  keyVariables: string[];
  urlVariable: string;
  /** A provider with no address of its own is the user's server, which may need no key. */
  url?: string;
  /** Imports this provider's part of the AI SDK, and no other's. */
  load(id: string, connection: Connection): Promise<SdkModel>;
  /** The same model through OpenAI's Responses API. */
  loadResponses?(id: string, connection: Connection): Promise<SdkModel>;
}

const compatible =
  (name: string): Provider["load"] =>
  async (id, connection) => {
    const { createOpenAICompatible } = await import("@ai-sdk/openai-compatible");
    return createOpenAICompatible({ name, ...connection }).chatModel(id);
  };

export const PROVIDERS: Record<string, Provider> = {
  openai: {
    keyVariables: ["OPENAI_API_KEY"],
    urlVariable: "OPENAI_BASE_URL",
    url: "https://api.openai.com/v1",
    async load(id, connection) {
      const { createOpenAI } = await import("@ai-sdk/openai");
      return createOpenAI(connection).chat(id);
    },
    async loadResponses(id, connection) {
      const { createOpenAI } = await import("@ai-sdk/openai");
      return createOpenAI(connection).responses(id);
    },
  },
  anthropic: {
    keyVariables: ["ANTHROPIC_API_KEY"],
    urlVariable: "ANTHROPIC_BASE_URL",
    url: "https://api.anthropic.com/v1",
    async load(id, connection) {
      const { createAnthropic } = await import("@ai-sdk/anthropic");
      // Anthropic's own clients take the address without its version.
      const versioned = (url: string): string => (new URL(url).pathname === "/" ? `${url}/v1` : url);
      return createAnthropic({ ...connection, baseURL: versioned(connection.baseURL) }).chat(id);
    },
  },
  google: {
    keyVariables: ["GOOGLE_GENERATIVE_AI_API_KEY", "GEMINI_API_KEY", "GOOGLE_API_KEY"],
    urlVariable: "GOOGLE_BASE_URL",
    url: "https://generativelanguage.googleapis.com/v1beta",
    async load(id, connection) {
      const { createGoogleGenerativeAI } = await import("@ai-sdk/google");
      return createGoogleGenerativeAI(connection).chat(id);
    },
  },
  deepseek: {
    keyVariables: ["DEEPSEEK_API_KEY"],
    urlVariable: "DEEPSEEK_BASE_URL",
    url: "https://api.deepseek.com",
    load: compatible("deepseek"),
  },
  "openai-compatible": {
    keyVariables: ["OPENAI_COMPATIBLE_API_KEY"],
    urlVariable: "OPENAI_COMPATIBLE_BASE_URL",
    load: compatible("compatible"),
  },
};
