import { setTimeout as sleep } from 'node:timers/promises';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { build } from '../../src/build/build.ts';
import type { TargetName } from '../../src/config/types.ts';
import { TestProject } from '../support/project.ts';
import {
  announcer,
  broken,
  caller,
  greeter,
  implementer,
  library,
  resaved,
  sloppy,
  snapshotOf,
  trait,
} from './classes.ts';

/*
 * Random histories of a project. After each step the diagnostics must be a clean build's, and so must the outputs
 * whenever there is no error. MODEL_RUNS and MODEL_SEED run more, or others.
 */

const RUNS = Number(process.env.MODEL_RUNS ?? 3);
const SEED = Number(process.env.MODEL_SEED ?? 1);
const TARGETS = ['bytecode', 'rust'] as const;
const LIBRARY = 'libraries/steps.json';
const TRAIT = 'types/Openable.trait.json';

const classFiles = fc.constantFrom(
  ...[
    'A.class/graph_save.json',
    'B.class/graph_save.json',
    'sub/C.class/graph_save.json',
    'Lone.json',
    'sub/My Door.json',
    'my_door.class/graph_save.json',
  ].map((file) => `assets/blueprints/${file}`),
  'src/classes/D/graph_save.json',
);
const word = fc.constantFrom('one', 'two', 'three');
const soundGraphs = fc.oneof(
  word.map(greeter),
  fc.record({ type: fc.constantFrom('i64', 'f64'), message: word, hears: fc.subarray(['Hub']) }).map(announcer),
  fc.constantFrom(caller('macro:outer'), caller('macro:other'), implementer('openable'), sloppy()),
);
const faultyGraphs = fc.constantFrom(
  broken(),
  '{"main_graph":',
  '{"gold":5}',
  announcer({ hears: ['A'] }),
  caller('macro:outr'),
);
const write = (file: fc.Arbitrary<string>, text: fc.Arbitrary<string>) =>
  fc.record({ kind: fc.constant('write' as const), file, text });
const pick = <Kind extends string>(kind: Kind) =>
  fc.record({ kind: fc.constant(kind), at: fc.nat(999), file: classFiles });

const steps = fc.oneof(
  { weight: 5, arbitrary: write(classFiles, soundGraphs) },
  write(classFiles, faultyGraphs),
  write(
    fc.constant(LIBRARY),
    fc.record({ outer: fc.constantFrom('@inner', 'own'), inner: word, other: word }).map(library),
  ),
  write(
    fc.constant('assets/blueprints/Hub.class/graph_save.json'),
    fc.record({ type: fc.constantFrom('i64', 'f64'), message: word }).map(announcer),
  ),
  write(
    fc.constant(TRAIT),
    fc.constantFrom([], ['open']).map((methods) => JSON.stringify(trait('openable', methods))),
  ),
  ...(['delete', 'rename', 'resave', 'damage output', 'damage cache', 'kill'] as const).map(pick),
);
type Step = typeof steps extends fc.Arbitrary<infer Value> ? Value : never;

class History {
  readonly sources: Record<string, string> = {
    [LIBRARY]: library({ outer: '@inner', inner: 'one', other: 'one' }),
    [TRAIT]: JSON.stringify(trait('openable', ['open'])),
    'assets/blueprints/Hub.class/graph_save.json': announcer(),
    'assets/blueprints/A.class/graph_save.json': announcer({ hears: ['Hub'] }),
    'assets/blueprints/B.class/graph_save.json': caller('macro:outer'),
    'assets/blueprints/Lone.json': implementer('openable'),
  };
  readonly project = new TestProject(this.sources);
  readonly flags: string[];

  private readonly targets: readonly TargetName[];

  constructor(targets: readonly TargetName[] = TARGETS) {
    this.targets = targets;
    this.flags = targets.flatMap((target) => ['--target', target]);
  }

  write(file: string, text: string) {
    this.sources[file] = text;
    this.project.write(file, text);
  }

  async apply(step: Step) {
    const { project, sources } = this;
    if (step.kind === 'write') return this.write(step.file, step.text);
    const choose = (files: string[]) => files[step.at % files.length];
    const victim = choose(Object.keys(sources).filter((file) => /blueprints\/(?!Hub)|classes/.test(file)));
    if (step.kind === 'damage output') {
      const output = choose(project.list().filter((file) => /bytecode\.json$|\/classes\/.*\.rs$/.test(file)));
      if (output) step.at % 2 ? project.remove(output) : project.write(output, `${project.read(output)} `);
    } else if (step.kind === 'damage cache') {
      project.write('.pulsar-cache/manifest', 'damaged');
      if (step.at % 2) project.remove('.pulsar-cache/manifest');
    } else if (step.kind === 'kill') {
      this.write(step.file, greeter(`killed ${step.at}`));
      const doomed = project.start(['build', '--force', ...this.flags]);
      await sleep(40 + step.at / 6);
      await doomed.stop('SIGKILL');
    } else if (victim && step.kind === 'resave') {
      if (sources[victim]!.includes('position')) this.write(victim, resaved(sources[victim]!, step.at));
    } else if (victim && victim !== step.file) {
      if (step.kind === 'delete') project.remove(victim);
      else project.rename(victim, step.file);
      if (step.kind === 'rename') sources[step.file] = sources[victim]!;
      delete sources[victim];
    }
  }

  async cleanBuild() {
    const clean = new TestProject(this.sources);
    const { ok, diagnostics } = await build({ root: clean.root, targets: this.targets });
    return { diagnostics: JSON.parse(JSON.stringify(diagnostics)), files: ok ? snapshotOf(clean) : undefined };
  }

  /** A last step that leaves no error, so that every history ends with its outputs compared. */
  mend() {
    for (const file of Object.keys(this.sources)) if (/blueprints|classes/.test(file)) this.write(file, announcer());
  }
}

const histories = fc.array(steps, { minLength: 12, maxLength: 12 });
const settings = { numRuns: RUNS, seed: SEED, endOnFailure: true };

test('incremental builds equal clean ones', async () => {
  const property = fc.asyncProperty(histories, async (list) => {
    const history = new History();
    for (const step of [undefined, ...list, 'mend' as const]) {
      if (step === 'mend') history.mend();
      else if (step) await history.apply(step);
      const result = await build({ root: history.project.root, targets: TARGETS });
      const clean = await history.cleanBuild();
      expect(result.diagnostics).toEqual(clean.diagnostics);
      if (clean.files) expect(snapshotOf(history.project)).toEqual(clean.files);
    }
  });
  await fc.assert(property, settings);
});

test('so do those that may take the shortcut, with checks between them', async () => {
  const property = fc.asyncProperty(histories, async (list) => {
    const history = new History(['bytecode']);
    const { root } = history.project;
    for (const [index, step] of [...list, 'mend' as const].entries()) {
      // The shortcut needs stamps that are old enough to trust.
      await sleep(45);
      await build({ root });
      await build({ root });
      if (step === 'mend') history.mend();
      else await history.apply(step);
      const clean = await history.cleanBuild();
      if (index % 2) expect((await build({ root, mode: 'check' })).diagnostics).toEqual(clean.diagnostics);
      expect((await build({ root })).diagnostics).toEqual(clean.diagnostics);
      if (clean.files) expect(snapshotOf(history.project)).toEqual(clean.files);
    }
  });
  await fc.assert(property, { ...settings, seed: SEED + 1 });
});

test("a watcher's builds equal clean ones", async () => {
  const property = fc.asyncProperty(histories, async (list) => {
    const history = new History();
    const watcher = history.project.start(['build', '--watch', '--format', 'json', ...history.flags]);
    let last: { diagnostics: unknown } | undefined;
    const reading = (async () => {
      for (;;) last = JSON.parse(await watcher.nextLine());
    })().catch(() => {});
    try {
      for (const step of [...list, 'mend' as const]) {
        if (step === 'mend') history.mend();
        else await history.apply(step);
        // Outputs are not watched, so damage to them is mended after the next save.
        if (step !== 'mend' && /damage|kill/.test(step.kind)) history.write(LIBRARY, history.sources[LIBRARY]!);
        const clean = await history.cleanBuild();
        const seen = () => ({ diagnostics: last?.diagnostics, files: clean.files && snapshotOf(history.project) });
        await expect.poll(seen, { timeout: 30_000, interval: 20 }).toEqual(clean);
      }
    } finally {
      await watcher.stop();
      await reading;
    }
  });
  await fc.assert(property, { ...settings, numRuns: Math.ceil(RUNS / 2) });
});
