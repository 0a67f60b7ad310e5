import { readFileSync } from "node:fs";
import { join } from "node:path";

const PARTS = { noun: "n", verb: "v", adj: "a", adv: "r" };
const SENSES = 3;
/** Derived forms, the attribute that an adjective is a value of, and what an adjective pertains to. */
const POINTERS = ["+", "=", "\\"];
const isPlain = (word) => /^[a-z]{2,}$/.test(word);

const linesOf = (folder, name) =>
  readFileSync(join(folder, name), "utf8")
    .split("\n")
    .filter((line) => /^\S/.test(line));

function synsetsOf(folder) {
  const synsets = new Map();
  for (const [name, part] of Object.entries(PARTS)) {
    for (const line of linesOf(folder, `data.${name}`)) {
      const [offset, file, , count, ...rest] = line.split(" | ")[0].split(" ");
      const size = Number.parseInt(count, 16);
      const words = Array.from({ length: size }, (_, at) => rest[2 * at].replace(/\(.*/, ""));
      const pointers = Array.from({ length: Number(rest[2 * size]) }, (_, at) => {
        const [symbol, target, itsPart, ends] = rest.slice(2 * size + 1 + 4 * at);
        const [from, to] = [ends.slice(0, 2), ends.slice(2)].map((end) => Number.parseInt(end, 16));
        return { symbol, target: itsPart.replace("s", "a") + target, from, to };
      });
      synsets.set(part + offset, { kind: part + Number(file), words, pointers });
    }
  }
  return synsets;
}

/** For each one-word lemma: its kinds (part of speech and WordNet file, commonest first), synonyms and derived forms. */
export function readWordNet(folder) {
  const synsets = synsetsOf(folder);
  const senses = new Map();
  for (const line of linesOf(folder, "index.sense")) {
    const [key, offset, place, uses] = line.split(" ");
    const [word, type] = key.split("%");
    const synset = synsets.get("nvara"[Number(type[0]) - 1] + offset);
    if (isPlain(word) && synset && Number(place) <= SENSES)
      senses.set(word, [...(senses.get(word) ?? []), { synset, weight: Number(uses) + 1 / Number(place) }]);
  }
  const entries = new Map();
  for (const [word, all] of senses) {
    const ranked = all.sort((a, b) => b.weight - a.weight).map(({ synset }) => synset);
    const kinds = ranked
      .map(({ kind, words }) => (words.includes(word) ? kind : "p"))
      .filter((kind, at, list) => list.findIndex((other) => other[0] === kind[0]) === at);
    const derived = ranked.flatMap(({ words, pointers }) =>
      pointers
        .filter(({ symbol, from }) => POINTERS.includes(symbol) && (from === 0 || words[from - 1] === word))
        .map(({ target, to }) => synsets.get(target)?.words[Math.max(0, to - 1)]),
    );
    const others = (list) => [...new Set(list)].filter((other) => other && other !== word && isPlain(other));
    const isUsed = all.some(({ weight }) => weight > 1);
    entries.set(word, {
      kinds,
      isUsed,
      derived: others(derived),
      synonyms: others(ranked.flatMap(({ words }) => words)),
    });
  }
  return entries;
}
