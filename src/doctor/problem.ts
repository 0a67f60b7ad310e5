export interface Problem {
  /** The file's name within the catalog. */
  file: string;
  table?: string;
  problem: string;
  repaired: boolean;
  /** What was done, or what to do. */
  remedy: string;
}

export const RUN_DOCTOR = 'Run "catatqa doctor" without --check.';
