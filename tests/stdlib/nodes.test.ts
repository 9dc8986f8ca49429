import { readdirSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { GraphBuilder } from '../../src/nodes/builder/graph-builder.ts';
import { standardNodes } from '../../src/nodes/library/standard.ts';
import { TestProject, temporaryFolder } from '../support/project.ts';
import { hasShared } from '../support/shared.ts';
import type { Step } from './cases/case.ts';
import { extremes } from './cases/extremes.ts';
import * as geometry from './cases/geometry.ts';
import * as numbers from './cases/numbers.ts';
import * as outside from './cases/outside.ts';
import * as text from './cases/text.ts';
import { engineVectors } from './cases/vectors.ts';
import * as world from './cases/world.ts';
import { NodeBench } from './node-bench.ts';

const folder = temporaryFolder();
const [root, beside, programs] = [join(folder, 'game'), join(folder, 'outside'), join(folder, 'bin')];
const { server, origin } = await outside.startServer();

const ours: Record<string, readonly Step[]> = {
  ...numbers,
  ...text,
  ...geometry,
  ...world,
  files: outside.files(root),
  changesOverTheProject: outside.changes,
  changesInOwnFiles: outside.changes,
  fileRoot: outside.fileRoot(root, beside),
  waitingFiles: outside.waitingFiles,
  shell: outside.shell(root),
  system: outside.system,
  http: outside.http(origin),
};
const vectors = hasShared ? engineVectors() : undefined;
const scenarios = { ...ours, extremes, ...(vectors && { vectors: vectors.cases }) };
const scenarioFile = (name: string) => `assets/blueprints/${name}.test.json`;

const env = {
  ...outside.ENVIRONMENT,
  PATH: programs + delimiter + process.env.PATH,
  NO_PROXY: '127.0.0.1',
  // As in a game's debug build: quick to compile, and an overflow that a node forgot to wrap panics.
  CARGO_PROFILE_HEADLESS_OPT_LEVEL: '0',
  CARGO_PROFILE_RELEASE_OVERFLOW_CHECKS: 'true',
};

const project = new TestProject(outside.LEVELS, root);
let report: { tests: { file: string; backend: string; failures: string[] }[] };

beforeAll(async () => {
  outside.prepareFiles(root, beside);
  outside.preparePrograms(programs);
  project.write('pulsar.config.ts', "export default { capabilities: ['fs', 'process', 'net', 'env'] };\n");

  const bench = new NodeBench();
  for (const [name, steps] of Object.entries(scenarios)) project.write(scenarioFile(name), bench.scenario(steps));
  const inOwnFiles = scenarioFile('changesInOwnFiles');
  project.write(inOwnFiles, project.read(inOwnFiles).replace('{', `{"files": ${JSON.stringify(outside.LEVELS)}, `));
  project.writeClass('Bench', bench.graph.save(0));
  const sprout = new GraphBuilder('Sprout');
  sprout.node('begin_play').next(sprout.node('log_info', { message: 'up' }));
  sprout.node('on_end_play').next(sprout.node('log_info', { message: 'down' }));
  project.writeClass('Sprout', sprout.save());
  const gauge = new GraphBuilder('Gauge');
  gauge.node('begin_play').next(gauge.node('debug_memory_usage'));
  project.writeClass('Gauge', gauge.save());

  const result = await project.json(['test', '--backend', 'both'], env);
  expect(result.diagnostics).toEqual([]);
  report = result;
});

afterAll(() => void server.close().closeAllConnections());

/** A failure names a line of the scenario, which says which node it tests. */
function failuresOf(name: string, backend: string) {
  const lines = project.read(scenarioFile(name)).split('\n');
  const { failures } = report.tests.find((test) => test.file === scenarioFile(name) && test.backend === backend)!;
  return failures.map((failure) => `${failure} ${lines[Number(/line (\d+)/.exec(failure)?.[1]) - 1]?.slice(0, 200)}`);
}

describe.each(['vm', 'native'])('standard nodes, %s', (backend) => {
  it.each(Object.keys(ours))('%s', (name) => {
    expect(failuresOf(name, backend)).toEqual([]);
  });

  it.skipIf(!hasShared)("give the results recorded from the engine's", () => {
    expect(failuresOf('vectors', backend)).toEqual([]);
    expect(vectors!.tooWide.filter(({ node }) => !/mixed_vec|make_literal_u64/.test(node))).toEqual([]);
  });

  it('may refuse extreme values, but never panic', () => {
    const failures = failuresOf('extremes', backend);
    expect(failures.filter((text) => !text.includes('expected 0 run-time errors') || text.includes('panic'))).toEqual(
      [],
    );
  });

  it('log the memory in use', async () => {
    const { stdout, stderr } = await project.run(['run', 'Gauge', '--frames', '1', '--backend', backend], env);
    expect(stdout + stderr).toMatch(/\[MEMORY\] Resident: [1-9]\d+ KiB/);
  });
});

it('leaves what is outside the file root as it was', () => {
  expect(readdirSync(beside)).toEqual(['kept.txt']);
  expect(readFileSync(join(beside, 'kept.txt'), 'utf8')).toBe('kept');
});

it("leaves the project's files as they were", () => {
  expect(Object.fromEntries(project.list('levels/**').map((file) => [file, project.read(file)]))).toEqual(
    outside.LEVELS,
  );
  expect(project.read('data/lines.txt')).toBe('one\r\n\ntwo\n');
});

it('has a case for every callable node', () => {
  const called = new Set(Object.values(ours).flatMap((steps) => steps.map((step) => step.node)));
  const missing = [...standardNodes.nodeNames()].filter((name) => {
    const { intrinsic, unavailable } = standardNodes.node(name)!;
    return !intrinsic && !unavailable && !called.has(name);
  });
  expect(missing).toEqual([]);
});
