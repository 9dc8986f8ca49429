import type { TouchTest } from '../cache/stamp-sheet.ts';
import type { Sink } from '../cache/writer.ts';
import { unsettledBuild } from '../diagnostics/catalogue/project.ts';
import { diagnose } from '../diagnostics/diagnostic.ts';
import type { Stopwatch } from '../platform/stopwatch.ts';
import { type Entry, usesDefinitions } from '../project/entry.ts';
import { type Inventory, takeInventory } from '../project/inventory.ts';
import { arrange } from './arrange.ts';
import { compile } from './compile.ts';
import type { JobResult } from './jobs/job.ts';
import { Spool } from './jobs/spool.ts';
import { link } from './link.ts';
import { type Written, write } from './outputs/write.ts';
import { type Draft, type Look, plan } from './plan.ts';
import type { Setup } from './setup.ts';

/** Five rounds settle any project. More are needed only while its files keep changing. */
const MAX_ROUNDS = 8;

/** What earlier builds have left. None of it is believed without a look at the files. */
export interface Memory {
  readonly inventory: Inventory | undefined;
  readonly entries: readonly Entry[];
  /** Jobs that this build has run already. */
  readonly results?: ReadonlyMap<string, JobResult>;
}

/** One build, from the scan to the last file written. It does not run cargo. */
export async function runPipeline(
  setup: Setup,
  memory: Memory,
  look: Look & { readonly isTouched: TouchTest },
  sink: Sink,
  clock: Stopwatch,
): Promise<Written> {
  const inventory = await takeInventory(
    setup.layout,
    memory.inventory,
    usesDefinitions(memory.entries),
    look.isTouched,
  );
  let draft: Draft = { ...(await arrange(setup, inventory, memory.entries)), results: memory.results ?? new Map() };
  clock.lap('scan');

  // Compiling a class can change what other classes depend on, so planning repeats until no job is left.
  using spool = new Spool();
  let next = plan(setup, draft, look);
  for (let round = 0; next.jobs.length > 0 && round < MAX_ROUNDS; round++) {
    clock.lap('plan');
    draft = await compile(setup, draft, next, spool);
    clock.lap('compile');
    next = plan(setup, draft, { ...look, isTouched: null, force: false });
  }
  clock.lap('plan');
  const unsettled = next.jobs.map(({ source: { file, name } }) =>
    diagnose(unsettledBuild, { file, class: name }, name),
  );

  const linked = await link(setup, draft, next.dissents);
  clock.lap('link');

  const written = await write(setup, linked, sink);
  clock.lap('write');
  // A watcher keeps what this gives, and has no more use for the files' text.
  const results = new Map(written.results.entries().map(([file, result]) => [file, { ...result, texts: {} }]));
  return { ...written, results, faults: [...written.faults, ...unsettled] };
}
