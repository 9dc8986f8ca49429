import { describe, expect, it } from 'vitest';
import { compileSource } from '../../src/compiler/compile-source.ts';
import { GraphBuilder } from '../../src/nodes/builder/graph-builder.ts';
import { standardNodes } from '../../src/nodes/library/standard.ts';

const nodes = [...standardNodes.nodeNames()].map((name) => standardNodes.node(name)!);

/** The errors of a class that reaches the node, each as its node's id and its whole text. */
function errorsOf(type: string, capabilities: string[]) {
  const g = new GraphBuilder('Probe');
  const node = g.node(type).named('subject');
  g.node('begin_play').next(node.inputs.has('exec') ? node : g.node('println', { message: node }));
  const { diagnostics } = compileSource(g.save(), { name: 'Probe', capabilities });
  return diagnostics.filter(({ severity }) => severity === 'error').map((it) => [it.node, `${it.message} ${it.help}`]);
}

describe('a graph is refused', () => {
  const all = ['fs', 'process', 'net', 'env'];

  it.each(all)('for each node that needs `%s`, until that is allowed', (capability) => {
    const needing = nodes.filter((node) => node.capability === capability && !node.unavailable);
    expect(needing).not.toEqual([]);
    const others = all.filter((other) => other !== capability);
    for (const { name } of needing) {
      expect(errorsOf(name, others), name).toEqual([['subject', expect.stringContaining(capability)]]);
      expect(errorsOf(name, [capability]), name).toEqual([]);
    }
  });

  it('for each unavailable node, with what to use instead', () => {
    const unavailable = nodes.filter((node) => node.unavailable);
    expect(unavailable).not.toEqual([]);
    for (const { name, unavailable: advice } of unavailable) {
      expect(errorsOf(name, all), name).toEqual([['subject', expect.stringContaining(advice!.slice(1))]]);
    }
  });
});
