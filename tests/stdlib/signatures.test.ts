import { readFileSync } from 'node:fs';
import { parse } from 'smol-toml';
import { describe, expect, it } from 'vitest';
import { parseType } from '../../src/graph/type-parser.ts';
import type { Type } from '../../src/graph/types.ts';
import { ADDED_NODES } from '../../src/nodes/library/added-nodes.ts';
import { standardNodes } from '../../src/nodes/library/standard.ts';
import { hasShared, readShared } from '../support/shared.ts';

const nodes = [...standardNodes.nodeNames()].map((name) => standardNodes.node(name)!);
const available = nodes.filter((node) => !node.unavailable);
const names = (list: readonly { name: string }[]) => list.map(({ name }) => name);

describe('the standard library', () => {
  it('documents every node', () => {
    expect(names(nodes.filter((node) => !node.doc.endsWith('.')))).toEqual([]);
  });

  it('says when each node that can fail does', () => {
    const silent = available.filter((node) => node.fails && !/fails|same as|^`[\w:]+`/i.test(node.doc));
    expect(names(silent)).toEqual([]);
  });

  it('asks for a capability exactly where a node reaches outside the game', () => {
    for (const { name, effects, capability } of available) {
      expect([name, capability]).toEqual([name, ['fs', 'process', 'net', 'env'].includes(effects) ? effects : null]);
    }
  });

  it('gives effects to every node that takes the context', () => {
    expect(names(nodes.filter((node) => node.rust?.takesContext && node.effects === 'none'))).toEqual([]);
  });

  it('recommends only nodes that can be used', () => {
    const mentioned = nodes.flatMap((node) => [...(node.unavailable ?? '').matchAll(/`(?!event::)([\w:]+)`/g)]);
    expect(mentioned.length).toBeGreaterThan(10);
    expect(names(available)).toEqual(expect.arrayContaining(mentioned.map((match) => match[1])));
  });

  it('has a cargo feature for every crate, and a node for each that is not a part of the runtime', () => {
    const manifest = parse(readFileSync(new URL('../../runtime/core/Cargo.toml', import.meta.url), 'utf8'));
    const features = Object.entries(manifest.features as Record<string, string[]>).filter(([, needs]) =>
      needs.some((need) => need.startsWith('dep:')),
    );
    const used = new Set(nodes.flatMap((node) => node.rust?.feature ?? []));
    const parts = ['save', 'systems', 'gamepad', 'physics', 'audio'];
    expect(used).toEqual(new Set(features.map(([name]) => name).filter((name) => !parts.includes(name))));
    const dependencies = Object.entries(manifest.dependencies as Record<string, { optional?: boolean }>);
    expect(dependencies.filter(([, { optional }]) => !optional).map(([name]) => name)).toEqual(['pulsar-macros']);
  });
});

interface CatalogField {
  name: string;
  type: string;
}

interface CatalogNode {
  name: string;
  kind: string;
  category: string;
  generics?: string[];
  params: CatalogField[];
  returns: string | null;
  outputs?: CatalogField[];
  exec_outputs: string[];
  effects: string;
  upstream_stub?: boolean;
  intrinsic?: boolean;
  vm?: boolean;
}

/** Widths matter to the engine. Borrowing, and the kind of a map or a set, do not. */
function shape(type: Type): string {
  // The engine's maps and sets hold only Strings, and its lists any `T`.
  if (type.kind === 'generic') return 'string<>';
  if (type.kind === 'pointer') return shape(type.args[0]!);
  const isNamed = ['int', 'float', 'generic', 'opaque'].includes(type.kind);
  return `${isNamed ? type.name : type.kind}<${type.args.map(shape)}>`;
}

describe.skipIf(!hasShared)("the engine's catalogue", () => {
  const catalog: CatalogNode[] = hasShared ? JSON.parse(readShared('nodes/catalog.json')) : [];

  it('is what the library holds, besides the natives and the waiting nodes', () => {
    const ours = names(nodes).filter((name) => !/^(native::|class::|trait::|wait_)/.test(name));
    expect(ours.sort()).toEqual([...names(catalog), 'random_exec_switch', ...ADDED_NODES].sort());
  });

  it('has the same pins, with the same widths', () => {
    for (const theirs of catalog) {
      const ours = standardNodes.node(theirs.name)!;
      const generics = theirs.generics?.map((generic) => generic.split(':')[0]!) ?? [];
      const read = (text: string) => shape(parseType(text, { generics }) as Type);
      const outputs = theirs.outputs ?? [];
      expect({
        name: ours.name,
        kind: ours.kind,
        category: ours.category,
        params: ours.params.map(({ name, type }) => [name, shape(type)]),
        returns: shape(ours.returns),
        outputs: theirs.outputs ? ours.outputs.map(({ name, type }) => [name, shape(type)]) : [],
        exec: ours.execOutputs,
      }).toEqual({
        name: theirs.name,
        kind: theirs.kind,
        category: theirs.category,
        params: theirs.params.map(({ name, type }) => [name, read(type)]),
        returns: read(theirs.returns ?? '()'),
        outputs: outputs.map(({ name, type }) => [name, read(type)]),
        exec: theirs.exec_outputs,
      });
    }
  });

  it('has its placeholders marked, and what its VM cannot call refused', () => {
    const unmet = catalog.filter((theirs) => {
      const ours = standardNodes.node(theirs.name)!;
      if (theirs.vm === false) return !ours.unavailable;
      if (theirs.upstream_stub) return !ours.unavailable && !ours.differsInEngine;
      return ours.unavailable || ours.effects !== theirs.effects || (theirs.intrinsic && !ours.intrinsic);
    });
    expect(names(unmet)).toEqual([]);
  });
});
