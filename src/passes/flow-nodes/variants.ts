import type { Block, Case, Local } from '../../ir/program.ts';
import type { DataType } from '../../nodes/library/metadata.ts';
import type { FlatNode } from '../flat-graph.ts';
import type { ChainContext } from './chain-context.ts';

/** Lowers a switch on an enum, an Option or a Result. Its exec outputs are the variants, and then `Default`. */
export function lowerMatch(chains: ChainContext, node: FlatNode, { variants }: DataType, block: Block): void {
  const { builder } = chains;
  const value = chains.evaluate(node, block)('value');
  const wired = new Set(node.exits.map(({ output }) => output));
  const cases: Case[] = [];
  let firstOutput = 0;
  for (const [match, { fields }] of variants.entries()) {
    const outputs = fields.map((_, field) => firstOutput + field);
    firstOutput += fields.length;
    if (!wired.has(match)) continue;
    let bindings: Local[] = [];
    const body = chains.arm(node, match, [], (start) => {
      bindings = outputs.map((output) => builder.defineSeparateOutput(node, output));
      builder.traceExit(node, bindings, start);
    });
    cases.push({ match, bindings, block: body });
  }
  const otherwise = cases.length < variants.length ? chains.arm(node, variants.length) : [];
  block.push({ kind: 'switch', origin: node, value, cases, otherwise });
}
