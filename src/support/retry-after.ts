/** The wait that a `Retry-After` header asks for, which it gives in seconds or as a date. */
export function retryAfterMs(header: string | null | undefined): number | undefined {
  if (!header?.trim()) return undefined;
  const wait = Number.isNaN(Number(header)) ? Date.parse(header) - Date.now() : 1000 * Number(header);
  return Number.isFinite(wait) ? Math.max(0, wait) : undefined;
}
