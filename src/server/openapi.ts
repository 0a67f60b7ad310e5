import { z } from "zod";
import { VERSION } from "../support/version.ts";
import { type Endpoint, hasJsonBody } from "./endpoint.ts";
import { failureSchema } from "./failures.ts";

/** The OpenAPI 3.1 description of some endpoints, made from the schemas that check their requests. */
export function describeApi(api: Record<string, Endpoint>): object {
  const schemas = {};
  const convert = (schema: z.ZodType): z.core.JSONSchema.JSONSchema => {
    const text = JSON.stringify(z.toJSONSchema(schema, { io: "input" }));
    const { $schema: _, $defs, ...rest } = JSON.parse(text.replaceAll("#/$defs/", "#/components/schemas/"));
    Object.assign(schemas, $defs);
    return rest;
  };
  const json = (schema: z.ZodType): object => ({ "application/json": { schema: convert(schema) } });
  const query = (schema: z.ZodObject): object[] => {
    const { properties = {}, required = [] } = convert(schema);
    return Object.entries(properties).map(([name, schema]) => ({
      name,
      in: "query",
      required: required.includes(name),
      schema,
    }));
  };

  const paths: Record<string, object> = {};
  for (const [route, definition] of Object.entries(api)) {
    const [method = "", path = ""] = route.split(" ");
    const { summary, input, output, takesFile } = definition;
    const isJson = hasJsonBody(method, definition);
    const body = isJson ? json(input) : takesFile ? { "application/octet-stream": {} } : undefined;
    const content = Array.isArray(output) ? Object.fromEntries(output.map((type) => [type, {}])) : json(output);
    const operation = {
      summary,
      parameters: isJson ? undefined : query(input),
      requestBody: body && { required: true, content: body },
      responses: {
        200: { description: "Done", content },
        default: { description: "A failure", content: json(failureSchema) },
      },
    };
    paths[path] = { ...paths[path], [method.toLowerCase()]: operation };
  }
  return {
    openapi: "3.1.0",
    info: { title: "catatqa", version: VERSION },
    security: [{ token: [] }],
    paths,
    components: { schemas, securitySchemes: { token: { type: "http", scheme: "bearer" } } },
  };
}
