import type { MaterialInputs, MaterialParameter } from '../../ir/material.ts';
import { PARAMETERS_STRUCT, PARAMETERS_VARIABLE, TEXTURE_PREFIX } from '../../nodes/library/shader-stages.ts';
import { KEYWORDS, RESERVED } from '../../nodes/wgsl/built-ins.ts';
import { quoted } from './literals.ts';

/** In group 0, after the uniforms and the sampler. */
const FIRST_TEXTURE_BINDING = 2;
const FLOAT_BYTES = 4;
/** A vector starts at a multiple of this, and the block's size is one too. */
const VECTOR_ALIGNMENT = 16;

/** Where a material's textures and parameters are bound, in both of its stages. It is plain JSON, for the cache and the viewer. */
export interface Bindings {
  readonly textures: readonly { readonly name: string; readonly binding: number }[];
  /** Absent if the material has no parameters. */
  readonly block?: ParameterBlock | undefined;
}

/** The one uniform block that holds all of a material's parameters. */
export interface ParameterBlock {
  readonly binding: number;
  readonly bytes: number;
  readonly members: readonly ParameterMember[];
}

export interface ParameterMember extends MaterialParameter {
  /** Its name in the WGSL struct. */
  readonly member: string;
  readonly offset: number;
}

/** The parameters come after the textures, so that adding the first one moves nothing else. */
export function bindingsOf({ textures, parameters }: MaterialInputs): Bindings {
  const bound = textures.map((name, slot) => ({ name, binding: FIRST_TEXTURE_BINDING + slot }));
  if (parameters.length === 0) return { textures: bound };
  const roundUp = (bytes: number): number => Math.ceil(bytes / VECTOR_ALIGNMENT) * VECTOR_ALIGNMENT;
  const taken = new Set<string>();
  let end = 0;
  const members = parameters.map((parameter): ParameterMember => {
    const offset = parameter.value.length > 1 ? roundUp(end) : end;
    end = offset + FLOAT_BYTES * parameter.value.length;
    return { ...parameter, member: claimMemberName(parameter.name, taken), offset };
  });
  return { textures: bound, block: { binding: FIRST_TEXTURE_BINDING + textures.length, bytes: roundUp(end), members } };
}

function claimMemberName(name: string, taken: Set<string>): string {
  const plain = name.replace(/[^A-Za-z0-9]+/gu, '_').replace(/^_|_$/g, '');
  const stem =
    /^[A-Za-z]/.test(plain) && !KEYWORDS.has(plain) && !RESERVED.has(plain) && plain !== 'discard'
      ? plain
      : `p_${plain}`;
  let member = stem;
  for (let copy = 2; taken.has(member); copy++) member = `${stem}_${copy}`;
  taken.add(member);
  return member;
}

export function declareTexture({ name, binding }: Bindings['textures'][number]): string {
  return `// ${quoted(name)}\n@group(0) @binding(${binding}) var ${textureVariable(binding)}: texture_2d<f32>;`;
}

export function textureVariable(binding: number): string {
  return `${TEXTURE_PREFIX}${binding - FIRST_TEXTURE_BINDING}`;
}

export function declareParameters({ binding, members }: ParameterBlock): string {
  const typeOf = ({ value: { length } }: ParameterMember): string => (length === 1 ? 'f32' : `vec${length}<f32>`);
  return [
    `struct ${PARAMETERS_STRUCT} {`,
    ...members.map((it) => `    ${it.member}: ${typeOf(it)}, // ${quoted(it.name)}, at byte ${it.offset}`),
    '}',
    '',
    `@group(0) @binding(${binding}) var<uniform> ${PARAMETERS_VARIABLE}: ${PARAMETERS_STRUCT};`,
  ].join('\n');
}
