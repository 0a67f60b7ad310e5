const REMEMBERED = 8;

function dot(a, b) {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += a[at] * b[at];
  return sum;
}

function addTo(vector, factor, other) {
  for (let at = 0; at < vector.length; at++) vector[at] += factor * other[at];
  return vector;
}

/** L-BFGS. `loss` gives a point's value and fills in its gradient. */
export function minimize(loss, start, iterations) {
  let [point, gradient] = [start, new Float64Array(start.length)];
  let value = loss(point, gradient);
  const history = [];
  for (let iteration = 0; iteration < iterations; iteration++) {
    const direction = gradient.slice();
    const shares = history.map(({ step, change, curve }) => {
      const share = dot(step, direction) / curve;
      addTo(direction, -share, change);
      return share;
    });
    const scale = history[0]
      ? history[0].curve / dot(history[0].change, history[0].change)
      : 1 / Math.sqrt(dot(gradient, gradient));
    addTo(direction, scale - 1, direction);
    for (let at = history.length - 1; at >= 0; at--) {
      const { step, change, curve } = history[at];
      addTo(direction, shares[at] - dot(change, direction) / curve, step);
    }
    const nextGradient = new Float64Array(start.length);
    let [length, next, nextValue] = [2, point, Infinity];
    while (nextValue > value - 1e-4 * length * dot(gradient, direction)) {
      length /= 2;
      if (length < 1e-4) return point;
      next = addTo(point.slice(), -length, direction);
      nextValue = loss(next, nextGradient.fill(0));
    }
    const [step, change] = [addTo(next.slice(), -1, point), addTo(nextGradient.slice(), -1, gradient)];
    if (dot(step, change) > 1e-10) history.unshift({ step, change, curve: dot(step, change) });
    history.length = Math.min(history.length, REMEMBERED);
    [point, gradient, value] = [next, nextGradient, nextValue];
  }
  return point;
}
