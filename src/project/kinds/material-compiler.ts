import type { GeneratedCode } from '../../emit/code-generator.ts';
import type { MaterialSummary } from '../../emit/rust/index.ts';
import { bindingsOf } from '../../emit/wgsl/bindings.ts';
import { wgslFiles } from '../../emit/wgsl/emit.ts';
import type { Material } from '../../ir/material.ts';
import type { NodeMetadata } from '../../nodes/library/metadata.ts';
import { createShaderProvider, standardShaderNodes } from '../../nodes/library/standard-shaders.ts';
import { compileMaterial } from '../../passes/material/pipeline.ts';
import type { AssetCompiler, CompilerTools } from './asset-kind.ts';
import { graphCompiler } from './graph-compiler.ts';

export function materialCompiler({ environment }: CompilerTools): AssetCompiler {
  const nodes = createShaderProvider(environment.shared.shaderNodes?.library);
  return graphCompiler(environment, (document, lookUps) => {
    const { material, diagnostics } = compileMaterial(document, environment.recording(lookUps), {
      ...nodes,
      node(name): NodeMetadata | undefined {
        // A game cannot replace a standard node, so there is nothing to depend on.
        if (!standardShaderNodes.node(name)) lookUps.add(`shader:${name}`);
        return nodes.node(name);
      },
      nodeNames(): Iterable<string> {
        lookUps.add('names:shader');
        return nodes.nodeNames();
      },
    });
    return { diagnostics, generate: material && ((): GeneratedCode => generate(material)) };
  });
}

function generate(material: Material): GeneratedCode {
  const files = wgslFiles(material);
  const summary: MaterialSummary = { name: material.name, files, ...bindingsOf(material) };
  return { files, summary };
}
