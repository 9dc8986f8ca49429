const LARGEST_F32 = 3.4028234663852886e38;

/** The fewest digits that give this `f32`. WGSL refuses a literal above the largest, even one that rounds to it. */
export function floatLiteral(value: number): string {
  const exact = Math.fround(value);
  if (Object.is(exact, -0)) return '-0.0';
  let short = exact;
  for (let digits = 9; digits > 0; digits--) {
    const rounded = Number(exact.toPrecision(digits));
    if (Math.fround(rounded) === exact && Math.abs(rounded) <= LARGEST_F32) short = rounded;
  }
  const text = String(short);
  return /[.e]/.test(text) ? text : `${text}.0`;
}

/** A user's text for a comment, quoted and in ASCII, since WGSL ends a comment at any of seven line breaks. */
export function quoted(text: string): string {
  return JSON.stringify(text).replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}
