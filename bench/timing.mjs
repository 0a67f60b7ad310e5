export const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

/** The median milliseconds of each piece of work. They take turns, so that a busy machine slows them alike. */
export async function timeInTurns(rounds, ...works) {
  const times = works.map(() => []);
  for (let round = 0; round <= rounds; round++) {
    for (const [at, work] of works.entries()) {
      const start = performance.now();
      await work();
      if (round > 0) times[at].push(performance.now() - start);
    }
  }
  return times.map(median);
}

/** The median of one figure over several runs. */
export const medianOf = (runs, key) => median(runs.map((one) => one[key]));

export async function medianSeconds(rounds, work) {
  const times = [];
  for (let round = 0; round < rounds; round++) {
    const start = performance.now();
    await work(round);
    times.push((performance.now() - start) / 1000);
  }
  return median(times);
}
