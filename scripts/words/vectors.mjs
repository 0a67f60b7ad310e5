import { readFileSync } from "node:fs";

const [WIDTH, KEPT, BATCH, ROUNDS] = [384, 128, 256, 12];
const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/** Each word as the sentence encoder sees it alone. */
async function encode(words, { runtime, Tokenizer, model, tokenizer }) {
  const session = await runtime.InferenceSession.create(model, { intraOpNumThreads: 1 });
  const splitter = new Tokenizer(JSON.parse(readFileSync(tokenizer, "utf8")), {});
  const pieces = words.map((word) => splitter.encode(word).ids);
  const vectors = [];
  for (const length of new Set(pieces.map((ids) => ids.length))) {
    const places = [...pieces.keys()].filter((at) => pieces[at].length === length);
    for (let start = 0; start < places.length; start += BATCH) {
      const batch = places.slice(start, start + BATCH);
      const ids = BigInt64Array.from(
        batch.flatMap((at) => pieces[at]),
        BigInt,
      );
      const tensor = (data) => new runtime.Tensor("int64", data, [batch.length, length]);
      const { last_hidden_state: states } = await session.run({
        input_ids: tensor(ids),
        attention_mask: tensor(ids.map(() => 1n)),
        token_type_ids: tensor(ids.map(() => 0n)),
      });
      batch.forEach((at, row) => {
        const sum = new Float32Array(WIDTH);
        for (let cell = 0; cell < length * WIDTH; cell++) sum[cell % WIDTH] += states.data[row * length * WIDTH + cell];
        vectors[at] = normalized(sum);
      });
    }
  }
  return vectors;
}

function dot(a, b) {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += a[at] * b[at];
  return sum;
}

function normalized(vector) {
  const length = Math.sqrt(dot(vector, vector));
  return vector.map((value) => value / length);
}

/** The directions of most variance, by subspace iteration. */
function principalAxes(vectors) {
  const covariance = Array.from({ length: WIDTH }, () => new Float32Array(WIDTH));
  for (const vector of vectors.filter((_, at) => at % 4 === 0))
    for (let row = 0; row < WIDTH; row++)
      for (let column = 0; column < WIDTH; column++) covariance[row][column] += vector[row] * vector[column];
  let axes = covariance.slice(0, KEPT);
  for (let round = 0; round < ROUNDS; round++) {
    axes = axes.reduce((done, axis) => {
      let next = Float32Array.from(covariance, (row) => dot(row, axis));
      for (const earlier of done) {
        const shared = dot(next, earlier);
        next = next.map((value, at) => value - shared * earlier[at]);
      }
      done.push(normalized(next));
      return done;
    }, []);
  }
  return axes;
}

/** A short vector for each word, written as one base-64 digit a dimension. */
export async function distil(words, encoder) {
  const vectors = await encode(words, encoder);
  const mean = new Float32Array(WIDTH);
  for (const vector of vectors) for (let at = 0; at < WIDTH; at++) mean[at] += vector[at] / vectors.length;
  const centred = vectors.map((vector) => vector.map((value, at) => value - mean[at]));
  const axes = principalAxes(centred);
  return centred.map((vector) => {
    const short = axes.map((axis) => dot(axis, vector));
    const largest = Math.max(...short.map(Math.abs));
    return short.map((value) => DIGITS[32 + Math.round((31 * value) / largest)]).join("");
  });
}
