import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import { UsageError } from '../../platform/errors.ts';
import { COVERAGE_FILE } from '../../run/testing/coverage-files.ts';
import type { CoverageView } from '../model.ts';
import type { ProjectView } from './project-view.ts';

const text = v.string();
const NODE = v.object({ graph: text, node: text, ran: v.boolean(), branches: v.array(v.tuple([text, v.boolean()])) });
const COVERAGE = v.array(v.object({ name: text, revision: text, nodes: v.array(NODE) }));

export function coverageFileOf({ project }: ProjectView): string {
  return join(project.config.root, COVERAGE_FILE);
}

/** What the last `pulsar test --coverage` missed, in the classes that have not changed since. */
export function readCoverage(view: ProjectView): CoverageView {
  let classes: v.InferOutput<typeof COVERAGE>;
  try {
    classes = v.parse(COVERAGE, JSON.parse(readFileSync(coverageFileOf(view), 'utf8')));
  } catch {
    throw new UsageError('There is no coverage to show. Run `pulsar test --coverage` first.');
  }
  const revisions = new Map(
    view.revisionsOf(new Set(classes.map(({ name }) => name))).map((it) => [it.class, it.revision]),
  );
  const { current = [], outdated = [] } = Object.groupBy(classes, ({ name, revision }) =>
    revisions.get(name) === revision ? 'current' : 'outdated',
  );
  const nodes = current.flatMap(({ name, nodes: own }) => own.map((node) => ({ ...node, class: name })));
  const gaps = nodes.flatMap(({ ran, branches, ...place }) => {
    const untaken = branches.filter(([, taken]) => !taken).map(([pin]) => pin);
    return ran && untaken.length === 0
      ? []
      : { ...place, ran, text: ran ? `never took ${untaken.join(', ')}` : 'never ran' };
  });
  return {
    ran: nodes.filter(({ ran }) => ran).length,
    total: nodes.length,
    gaps,
    outdated: outdated.map(({ name }) => name),
  };
}
