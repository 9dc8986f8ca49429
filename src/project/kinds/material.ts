import { SHADER_MARK, STAGES, shaderFile } from '../../nodes/library/shader-stages.ts';
import { childOf, globBases, nameOf, parentOf } from '../../platform/paths.ts';
import { BUILD_FOLDER, MATERIAL_FILE, MATERIAL_SUFFIX } from '../folder-names.ts';
import type { AssetKind } from './asset-kind.ts';

export const WGSL_TARGET = 'wgsl';

export const materialKind: AssetKind = {
  name: 'material',
  plural: 'materials',
  suffix: MATERIAL_SUFFIX,

  find: ({ materials }) =>
    materials
      .filter((file) => file.endsWith(`/${MATERIAL_FILE}`))
      .map((file) => {
        const folder = parentOf(file);
        const name = nameOf(folder).slice(0, folder.endsWith(MATERIAL_SUFFIX) ? -MATERIAL_SUFFIX.length : undefined);
        return {
          kind: materialKind.name,
          name,
          file,
          folder,
          isLone: false,
          sidecars: [],
          hasScript: false,
        };
      }),

  loadCompiler: async (tools) => (await import('./material-compiler.ts')).materialCompiler(tools),

  output: {
    target: WGSL_TARGET,
    mark: SHADER_MARK,
    folderOf: ({ folder }) => `${folder}/${BUILD_FOLDER}`,
    filesOf: ({ folder }) => STAGES.map(({ stage }) => `${folder}/${BUILD_FOLDER}/${shaderFile(stage)}`),
    orphans: ({ builtMaterials }) => builtMaterials.map((folder) => ({ folder })),
    globs: ({ materials }) => globBases(materials).map((base) => childOf(base, `**/${BUILD_FOLDER}/*.wgsl`)),
  },
};
