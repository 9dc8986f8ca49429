import { GraphBuilder } from '../../src/nodes/builder/graph-builder.ts';
import type { Trace, TraceStep } from '../../src/run/trace-format.ts';
import { classFile, TestProject } from '../support/project.ts';

/** Text that would do harm if it were taken for markup or sent raw to a terminal. */
export const AWKWARD = '</script><!--<img src=x onerror="window.ran=1">&\u001b[2J\u0000\ud800]]>';

/** On begin play it doubles `count` through a macro, stores it, and prints. */
export function counter(message = 'counted') {
  const g = new GraphBuilder('Counter').variable('count', 'i64', 21);
  const twice = g.macro('twice', { inputs: { x: 'i64' }, outputs: { y: 'i64' } });
  const product = twice.node('multiply', { a: twice.entry.out('x'), b: 2 }).named('product');
  twice.exit.with({ y: product });
  const doubled = g.call(twice, { x: g.get('count').named('read') }).named('call');
  const say = g.node('println', { message }).named('say');
  g.node('begin_play').named('start').next(g.set('count', doubled).named('store'), say);
  g.comment('Counts once', say);
  return g;
}

export function mistyped() {
  const g = new GraphBuilder('Mistyped');
  g.node('begin_play').next(g.node('for_loop', { count: g.node('not', { value: true }) }).named('loop'));
  return g;
}

export function awkward() {
  const g = new GraphBuilder('Awkward', { description: AWKWARD }).variable(AWKWARD, 'String', 'x');
  const say = g.node('println', { message: AWKWARD }).named(`say${AWKWARD}`);
  g.node('begin_play').next(say, g.custom(AWKWARD, { inputs: { exec: 'exec', [AWKWARD]: 'i64' } }));
  g.comment(AWKWARD, say);
  return g;
}

/** What a run of two counters records. The second starts from 5. */
export function counterTrace(): Trace {
  const node = (id: string, nodeType: string) => ({ class: 'Counter', graph: 'main', node: id, nodeType, calls: [] });
  const run = (instance: number, count: number): TraceStep[] => {
    const at = { frame: instance + 1, instance };
    return [
      { kind: 'variables', ...at, values: { count } },
      { kind: 'enter', ...at, node: 0, values: {} },
      { kind: 'enter', ...at, node: 1, values: {} },
      { kind: 'exit', ...at, node: 1, values: { value: count } },
      { kind: 'enter', ...at, node: 2, values: { a: count, b: 2 } },
      { kind: 'exit', ...at, node: 2, values: { result: count * 2 } },
      { kind: 'enter', ...at, node: 3, values: { value: count * 2 } },
      { kind: 'variables', ...at, values: { count: count * 2 } },
      { kind: 'exit', ...at, node: 3, values: { value: count * 2 } },
      { kind: 'enter', ...at, node: 4, values: { message: 'counted' } },
      { kind: 'print', frame: at.frame, text: 'counted' },
    ];
  };
  return {
    format: 'pulsar-trace',
    version: 1,
    title: 'Counter',
    instances: ['first', 'second'].map((name) => ({ name, class: 'Counter' })),
    nodes: [
      node('start', 'begin_play'),
      node('read', 'get_count'),
      { ...node('product', 'multiply'), graph: 'twice', calls: [{ graph: 'main', node: 'call' }] },
      node('store', 'set_count'),
      node('say', 'println'),
    ],
    steps: [...run(0, 21), ...run(1, 5)],
    truncated: false,
  };
}

/** Starts `pulsar graph` on a free port. The caller must `stop` it. */
export async function serve(project: TestProject, ...args: string[]) {
  const server = project.start(['graph', '--format', 'json', ...args]);
  return { stop: server.stop, url: JSON.parse(await server.nextLine()).url as string };
}

/** Houses in a ring. Each counts the rings of the next one's bell, rings its own, and calls a library's macro. */
export function village(size: number, loop: { count: number | string } = { count: 1 }) {
  const library = new GraphBuilder('Shared');
  const noop = library.macro('noop', { inputs: { exec: 'exec' } });
  noop.entry.next(noop.node('for_loop', loop));
  const project = new TestProject({ 'libraries/Shared.json': library.saveLibrary() });
  for (let at = 0; at < size; at++) {
    const g = new GraphBuilder(`House${at}`).variable('visits', 'i64').declareEvent('rang');
    const count = g.set('visits', g.node('add', { a: g.get('visits').named('read'), b: 1 })).named('count');
    const say = g.node('println', { message: 'heard' }).named('say');
    const ring = g.publish('broadcast', `House${at}.rang`).named('ring');
    g.listen(`House${(at + 1) % size}.rang`, {})
      .named('hear')
      .next(count, say, ring, g.call(noop).named('call'));
    project.write(classFile(g.name), g.save(0));
  }
  return project;
}
