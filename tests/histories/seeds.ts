/** The seeds of a test. `PULSAR_SEEDS=2000` runs that many, from `PULSAR_FIRST_SEED` or 1. */
export function seeds(usual: number) {
  const first = Number(process.env.PULSAR_FIRST_SEED ?? 1);
  return Array.from({ length: Number(process.env.PULSAR_SEEDS ?? usual) }, (_, index) => first + index);
}
