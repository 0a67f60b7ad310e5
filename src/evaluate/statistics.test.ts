import { expect, test } from "vitest";
import { seededRandom } from "../support/random.ts";
import { ClusteredMean, studentPoint } from "./statistics.ts";

function meanOf(clusters) {
  const mean = new ClusteredMean();
  for (const [sum, n] of clusters) mean.addCluster(sum, n);
  return mean;
}

test.each([
  [1, 12.7062],
  [6, 2.4469],
  [10, 2.2281],
  [30, 2.0423],
  [1000, 1.9623],
])("Student's point for %i degrees of freedom is the tabulated one", (degrees, point) => {
  expect(studentPoint(degrees)).toBeCloseTo(point, 3);
});

test("independent questions give Wilson's interval", () => {
  const { value, low, high } = meanOf(Array.from({ length: 1000 }, (_, at) => [Number(at < 800), 1])).proportion();
  expect([value, low, high].map((end) => end.toFixed(3))).toEqual(["0.800", "0.774", "0.824"]);
});

test("repeating each template's question adds no certainty", () => {
  const copies = (n) => meanOf(Array.from({ length: 20 }, (_, at) => [at < 12 ? n : 0, n])).proportion();
  expect(copies(50).low).toBeCloseTo(copies(1).low, 10);
  expect(copies(50)).toMatchObject({ n: 1000, clusters: 20 });
});

test("a paired difference has the clustered standard error worked out by hand", () => {
  // The mean is 4/16. The clusters' residuals are 2, 0, -1 and -1, so the variance is (4/3) * 6 / 256.
  const { value, high } = meanOf([3, 1, 0, 0].map((sum) => [sum, 4])).difference();
  expect(value).toBe(0.25);
  expect(high - value).toBeCloseTo(3.1824463 * Math.sqrt(8 / 256), 6);
});

test("little evidence never gives a narrow interval", () => {
  expect(meanOf([[5, 5]]).proportion()).toMatchObject({ value: 1, low: 0, high: 1 });
  expect(meanOf(Array(10).fill([0, 100])).proportion().high).toBeGreaterThan(0.25);
  expect(meanOf(Array(2).fill([1, 1])).difference().low).toBeLessThan(0);
  expect(meanOf([]).proportion()).toBeUndefined();
});

test("about 95% of intervals hold the truth when templates differ in difficulty", () => {
  const random = seededRandom("coverage");
  const cluster = () => {
    const [rate, n] = [random.fraction() < 0.7 ? 0.95 : 0.1, 1 + random.int(20)];
    return [Array.from({ length: n }).filter(() => random.fraction() < rate).length, n];
  };
  const intervals = Array.from({ length: 600 }, () => meanOf(Array.from({ length: 30 }, cluster)).proportion());
  const covered = intervals.filter(({ low, high }) => low <= 0.695 && 0.695 <= high).length / 600;
  expect(covered).toBeGreaterThan(0.92);
  expect(covered).toBeLessThan(0.98);
});
