import type { GeneratedCode } from '../../emit/code-generator.ts';
import type { Program } from '../../ir/program.ts';
import { bodiesOf, forEachStatement } from '../../ir/walk.ts';
import type { Field, NodeMetadata } from '../../nodes/library/metadata.ts';
import { compileProgram } from '../../passes/pipeline.ts';
import { spellHostResult } from '../../passes/types/declare-host-functions.ts';
import type { AssetCompiler, CompilerTools, HostCall } from './asset-kind.ts';
import { graphCompiler } from './graph-compiler.ts';

export function classCompiler({ environment, options, generators }: CompilerTools): AssetCompiler {
  return graphCompiler(environment, (document, lookUps) => {
    const { program, diagnostics, hostPins } = compileProgram(document, environment.recording(lookUps), options);
    const declarations = hostPins.size > 0 ? { hostPins: [...hostPins] } : undefined;
    if (!program) return { diagnostics, declarations, generate: null };
    const generate = (target: string): GeneratedCode =>
      generators.get(target)?.generate(program, document, options) ?? { files: {} };
    return { diagnostics, declarations, generate, hostCalls: hostCallsOf(program) };
  });
}

/** Undefined if the class calls no host function, which keeps the cache small. */
function hostCallsOf(program: Program): HostCall[] | undefined {
  if (!program.nodes.some(({ provider }) => provider === 'host')) return undefined;
  const calls = new Map<string, HostCall>();
  for (const { block } of bodiesOf(program)) {
    forEachStatement(block, (statement) => {
      if (statement.kind !== 'call' || statement.node.provider !== 'host' || calls.has(statement.node.name)) return;
      const { name } = statement.node;
      const { graph, node } = statement.origin;
      calls.set(name, { name, signature: signatureOf(statement.node), graph, node });
    });
  }
  return [...calls.values()];
}

function signatureOf(node: NodeMetadata): string {
  const spell = ({ name, type }: Field): string => `${name}: ${type.runtime.text}`;
  return `(${node.params.map(spell).join(', ')}) -> ${spellHostResult(node)}`;
}
