/*
 * The engine's JSON parser is not exact. It gathers a number's digits in a 64-bit integer, rounds that to a float, and
 * multiplies or divides it once by a power of ten. So it reads about one 17-digit number in ten one step off.
 */

/** The largest power of ten that a float holds exactly. */
const MAX_EXACT_EXPONENT = 22;
/** Any number of this many digits fits the parser's integer. */
const MAX_DIGITS = 19;
/** From here on the parser would count an added `.0` among the digits, and could round them. */
const LONG_FLOAT = 1e14;

/** The shortest JSON number for a finite float. */
export function plainFloatJson(value: number): string {
  if (Object.is(value, -0)) return '-0.0';
  return Number.isInteger(value) && Math.abs(value) < LONG_FLOAT ? `${value}.0` : `${value}`;
}

/** A JSON number that both the engine and an exact parser read as this very float. Null if there is none. */
export function exactFloatJson(value: number): string | null {
  if (!Number.isFinite(value)) return null;
  const plain = plainFloatJson(value);
  if (Math.abs(value) < LONG_FLOAT && Number.isInteger(value * 1024) && plain.length < 16) return plain;
  const magnitude = Math.abs(value);
  if (readByEngine(plainFloatJson(magnitude)) === magnitude) return plain;
  for (let count = 16; count <= MAX_DIGITS; count++) {
    const { digits, exponent } = partsOf(magnitude.toExponential(count - 1));
    // Only the rounded digits matter to the engine, so these three stand for all that are near enough.
    const step = 2n ** BigInt(Math.max(0, digits.toString(2).length - 53));
    for (const candidate of [digits, digits - step / 2n, digits + step / 2n]) {
      const text = `${candidate}e${exponent}`;
      if (Number(text) === magnitude && readByEngine(text) === magnitude) return value < 0 ? `-${text}` : text;
    }
  }
  return null;
}

/** Undefined where the result would rest on more than one exact multiplication or division. */
function readByEngine(text: string): number | undefined {
  const { digits, exponent } = partsOf(text);
  if (digits >= 10n ** BigInt(MAX_DIGITS) || Math.abs(exponent) > MAX_EXACT_EXPONENT) return undefined;
  const scale = Number(`1e${Math.abs(exponent)}`);
  return exponent < 0 ? Number(digits) / scale : Number(digits) * scale;
}

function partsOf(text: string): { digits: bigint; exponent: number } {
  const [decimal = '', exponent = '0'] = text.split('e');
  const [whole = '', fraction = ''] = decimal.split('.');
  return { digits: BigInt(whole + fraction), exponent: Number(exponent) - fraction.length };
}

/** A finite float other than 0, as an odd integer times a power of two. */
export function binaryParts(value: number): { significand: number; exponent: number } {
  let [significand, exponent] = [value, 0];
  for (; !Number.isInteger(significand); exponent--) significand *= 2;
  for (; significand % 2 === 0; exponent++) significand /= 2;
  return { significand, exponent };
}
