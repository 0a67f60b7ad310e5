import { ADDING } from "./adding.ts";
import { ASKING } from "./asking.ts";
import { FIGURES } from "./figures.ts";
import { PAPERS } from "./papers.ts";
import { QUESTIONS } from "./questions.ts";
import { RUNS } from "./runs.ts";
import { STUDY } from "./study.ts";
import { TABLES } from "./tables.ts";
import { TEMPLATES } from "./templates.ts";
import { UPKEEP } from "./upkeep.ts";

/** Every endpoint, by its method and path. */
export const API = {
  ...ASKING,
  ...TABLES,
  ...ADDING,
  ...UPKEEP,
  ...FIGURES,
  ...STUDY,
  ...PAPERS,
  ...TEMPLATES,
  ...QUESTIONS,
  ...RUNS,
};
