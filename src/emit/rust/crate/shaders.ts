import { compareBytes } from '../../../ir/constants.ts';
import { classModuleName, NameTable } from '../names.ts';
import { GENERATED_NOTICE, stringLiteral } from '../text.ts';

const FOLDER = 'src/shaders';

/** What the crate needs of a material. Plain JSON, for the cache. */
export interface MaterialSummary {
  readonly name: string;
  /** The WGSL, by `<stage>.wgsl`. */
  readonly files: Readonly<Record<string, string>>;
  readonly textures: readonly { readonly name: string; readonly binding: number }[];
}

/** The module `shaders`. It holds a copy of each shader, so that the crate needs no file outside itself. */
export function shaderFiles(materials: readonly MaterialSummary[]): Record<string, string> {
  const files: Record<string, string> = {};
  const modules = new NameTable();
  let index = `${GENERATED_NOTICE}\n//! The WGSL of the project's materials.\n`;
  for (const material of materials.toSorted((a, b) => compareBytes(a.name, b.name))) {
    const module = modules.claim(classModuleName(material.name));
    index += `\npub mod ${module} {\n`;
    for (const [file, text] of Object.entries(material.files)) {
      files[`${FOLDER}/${module}/${file}`] = text;
      const constant = file.replace('.wgsl', '').toUpperCase();
      index += `    pub const ${constant}: &str = include_str!("${module}/${file}");\n`;
    }
    const textures = material.textures.map(({ name, binding }) => `(${binding}, ${stringLiteral(name)})`);
    index += '    /// Each texture: its binding in group 0, and the name that the graph gives it.\n';
    index += `    pub const TEXTURES: &[(u32, &str)] = &[${textures.join(', ')}];\n}\n`;
  }
  return { ...files, [`${FOLDER}/mod.rs`]: index };
}
