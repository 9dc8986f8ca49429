import { describe, expect, it } from 'vitest';
import { parseType } from '../../src/graph/type-parser.ts';
import type { Type } from '../../src/graph/types.ts';
import { GraphBuilder } from '../../src/nodes/builder/graph-builder.ts';
import type { NodeMetadata } from '../../src/nodes/library/metadata.ts';
import { standardNodes } from '../../src/nodes/library/standard.ts';
import { hasShared } from '../support/shared.ts';
import { loadModules } from './checker/link.ts';
import { CATALOG, native } from './checker/natives.ts';
import { CAPABILITIES, emit as emitWithAll, load } from './compile.ts';

/** These classes feed nodes from variables of types that the editor lacks. Its warnings about those are beside the point. */
function emit(...args: Parameters<typeof emitWithAll>) {
  const { text, diagnostics } = emitWithAll(...args);
  return { text, diagnostics: diagnostics.filter(({ code, node }) => code !== 'W0504' || node !== undefined) };
}

const callable = [...standardNodes.nodeNames()]
  .map((name) => standardNodes.node(name)!)
  .filter(({ kind, intrinsic, unavailable }) => kind !== 'event' && !intrinsic && unavailable === null);

/** A class that calls the node on variables and keeps its result, so that nothing is folded or dropped. */
function classCalling(metadata: NodeMetadata, element = 'i64') {
  const nodes = providerOf(metadata);
  const g = new GraphBuilder('Caller', { nodes });
  const spell = (type: Type) => type.runtime.text.replace(/\bT\b/g, element).replace(/\b[KV]\b/g, 'String');
  const node = g.node(metadata.name).named('it');
  for (const { name, type } of metadata.params)
    node.with({ [name]: g.variable(`in_${name}`, spell(type)).get(`in_${name}`) });
  const chain = metadata.kind === 'pure' ? [] : [node];
  if (metadata.returns.kind !== 'unit') chain.push(g.variable('out', spell(metadata.returns)).set('out', node));
  g.node('begin_play').next(...chain);
  return { text: g.save(0), nodes };
}

const providerOf = (metadata: NodeMetadata) => ({
  node: (name: string) => (name === metadata.name ? metadata : standardNodes.node(name)),
  dataType: (name: string) =>
    name === 'Loot'
      ? {
          name,
          kind: 'struct' as const,
          rustPath: name,
          variants: [{ name, shape: 'unit' as const, fields: [] }],
          defaultVariant: 0,
        }
      : undefined,
  nodeNames: () => standardNodes.nodeNames(),
});

function problemOf(metadata: NodeMetadata, element?: string) {
  const { text, diagnostics } = emit('Caller', classCalling(metadata, element).text);
  try {
    loadModules({ Caller: text ?? '' }, { capabilities: CAPABILITIES });
    return [];
  } catch (error) {
    return `${metadata.name}: ${diagnostics[0]?.message ?? error}`;
  }
}

describe('imports', () => {
  it("match the engine's own natives", () => {
    const natives = callable.filter(({ name }) => name.startsWith('native::'));
    expect(natives.length).toBeGreaterThan(140);
    expect(natives.flatMap((node) => problemOf(node))).toEqual([expect.stringMatching(/mark.*can be profiled/)]);
  });

  it.skipIf(!hasShared)("match the engine's list of standard nodes", () => {
    const listed = callable.filter(({ name }) => CATALOG.some((node) => node.name === name));
    expect(listed.length).toBeGreaterThan(350);
    expect(listed.flatMap((node) => problemOf(node))).toEqual([]);
  });

  it.skipIf(!hasShared)('warn of every placeholder', () => {
    const stubs = callable.filter(({ name }) => CATALOG.some((node) => node.name === name && node.upstream_stub));
    expect(stubs.length).toBeGreaterThan(25);
    const warns = (node: NodeMetadata) => emit('Caller', classCalling(node).text).diagnostics[0]?.code === 'W0501';
    expect(stubs.filter((node) => !warns(node)).map(({ name }) => name)).toEqual([]);
  });

  it.each([
    ['String', 'string'],
    ['Vec<i64>', 'list<int>'],
    ['HashMap<String, f64>', 'map<string, float>'],
    ['Option<String>', '(bool, string)'],
    ['Transform', 'Transform&'],
    ['Vec3', 'Vec3'],
  ])('tag a generic node on %s with %s', (element, tag) => {
    const { imports } = load('Caller', classCalling(standardNodes.node('array_get')!, element).text);
    expect(imports.map(({ name }) => name)).toEqual([`std::array_get@${tag}`]);
  });
});

describe('diagnostics', () => {
  const codesOf = ({ diagnostics }: ReturnType<typeof emit>) => diagnostics.map(({ code, node }) => [code, node]);

  function gameNode(params: string[], returns: string, more: Partial<NodeMetadata> = {}) {
    const type = (text: string) => parseType(text, { generics: ['T'] }) as Type;
    const metadata: NodeMetadata = {
      ...standardNodes.node('println')!,
      name: 'brew',
      provider: 'game',
      effects: 'unknown',
      params: params.map((text, at) => ({ name: `p${at}`, type: type(text) })),
      returns: type(returns),
      ...more,
    };
    const { text, nodes } = classCalling(metadata);
    return emit('Caller', text, { nodes });
  }

  it("warns that a game's node must be compiled in, and imports it by the engine's rules", () => {
    const emitted = gameNode(['&str', '&[u8]', 'HashSet<i32>', 'Option<f32>'], 'Result<(), String>');
    expect(codesOf(emitted)).toEqual([['W0502', 'it']]);
    const brew = native(['String', 'Vec<i64>', 'Vec<i64>', '(bool, f64)'], '(bool, (), String)');
    expect(loadModules({ Caller: emitted.text! }, { natives: { 'std::brew': brew } }).Caller.imports).toHaveLength(1);
  });

  it.each<[string, string[], string, Partial<NodeMetadata>?]>([
    ['more than 6 inputs', Array(7).fill('i64'), '()'],
    ['needs a `Entity`', ['Vec<Entity>'], '()'],
    ['needs a `Vec3`', [], 'Vec3'],
    ['needs a `Result<i64, i64>`', [], 'Result<i64, i64>'],
    ['needs a `Result<i64, String>`', ['Result<i64, String>'], '()'],
    ['it is generic', ['Vec<T>'], '()', { generics: [{ name: 'T', bounds: [] }] }],
    ['in a loop', [], '()', { kind: 'control_flow', template: 'callback', execOutputs: ['Each'] }],
  ])('refuses a node that the engine does not bind: %s', (reason, params, returns, more) => {
    const { text, diagnostics } = gameNode(params, returns, more);
    expect(text).toBeNull();
    expect(diagnostics).toMatchObject([{ code: 'E0501', node: 'it', message: expect.stringContaining(reason) }]);
  });

  it('refuses a map whose keys the engine cannot have', () => {
    const emitted = emit('Bag', new GraphBuilder().variable('held', 'Vec<HashMap<Entity, i64>>').save());
    const message = expect.stringMatching(/Entity.*`held`/);
    expect(emitted).toMatchObject({ text: null, diagnostics: [{ code: 'E0502', message }] });
  });

  it('warns on each use of a placeholder, with the macro calls that lead to it', () => {
    const g = new GraphBuilder();
    const m = g.macro('stamp', { inputs: { exec: 'exec' } });
    m.entry.next(m.node('println', { message: m.node('format_iso').named('iso') }));
    g.node('begin_play').next(g.call(m).named('first'));
    g.node('on_tick').next(g.call(m).named('second'));
    const { text, diagnostics } = emit('Clock', g.save());
    expect(text).toContain('std::format_iso');
    expect(diagnostics).toMatchObject(
      ['first', 'second'].map((node) => ({
        code: 'W0501',
        graph: 'stamp',
        node: 'iso',
        calls: [{ graph: 'main', node }],
      })),
    );
  });

  it('lets an event with a list be dispatched, but not published', () => {
    const g = new GraphBuilder('Shop');
    g.event('stock', { items: 'Vec<i64>' }).named('handler');
    const last = g.node('begin_play').next(g.dispatch('stock'));
    expect(codesOf(emit('Shop', g.save()))).toEqual([['W0503', 'handler']]);
    expect(load('Shop', g.save())).toMatchObject({ events: [], subscriptions: [] });
    last.next(g.publish('broadcast', 'Shop.stock').named('tell'));
    expect(codesOf(emit('Shop', g.save()))).toContainEqual(['E0503', 'tell']);
  });

  it('refuses a variable that has the name of hidden state', () => {
    const g = new GraphBuilder().variable('__bp_delta_time', 'bool');
    g.node('on_tick');
    expect(codesOf(emit('Clash', g.save()))).toEqual([['E0504', undefined]]);
  });

  it('refuses an event that keeps too many values at once', () => {
    const g = new GraphBuilder().variable('n', 'i64');
    const pins = { inputs: { exec: 'exec', value: 'i64' }, outputs: { exec_out: 'exec', value: 'i64' } };
    const read = g.get('n');
    const setters = Array.from({ length: 66_000 }, () => g.custom('set_n', pins, { value: read }));
    let last = g.node('begin_play').named('start');
    for (const setter of setters) last = last.next(setter);
    for (const setter of setters) last = last.next(g.set('n', setter));
    expect(codesOf(emit('Hoard', g.save(0), { optimize: false }))).toEqual([['E0505', 'start']]);
  });
});
