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

/** Remembers a pure function's result for each object, for as long as that object lives. */
export function memoizedFor<K extends object, T extends object>(compute: (key: K) => T): (key: K) => T {
  const results = new WeakMap<K, T>();
  return (key) => {
    const known = results.get(key);
    if (known) return known;
    const result = compute(key);
    results.set(key, result);
    return result;
  };
}
