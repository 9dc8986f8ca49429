import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { compileSource } from '../../src/compiler/compile-source.ts';
import { mergeSaves } from '../../src/graph/merge/merge.ts';
import { draw, print } from '../run/classes.ts';
import { addNode, addPrint, deleteNode, edited, type Save, unwire, wire } from './saves.ts';

/* Random edits to a class of several chains of prints. Each edit leaves a word of its own, by which it can be found. */

const CHAINS = 4;
const RUNS = { numRuns: Number(process.env.PULSAR_SEEDS ?? 60) };

const BASE = edited(
  draw('Chains', (g) => {
    for (let chain = 0; chain < CHAINS; chain++) {
      g.variable(`v${chain}`, 'String', 'start');
      const prints = [0, 1, 2].map((step) => print(g, `base${chain}${step}`).named(`p${chain}${step}`));
      g.event(`e${chain}`).next(...prints);
    }
  }).save(),
);

const KINDS = ['say', 'move', 'append', 'insert', 'feed', 'delete', 'default', 'variable'] as const;
const editsOn = (chains: number[]) =>
  fc.array(fc.record({ kind: fc.constantFrom(...KINDS), chain: fc.constantFrom(...chains), step: fc.nat(2) }), {
    maxLength: 6,
  });
type Edits = ReturnType<typeof editsOn> extends fc.Arbitrary<infer Made> ? Made : never;

function apply(edits: Edits, side: string) {
  return edited(BASE, (save: Save) => {
    const { nodes } = save.main_graph;
    for (const [index, { kind, chain, step }] of edits.entries()) {
      // Both sides number their new things alike.
      const [id, word, node] = [`added${index}`, `${side}${index}`, `p${chain}${step}`];
      if (!nodes[node]) continue;
      if (kind === 'say') nodes[node].properties.message = word;
      else if (kind === 'move') nodes[node].position.x = index + side.length;
      else if (kind === 'delete') deleteNode(save, node);
      else if (kind === 'default') save.variables[chain].default_value = word;
      else if (kind === 'variable') save.variables.push({ ...save.variables[0], id, name: word, default_value: '' });
      else if (kind === 'feed') {
        unwire(save, (it) => it.target_node === node && it.target_pin === 'message');
        addNode(save, id, (g) => g.node('make_literal_string', { value: word }));
        wire(save, `${id}.result`, `${node}.message`);
      } else {
        const next = kind === 'insert' ? save.main_graph.connections.filter((it) => it.source_node === node) : [];
        unwire(save, (it) => next.includes(it));
        addPrint(save, id, word);
        wire(save, `${node}.exec_out`, `${id}.exec`);
        for (const { target_node } of next) wire(save, `${id}.exec_out`, `${target_node}.exec`);
      }
    }
  });
}

/** Each node by its word or its old id, with what it runs next, in order, and what it feeds. New ids do not show. */
function meaningOf(text: string) {
  const { main_graph: graph, variables } = JSON.parse(text);
  const nameOf = (id: string) => (id.startsWith('added') ? Object.values(graph.nodes[id].properties)[0] : id);
  const nodes = Object.values(graph.nodes).map(({ id, properties, position }: Save) => {
    const next = graph.connections.filter((it) => it.source_node === id).map((it) => nameOf(it.target_node));
    return [nameOf(id), { properties, position, next }];
  });
  return { ...Object.fromEntries(nodes), ...Object.fromEntries(variables.map((it) => [it.name, it.default_value])) };
}

const ALL = Array.from({ length: CHAINS }, (_, chain) => chain);

test('merging with an unchanged side gives the other side', async () => {
  const property = fc.property(editsOn(ALL), (edits) => {
    const changed = apply(edits, 'ours');
    expect(mergeSaves({ base: BASE, ours: changed, theirs: BASE })).toMatchObject({ text: changed, conflicts: [] });
    expect(mergeSaves({ base: BASE, ours: changed, theirs: changed })).toMatchObject({ text: changed, conflicts: [] });
    const { text, conflicts } = mergeSaves({ base: BASE, ours: BASE, theirs: changed });
    expect([meaningOf(text), conflicts]).toEqual([meaningOf(changed), []]);
  });
  await fc.assert(property, RUNS);
});

test('edits that do not overlap all apply, in either order', async () => {
  const property = fc.property(editsOn([0, 1]), editsOn([2, 3]), (left, right) => {
    const [ours, theirs] = [apply(left, 'ours'), apply(right, 'theirs')];
    const [base, ...sides] = [BASE, ours, theirs].map(meaningOf);
    const expected = { ...base };
    for (const side of sides) {
      for (const key of Object.keys({ ...base, ...side })) {
        if (JSON.stringify(side[key]) !== JSON.stringify(base[key])) expected[key] = side[key];
      }
    }
    for (const merged of [
      mergeSaves({ base: BASE, ours, theirs }),
      mergeSaves({ base: BASE, ours: theirs, theirs: ours }),
    ]) {
      expect([meaningOf(merged.text), merged.conflicts]).toEqual([expected, []]);
    }
  });
  await fc.assert(property, RUNS);
});

test('whatever overlaps, the result is sound, and no edit vanishes without a conflict', async () => {
  const property = fc.property(editsOn([0, 1]), editsOn([0, 1]), (left, right) => {
    const [ours, theirs] = [apply(left, 'ours'), apply(right, 'theirs')];
    const { text, conflicts } = mergeSaves({ base: BASE, ours, theirs });
    const { diagnostics } = compileSource(text, { name: 'Chains' });
    expect(diagnostics.filter(({ severity, message }) => severity === 'error' || /wires/.test(message))).toEqual([]);
    const [base, merged] = [meaningOf(BASE), meaningOf(text)];
    for (const side of conflicts.length > 0 ? [ours] : [ours, theirs]) {
      for (const word of side.match(/"(ours|theirs)\d"/g) ?? []) expect(text).toContain(word);
      const meaning = meaningOf(side);
      for (const name of Object.keys({ ...base, ...meaning })) {
        if (!(name in meaning)) expect(merged).not.toHaveProperty(name);
        const [before = [], after = []] = [base[name]?.next, meaning[name]?.next];
        for (const next of after) if (!before.includes(next)) expect(merged[name].next).toContain(next);
        for (const next of before) if (!after.includes(next)) expect(merged[name]?.next ?? []).not.toContain(next);
      }
    }
    const swapped = mergeSaves({ base: BASE, ours: theirs, theirs: ours });
    expect(swapped.conflicts.length > 0).toBe(conflicts.length > 0);
  });
  await fc.assert(property, RUNS);
});
