import type { GeneratedCode } from '../emit/code-generator.ts';
import type { MaterialSummary } from '../emit/rust/index.ts';
import { FIRST_TEXTURE_BINDING, wgslFiles } from '../emit/wgsl/emit.ts';
import type { BlueprintDocument } from '../graph/model.ts';
import type { Material } from '../ir/material.ts';
import type { NodeMetadata } from '../nodes/library/metadata.ts';
import type { ShaderNodeProvider } from '../nodes/library/shader-library.ts';
import { createShaderProvider, standardShaderNodes } from '../nodes/library/standard-shaders.ts';
import type { Environment } from '../passes/environment.ts';
import { compileMaterial, type MaterialCompilation } from '../passes/material/pipeline.ts';
import type { SharedInputs } from './shared-inputs.ts';

/** The part of a job that only a material needs, so that a project without any never loads it. */
export class MaterialCompiler {
  private readonly nodes: ShaderNodeProvider;

  constructor(shared: SharedInputs) {
    this.nodes = createShaderProvider(shared.shaderNodes?.library);
  }

  /** Adds the key of each look-up of a node to `keys`, but for the standard nodes, which a game cannot replace. */
  compile(document: BlueprintDocument, environment: Environment, keys: Set<string>): MaterialCompilation {
    const { nodes } = this;
    return compileMaterial(document, environment, {
      ...nodes,
      node(name): NodeMetadata | undefined {
        if (!standardShaderNodes.node(name)) keys.add(`shader:${name}`);
        return nodes.node(name);
      },
      nodeNames(): Iterable<string> {
        keys.add('names:shader');
        return nodes.nodeNames();
      },
    });
  }

  emit(material: Material): GeneratedCode {
    const files = wgslFiles(material);
    const textures = material.textures.map((name, slot) => ({ name, binding: FIRST_TEXTURE_BINDING + slot }));
    const summary: MaterialSummary = { name: material.name, files, textures };
    return { files, summary };
  }
}
