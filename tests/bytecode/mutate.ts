type Json = null | boolean | number | string | Json[] | { [key: string]: Json };
type Container = Record<string | number, Json>;

const ODD_VALUES: Json[] = [
  ...[null, true, '', [], {}, [[]], -1, 0, 1, 7, 8, 255, 256, 0.5, 2 ** 31, 2 ** 32, 2 ** 53, 1e300],
  ...['()', 'Vec<', '$T', 'Option<Option<f64>>', 'Result<i64, Vec3>', 'HashMap<f64, Mat4>', '('.repeat(500), '\u0000'],
];

/** Mulberry32: whole numbers below a bound. */
export function seededRandom(seed: number) {
  let state = seed;
  return (bound: number) => {
    state = (state + 0x6d2b79f5) | 0;
    let bits = Math.imul(state ^ (state >>> 15), state | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return ((bits ^ (bits >>> 14)) >>> 0) % bound;
  };
}

function placesIn(value: Json, places: [Container, string][] = []) {
  if (typeof value !== 'object' || value === null) return places;
  for (const [key, inner] of Object.entries(value)) {
    places.push([value as Container, key]);
    if (key !== 'bytes') placesIn(inner, places);
  }
  return places;
}

/** Damages a file's text, or up to three of its values. Most changes are to values that could well have been there. */
export function mutate(text: string, random: (bound: number) => number): string {
  const pick = <T>(items: readonly T[]) => items[random(items.length)]!;
  if (random(10) === 0) {
    const at = random(text.length);
    return text.slice(0, at) + pick(['', '"', '[', '}', '9', '-', 'é']) + text.slice(pick([at, at + 1, text.length]));
  }
  const file: Json = JSON.parse(text);
  const places = placesIn(file);
  for (let changes = 1 + random(3); changes > 0; changes--) {
    const [parent, key] = pick(places);
    const kin = (other: string) => other.endsWith('offset') || /^\d/.test(other) || other === key;
    const alike = places.filter(([owner, other]) => kin(other) && typeof owner[other] === typeof parent[key]);
    const choice = random(8);
    if (choice === 0 && Array.isArray(parent)) parent.splice(Number(key), 1);
    else if (choice === 0) delete parent[key];
    else if (choice === 1 || alike.length === 0) parent[key] = structuredClone(pick(ODD_VALUES));
    else {
      const [owner, other] = pick(alike);
      parent[key] = structuredClone(owner[other]!);
    }
  }
  return JSON.stringify(file);
}
