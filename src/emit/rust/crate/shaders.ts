import { compareBytes } from '../../../ir/constants.ts';
import type { Bindings, ParameterBlock, ParameterMember } from '../../wgsl/bindings.ts';
import { floatLiteral } from '../../wgsl/literals.ts';
import { classModuleName, identifier, NameTable } from '../names.ts';
import { commentText, GENERATED_NOTICE, stringLiteral } from '../text.ts';

const FOLDER = 'src/shaders';

/** What the crate needs of a material. Plain JSON, for the cache. */
export interface MaterialSummary extends Bindings {
  readonly name: string;
  /** The WGSL, by `<stage>.wgsl`. */
  readonly files: Readonly<Record<string, string>>;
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
    index += `    pub const TEXTURES: &[(u32, &str)] = &[${textures.join(', ')}];\n`;
    index += `${material.block ? parameterStruct(material.block) : ''}}\n`;
  }
  return { ...files, [`${FOLDER}/mod.rs`]: index };
}

/** The struct of a material's parameters, with its defaults and its form as a uniform block. */
function parameterStruct({ binding, bytes, members }: ParameterBlock): string {
  const names = new NameTable();
  const fields = members.map((member) => ({ ...member, field: names.claim(identifier(member.name)) }));
  const lines = (indent: number, line: (member: ParameterMember & { field: string }) => string): string =>
    fields.map((member) => line(member).replace(/^/gm, ' '.repeat(indent))).join('\n');
  const isNumber = ({ kind }: ParameterMember): boolean => kind === 'float';
  const typeOf = (member: ParameterMember): string => (isNumber(member) ? 'f32' : `[f32; ${member.value.length}]`);
  const defaultOf = (member: ParameterMember): string => {
    const numbers = member.value.map(floatLiteral).join(', ');
    return isNumber(member) ? numbers : `[${numbers}]`;
  };
  return `
    /// What the game sets. Bind \`to_bytes()\` as a uniform buffer at \`BINDING\` of group 0.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Parameters {
${lines(8, (it) => `/// The parameter "${commentText(it.name)}".\npub ${it.field}: ${typeOf(it)},`)}
    }

    impl Parameters {
        pub const BINDING: u32 = ${binding};
        /// The size of the uniform block, in bytes.
        pub const SIZE: usize = ${bytes};
        /// The values that the graph gives.
        #[allow(clippy::approx_constant)]
        pub const DEFAULT: Self = Self {
${lines(12, (it) => `${it.field}: ${defaultOf(it)},`)}
        };

        /// The uniform block, laid out as the shader reads it.
        pub fn to_bytes(&self) -> [u8; Self::SIZE] {
            let mut bytes = [0; Self::SIZE];
            let mut put = |offset: usize, values: &[f32]| {
                for (index, value) in values.iter().enumerate() {
                    bytes[offset + 4 * index..][..4].copy_from_slice(&value.to_le_bytes());
                }
            };
${lines(12, (it) => `put(${it.offset}, &${isNumber(it) ? `[self.${it.field}]` : `self.${it.field}`});`)}
            bytes
        }
    }

    impl Default for Parameters {
        fn default() -> Self {
            Self::DEFAULT
        }
    }
`;
}
