/** Remembers a pure function's results. The memory is emptied when full, so that a long-lived process stays small. */
export function memoized<T>(compute: (key: string) => T, most = 20_000): (key: string) => T {
  const results = new Map<string, T>();
  return (key) => {
    const known = results.get(key);
    if (known !== undefined || results.has(key)) return known as T;
    if (results.size >= most) results.clear();
    const result = compute(key);
    results.set(key, result);
    return result;
  };
}
