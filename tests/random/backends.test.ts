import { expect, it } from 'vitest';
import { TestProject } from '../support/project.ts';
import { caseOfSeed, KINDS, seeds, withRestore } from './cases.ts';
import { GAME_FILES } from './game-types.ts';

/** The VM is built once, and then takes milliseconds for a seed. Native code takes rustc a second or so for each. */
const BACKENDS = { vm: { usual: 60, batch: 250 }, native: { usual: 5, batch: 30 } };

/** `PULSAR_BACKENDS=vm` leaves the other out. */
const chosen = (process.env.PULSAR_BACKENDS?.split(',') ?? Object.keys(BACKENDS)) as (keyof typeof BACKENDS)[];

const batches = chosen.flatMap((backend) => {
  const { usual, batch } = BACKENDS[backend];
  const groups = Map.groupBy(seeds(usual), (_, at) => Math.floor(at / batch)).values();
  return [...groups].map((group) => ({ backend, group, first: group[0], count: group.length }));
});

// One folder for all batches, so that the runtime is compiled once.
const project = new TestProject(GAME_FILES);

it.each(batches)('$backend does what the graph interpreter does: $count seeds from $first', async (batch) => {
  if (project.exists('assets')) project.remove('assets');
  for (const kind of KINDS) {
    for (const seed of batch.group) {
      const { name, classes, scenario } = caseOfSeed(kind, seed);
      for (const [className, text] of Object.entries(classes)) project.writeClass(className, text);
      project.write(`assets/blueprints/${name}.test.json`, JSON.stringify(withRestore(scenario)));
    }
  }
  for (const flags of [[], ['--no-optimize']]) {
    const { tests, diagnostics, exitCode } = await project.json(['test', '--backend', batch.backend, ...flags]);
    expect.soft(diagnostics.filter(({ severity }: { severity: string }) => severity === 'error')).toEqual([]);
    const failed = tests.filter(({ ok }: { ok: boolean }) => !ok);
    expect.soft(failed, `pulsar test ${flags}`).toEqual([]);
    expect.soft([tests.length, exitCode]).toEqual([batch.count * KINDS.length, 0]);
  }
});
