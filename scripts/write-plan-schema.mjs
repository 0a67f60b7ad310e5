// Writes assets/plan.schema.json from the built schema. Run it, and then the formatter, after changing a written form.
import { writeFileSync } from "node:fs";
import { z } from "zod";
import { planSchema } from "../dist/plan/plan.js";

writeFileSync("assets/plan.schema.json", `${JSON.stringify(z.toJSONSchema(planSchema, { io: "input" }), null, 2)}\n`);
