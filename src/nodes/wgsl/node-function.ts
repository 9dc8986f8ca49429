import { didYouMean, nearMatch } from '../../diagnostics/near-match.ts';
import { BOOL, makeType, shaderVector, TEXTURE, type Type, UNIT, vectorLength } from '../../graph/types.ts';
import type { Field, NodeMetadata } from '../library/metadata.ts';
import { isParameterKind, type ParameterKind, parameterPins } from '../library/shader-parameters.ts';
import { STAGES } from '../library/shader-stages.ts';
import { type Item, type Reference, referencesIn } from './items.ts';
import { isCode, type Token, tokenize, WgslError } from './tokens.ts';

export interface ShaderFunction {
  readonly node: NodeMetadata;
  readonly defaults: readonly (string | null)[];
  readonly parameter: ParameterKind | null;
  /** The names in the defaults. */
  readonly references: readonly Reference[];
}

interface Tag {
  readonly name: string;
  readonly value: string;
  readonly start: number;
}

const F32 = makeType('float', 'f32');
const VALUE_TYPES: ReadonlyMap<string, Type> = new Map([
  ['f32', F32],
  ['i32', makeType('int', 'i32')],
  ['bool', BOOL],
  ...[2, 3, 4].flatMap((length) =>
    [`vec${length}<f32>`, `vec${length}f`].map((spelling) => [spelling, shaderVector(length)] as const),
  ),
]);
const TAGS = ['node', 'default', 'outputs', 'conversion', 'differs_in_engine'];

/** A trailing `_` lets a node or a pin have a name that WGSL keeps for itself. */
const shownName = ({ text }: Token): string => text.replace(/(?<=.)_$/, '');

/** The node that a declaration stands for, if it has the tag `@node`. Throws a `WgslError` if it cannot be one. */
export function readShaderFunction(
  item: Item,
  provider: 'standard' | 'game',
  findItem: (name: string) => Item | undefined,
): ShaderFunction | undefined {
  const { help, tags } = readDocs(item.docs);
  const tag = (wanted: string): Tag | undefined => tags.find(({ name }) => name === wanted);
  const category = tag('node')?.value;
  if (category === undefined) return undefined;
  const unknown = tags.find(({ name }) => !TAGS.includes(name) && !(provider === 'standard' && name === 'parameter'));
  if (unknown) {
    const hint = didYouMean(nearMatch(unknown.name, TAGS)).trim();
    throw new WgslError(unknown.start, `there is no tag \`@${unknown.name}\`${hint && ` (${hint})`}`);
  }
  if (item.returns === null) throw new WgslError(item.name.start, 'it is not a function that returns a value');

  const name = shownName(item.name);
  const params = item.fields.map(({ name, type }) => pinOf(name, type, true));
  const twice = item.fields.find(
    (field, index) => params.findIndex(({ name }) => name === shownName(field.name)) < index,
  );
  if (twice) throw new WgslError(twice.name.start, `two pins are named \`${shownName(twice.name)}\``);
  const kind = tag('parameter')?.value ?? '';
  const parameter = isParameterKind(kind) ? kind : null;
  const isOutput = STAGES.some(({ output }) => output === name);
  const result = isOutput
    ? { returns: UNIT, outputs: [] }
    : resultOf(item.name, item.returns, findItem(item.returns), tag('outputs'));
  const node: NodeMetadata = {
    name,
    kind: 'pure',
    provider,
    category: category || 'General',
    doc: help,
    color: null,
    generics: [],
    params: parameter ? parameterPins(parameter, params) : params,
    ...result,
    execOutputs: [],
    effects: 'none',
    fails: false,
    intrinsic: false,
    template: null,
    capability: null,
    unavailable: null,
    deprecated: null,
    differsInEngine: tag('differs_in_engine') !== undefined,
    conversion: conversionOf(tag('conversion'), params, result.returns),
    rust: null,
  };
  return { node, parameter, ...readDefaults(tags, params) };
}

function readDocs(docs: readonly Token[]): { help: string; tags: Tag[] } {
  const help: string[] = [];
  const tags: Tag[] = [];
  for (const { text, start } of docs) {
    const line = text.slice('///'.length).trim();
    const [, name, value = ''] = /^@(\w+)\s*(.*)$/.exec(line) ?? [];
    if (name === undefined) help.push(line);
    else tags.push({ name, value, start: start + text.indexOf('@') });
  }
  return { help: help.join('\n').trim(), tags };
}

function pinOf(name: Token, spelling: string, isInput: boolean): Field {
  const type = isInput && spelling === 'texture_2d<f32>' ? TEXTURE : VALUE_TYPES.get(spelling);
  if (!type) throw new WgslError(name.start, `a pin cannot have the type \`${spelling}\``);
  return { name: isInput ? shownName(name) : name.text, type };
}

/** Each further output is named as WGSL names that part of the result. */
function resultOf(
  owner: Token,
  spelling: string,
  returned: Item | undefined,
  tag: Tag | undefined,
): { returns: Type; outputs: Field[] } {
  const struct = returned?.keyword === 'struct' ? returned : undefined;
  const returns = struct ? makeType('opaque', struct.name.text) : pinOf(owner, spelling, false).type;
  const at = (name: Token): Token => ({ ...name, start: owner.start });
  const members = struct?.fields.map(({ name, type }) => pinOf(at(name), type, false)) ?? [];
  if (members.some(({ name }) => name === 'result')) {
    throw new WgslError(owner.start, 'the pin `result` is the whole struct, so no member can have that name');
  }
  if (!tag) return { returns, outputs: members };
  const components = ['xyzw', 'rgba'].flatMap((letters) => [...letters.slice(0, vectorLength(returns) ?? 0)]);
  const names = [...new Set(tag.value.split(/\s*,\s*/))];
  if (names.every((name) => components.includes(name))) {
    return { returns, outputs: names.map((name) => ({ name, type: F32 })) };
  }
  throw new WgslError(tag.start, '`@outputs` lists components of the vector that it returns, such as `x, y`');
}

function conversionOf(tag: Tag | undefined, params: readonly Field[], to: Type): NodeMetadata['conversion'] {
  if (!tag) return null;
  const [input] = params;
  if (input && params.length === 1 && (tag.value === 'lossless' || tag.value === 'lossy')) {
    return { from: input.type, to, lossless: tag.value === 'lossless' };
  }
  throw new WgslError(tag.start, '`@conversion` is `lossless` or `lossy`, on a function with one parameter');
}

function readDefaults(tags: readonly Tag[], params: readonly Field[]): Pick<ShaderFunction, 'defaults' | 'references'> {
  const defaults: (string | null)[] = params.map(() => null);
  const references: Reference[] = [];
  for (const { value, start } of tags.filter(({ name }) => name === 'default')) {
    const [, pin, expression = ''] = /^(\S+)\s+((?:(?!\/[/*])[-+*/\w\s().,<>])+)$/.exec(value) ?? [];
    const index = params.findIndex(({ name, type }) => name === pin && type !== TEXTURE);
    if (index < 0 || expression.split('(').length !== expression.split(')').length) {
      throw new WgslError(start, '`@default` takes the name of an input that is not a texture, and then a WGSL value');
    }
    defaults[index] = expression;
    const tokens = tokenize(expression).filter(isCode);
    references.push(...referencesIn(tokens.map((token) => ({ ...token, start }))));
  }
  return { defaults, references };
}
