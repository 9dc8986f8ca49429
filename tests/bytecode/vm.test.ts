import { cpSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { beforeAll, describe, expect, test } from 'vitest';
import { loadConfig } from '../../src/config/config.ts';
import { emitBytecode } from '../../src/emit/bytecode/emit.ts';
import { GraphBuilder } from '../../src/nodes/builder/graph-builder.ts';
import type { NodeMetadataProvider } from '../../src/nodes/library/metadata.ts';
import { openProject } from '../../src/project/project.ts';
import { bytecodeFile, TestProject } from '../support/project.ts';
import { programOf } from './compile.ts';
import { EXTENDED_CASES, hostCalls, type VmCase } from './extended-classes.ts';
import { mutate, seededRandom } from './mutate.ts';
import { add, FRAMES, portableCases } from './portable-classes.ts';
import { BROKEN_FILES, soundFile } from './verifier-rules.ts';

const SEEDS = Number(process.env.PULSAR_SEEDS ?? 2000);
const SEEDS_PER_PROCESS = 1000;

const project = new TestProject({ 'pulsar.config.ts': "export default { nodes: ['nodes'] };" });
let nodes: NodeMetadataProvider;

// A debug build, so that an overflow in the VM is a panic.
beforeAll(async () => {
  cpSync(fileURLToPath(new URL('probe', import.meta.url)), project.root, { recursive: true });
  project.writeClass('HostCalls', hostCalls(false).graph.save());
  expect(await project.json(['build', '--release', '--no-cargo'])).toMatchObject({ ok: true, diagnostics: [] });
  const { stderr } = await execa('cargo', ['build', '--target-dir', 'target'], { cwd: project.root });
  expect(stderr).not.toContain('warning');
  ({ nodes } = await openProject(await loadConfig({ root: project.root })));
});

async function probe(commands: object[]) {
  const input = commands.map((command) => `${JSON.stringify(command)}\n`).join('');
  const { stdout } = await execa(project.path('target/debug/probe'), { input, cwd: project.root });
  return stdout.split('\n').map((line) => JSON.parse(line));
}

const emit = (graph: GraphBuilder, options = {}) => emitBytecode(programOf(graph, options, nodes));
const play = (text: string, frames = FRAMES, budget = 100) => ({ play: text, frames, budget });

const CASES: Record<string, (nodes: NodeMetadataProvider) => VmCase> = {
  ...Object.fromEntries(portableCases().map((each) => [each.graph.name, () => each])),
  ...EXTENDED_CASES,
};

test.each(Object.entries(CASES))('the VM runs %s', async (name, make) => {
  const { graph, variables, errors = [], budget } = make(nodes);
  // Without the optimiser, a push clones its list.
  const variants = name === 'longList' ? [{}] : [{}, { optimize: false }, { trace: true }];
  const answers = await probe(variants.map((options) => play(emit(graph, options), FRAMES, budget)));
  expect(answers).toMatchObject(variants.map(() => ({ variables, errors })));
});

describe('the verifier', () => {
  test('accepts the file that its other tests break', async () => {
    expect(await probe([play(JSON.stringify(soundFile()))])).toMatchObject([{ variables: { n: '3' }, errors: [] }]);
  });

  test.each(Object.entries(BROKEN_FILES))('refuses a file where %s', async (_, [damage, message]) => {
    const file = soundFile();
    const text = damage(file);
    const [answer] = await probe([play(typeof text === 'string' ? text : JSON.stringify(file))]);
    expect(answer.refused).toContain(message);
  });
});

/** The instructions that decide whether a program ends. A portable class also keeps return addresses in slots. */
function controlFlow(text: string) {
  const compact = text.replaceAll('\n', '');
  const flow = /\{"(Jump|Label|Gosub)":[^}]*\}|\{"(JumpIf|Wait|Dispatch|Callback)":[^}]*\}|"(Return|EndOutput)"/g;
  return compact.includes('RequireVm') ? compact.match(flow)?.join() : undefined;
}

test('no damaged file makes the loader, or the code that it accepts, panic or hang', async () => {
  const originals = Object.values(CASES).flatMap((make) => [
    emit(make(nodes).graph),
    emit(make(nodes).graph, { trace: true }),
  ]);
  const outcomes = { refused: 0, played: 0 };
  for (let first = 0; first < SEEDS; first += SEEDS_PER_PROCESS) {
    const commands = Array.from({ length: Math.min(SEEDS - first, SEEDS_PER_PROCESS) }, (_, index) => {
      const original = originals[(first + index) % originals.length]!;
      const damaged = mutate(original, seededRandom(first + index));
      // A changed jump can make a loop that is sound, but endless.
      const ends = controlFlow(original) !== undefined && controlFlow(damaged) === controlFlow(original);
      return play(damaged, ends ? FRAMES : 0, 20);
    });
    const answers = await probe(commands);
    expect(answers).toHaveLength(commands.length);
    outcomes.refused += answers.filter((answer) => answer.refused).length;
    outcomes.played += answers.filter((answer) => answer.variables).length;
  }
  expect(outcomes.refused).toBeGreaterThan(SEEDS / 4);
  expect(outcomes.played).toBeGreaterThan(SEEDS / 20);
});

test('the loader follows builds, and keeps the old code when a file is broken', async () => {
  const counter = (name: string, step: number, type = 'i64') => {
    const g = new GraphBuilder(name).variable('n', 'i64', 0).variable('late', type, 5);
    g.node('on_tick').next(add(g, 'n', step));
    g.node('begin_play').next(g.node('native::wait::frames', { count: 4 }), g.set('late', 99));
    return emit(g);
  };
  // So many folders that one poll finds a class only if a build has listed it.
  const others = Object.fromEntries(Array.from({ length: 1500 }, (_, n) => [`src/classes/empty${n}/notes.txt`, '']));
  const file = bytecodeFile('A');
  const newFile = 'assets/blueprints/A.class/new/B/events/.build/bytecode.json';
  const built = (number: number, listed = file) => ({ '.pulsar-cache/built': `sum!${listed}${'\n'.repeat(number)}` });
  const answers = await probe([
    { write: { [file]: counter('A', 1), ...others }, polls: 1 },
    { write: { [file]: counter('A', 10, 'f64'), ...built(1) }, polls: 1 },
    { write: { [file]: counter('A', 100).slice(0, 99), ...built(2) }, polls: 1 },
    { write: built(3), polls: 1 },
    { write: { [newFile]: counter('B', 1), ...built(4, newFile) }, polls: 1 },
    { write: { [file]: counter('A', 1000, 'f64') }, polls: 100 },
    { write: { [file]: counter('A', 2, 'f64'), ...built(5, newFile) }, polls: 6 },
  ]);
  expect(answers).toMatchObject([
    { loaded: ['A'], faults: [], state: { variables: { n: '1' } } },
    { loaded: ['A'], faults: [], state: { variables: { n: '11' } } },
    { loaded: [], faults: [expect.stringMatching(/A\.class.*bytecode\.json: the file is not JSON/)] },
    { loaded: [], faults: [], state: { variables: { n: '31' } } },
    { loaded: ['B'], faults: [] },
    { loaded: ['A'], faults: [], state: { variables: { n: '1041', late: '99' } } },
    { loaded: ['A'], faults: [], state: { variables: { n: '1043' } } },
  ]);
});
