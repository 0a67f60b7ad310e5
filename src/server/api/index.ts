import { ADDING } from "./adding.ts";
import { ASKING } from "./asking.ts";
import { PAPERS } from "./papers.ts";
import { QUESTIONS } from "./questions.ts";
import { RUNS } from "./runs.ts";
import { TABLES } from "./tables.ts";
import { TEMPLATES } from "./templates.ts";

/** Every endpoint, by its method and path. */
export const API = { ...ASKING, ...TABLES, ...ADDING, ...PAPERS, ...TEMPLATES, ...QUESTIONS, ...RUNS };
