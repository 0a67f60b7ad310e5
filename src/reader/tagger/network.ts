/** What the tagger says: each word's role, what a named column is used for, and the shape of the whole request. */
export const HEADS = ["role", "use", "shape"] as const;
export type Head = (typeof HEADS)[number];

/** A word is the sum of its clues' vectors. A gated recurrence then reads the words in each direction. */
export interface Network {
  clues: ReadonlyMap<string, number>;
  labels: Record<Head, ReadonlyMap<string, number>>;
  /** Matrices, row by row: one row for each clue, two for each cell of a direction's state, and one for each label. */
  weights: Record<"clues" | "forwards" | "backwards" | Head, Float32Array>;
}

export const [WORD_SIZE, STATE_SIZE] = [32, 40];
/** What a step sees: a 1, the word, and the state before it. */
export const STEP_SIZE = 1 + WORD_SIZE + STATE_SIZE;
/** What a head sees: a 1, the word, and the state from each side. */
export const CONTEXT_SIZE = STEP_SIZE + STATE_SIZE;

export interface Step {
  input: Float32Array;
  /** How much of each cell is kept, and then what is proposed in its place. */
  gates: Float32Array;
}

export interface Pass {
  contexts: Float32Array[];
  /** Their mean. */
  whole: Float32Array;
  forwards: Step[];
  backwards: Step[];
}

function product(matrix: Float32Array, vector: Float32Array): Float32Array {
  const size = vector.length;
  const result = new Float32Array(matrix.length / size);
  for (let row = 0, at = 0; row < result.length; row++) {
    let sum = 0;
    for (let column = 0; column < size; column++) sum += (matrix[at++] as number) * (vector[column] as number);
    result[row] = sum;
  }
  return result;
}

/** Writes each word's state into its context, from `offset`. */
function recur(matrix: Float32Array, contexts: readonly Float32Array[], offset: number): Step[] {
  let state: Float32Array = new Float32Array(STATE_SIZE);
  return contexts.map((context) => {
    const input = context.slice(0, STEP_SIZE);
    input.set(state, 1 + WORD_SIZE);
    const gates = product(matrix, input);
    for (let cell = 0; cell < STATE_SIZE; cell++) {
      const kept = 1 / (1 + Math.exp(-(gates[cell] as number)));
      const proposed = 2 / (1 + Math.exp(-2 * (gates[STATE_SIZE + cell] as number))) - 1;
      gates[cell] = kept;
      gates[STATE_SIZE + cell] = proposed;
      context[offset + cell] = kept * (state[cell] as number) + (1 - kept) * proposed;
    }
    state = context.subarray(offset, offset + STATE_SIZE);
    return { input, gates };
  });
}

/** `words` holds the rows of each word's clues. */
export function passOver({ weights }: Network, words: readonly (readonly number[])[]): Pass {
  const contexts = words.map((rows) => {
    const context = new Float32Array(CONTEXT_SIZE);
    context[0] = 1;
    for (const row of rows)
      for (let at = 0; at < WORD_SIZE; at++)
        context[1 + at] = (context[1 + at] as number) + (weights.clues[row * WORD_SIZE + at] as number);
    return context;
  });
  const forwards = recur(weights.forwards, contexts, 1 + WORD_SIZE);
  const backwards = recur(weights.backwards, contexts.toReversed(), STEP_SIZE);
  const whole = new Float32Array(CONTEXT_SIZE);
  for (const context of contexts)
    for (let at = 0; at < CONTEXT_SIZE; at++)
      whole[at] = (whole[at] as number) + (context[at] as number) / contexts.length;
  return { contexts, whole, forwards, backwards };
}

/** The logarithm of the belief in each label of a head. */
export function beliefsOf({ weights }: Network, head: Head, context: Float32Array): Float32Array {
  const scores = product(weights[head], context);
  let [top, total] = [-Infinity, 0];
  for (const score of scores) top = Math.max(top, score);
  for (const score of scores) total += Math.exp(score - top);
  const shift = top + Math.log(total);
  for (let at = 0; at < scores.length; at++) scores[at] = (scores[at] as number) - shift;
  return scores;
}
