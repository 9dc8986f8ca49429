import { expect, it } from 'vitest';
import { TestProject } from '../support/project.ts';
import { caseOfSeed, seeds } from './cases.ts';

/** Each batch is one project, so that cargo runs once for many classes. */
const BATCH_SIZE = 100;

/** Each once showed a fault. 559: an output that is read on a later run of the merged chain that sets it. */
const KEPT_SEEDS = [559];

const all = [...new Set([...seeds(16), ...KEPT_SEEDS])];
const batches = Array.from({ length: Math.ceil(all.length / BATCH_SIZE) }, (_, at) =>
  all.slice(at * BATCH_SIZE, (at + 1) * BATCH_SIZE),
);

// One folder for all batches, so that the runtime is compiled once.
const project = new TestProject();

it.each(batches.map((batch) => ({ batch, first: batch[0], count: batch.length })))(
  'the VM and native Rust do what the graph interpreter does: $count seeds from $first',
  async ({ batch }) => {
    if (project.exists('assets')) project.remove('assets');
    for (const { name, text, scenario } of batch.map(caseOfSeed)) {
      project.writeClass(name, text);
      project.write(`assets/blueprints/${name}.class/${name}.test.json`, scenario);
    }
    for (const flags of [[], ['--no-optimize']]) {
      const { tests, diagnostics, exitCode } = await project.json(['test', '--backend', 'both', ...flags]);
      expect.soft(diagnostics.filter(({ severity }: { severity: string }) => severity === 'error')).toEqual([]);
      expect
        .soft(
          tests.filter(({ ok }: { ok: boolean }) => !ok),
          `pulsar test ${flags}`,
        )
        .toEqual([]);
      expect.soft([tests.length, exitCode]).toEqual([batch.length * 2, 0]);
    }
  },
);
