import { findInType, substitute, type Type, UNIT } from '../graph/types.ts';
import type { EventSignature, Handler, Publish, Variable } from '../ir/program.ts';
import type { Field, NodeMetadata } from '../nodes/library/metadata.ts';

export type Role =
  /** An event node. */
  | 'entry'
  /** Calls the function in `metadata`. */
  | 'call'
  /** Calls a function that no library declares. It becomes a `call` once its types are known. */
  | 'host'
  /** Implemented by the compiler, which goes by `name`. */
  | 'intrinsic'
  | 'get'
  | 'set'
  | 'dispatch'
  | 'publish'
  /** Converts its input to its output's type. */
  | 'convert'
  /** Gives the component in a prefab slot. */
  | 'slot'
  /** A reroute, or one pin of a macro call: wires pass through it. */
  | 'junction'
  /** Has been reported. It accepts any wire, so that one mistake gives one error. */
  | 'broken';

/** Output 0 is the node's whole result. Any others are its parts, except on an event, where each is a parameter. */
export class Signature {
  /** The exec outputs that it chooses between. If null, it goes on through all that it has. */
  execOutputs: readonly string[] | null = null;
  /** Runs by an exec wire, whichever pins were saved. */
  needsExec = false;
  /** Any saved data output stands for output 0. */
  anyOutputName = false;
  /** The present name of each input that older graphs call something else. */
  olderInputs: ReadonlyMap<string, string> | null = null;
  metadata: NodeMetadata | null = null;
  generics: readonly string[] = [];
  typeArgs: readonly Type[] = [];
  /** The call has effects or can fail, so that it must be a statement. */
  effectful = false;
  variable: Variable | null = null;
  handler: Handler | null = null;
  event: EventSignature | null = null;
  channel: Publish['channel'] = 'broadcast';
  slot: { readonly id: string; readonly index: number } | null = null;
  /** The text of its one input, where a setting gives it. */
  presetText: string | null = null;

  role: Role;
  readonly name: string;
  inputs: readonly Field[];
  outputs: readonly Field[];

  constructor(role: Role, name: string, inputs: readonly Field[], outputs: readonly Field[]) {
    this.role = role;
    this.name = name;
    this.inputs = inputs;
    this.outputs = outputs;
  }

  with(changes: Partial<Signature>): Signature {
    return Object.assign(new Signature(this.role, this.name, this.inputs, this.outputs), this, changes);
  }

  instantiate(typeArgs: readonly Type[]): Signature {
    const fill = ({ name, type }: Field): Field => ({
      name,
      type: substitute(type, (hole) => typeArgs[this.generics.indexOf(hole.name)] ?? hole),
    });
    return this.with({ inputs: this.inputs.map(fill), outputs: this.outputs.map(fill), generics: [], typeArgs });
  }
}

export const JUNCTION: Signature = new Signature('junction', 'reroute', [], []);

const declared = new WeakMap<NodeMetadata, Signature>();

export function signatureOf(metadata: NodeMetadata): Signature {
  let signature = declared.get(metadata);
  if (signature) return signature;
  const outputs = metadata.returns === UNIT ? [] : [{ name: 'result', type: metadata.returns }, ...metadata.outputs];
  signature = new Signature(metadata.intrinsic ? 'intrinsic' : 'call', metadata.name, metadata.params, outputs);
  signature.metadata = metadata;
  signature.generics = metadata.generics.map(({ name }) => name);
  signature.needsExec = metadata.kind === 'control_flow' || (metadata.intrinsic && metadata.kind === 'fn');
  signature.anyOutputName = metadata.intrinsic && metadata.kind === 'pure';
  if (metadata.kind === 'control_flow' && metadata.execOutputs.length > 0) signature.execOutputs = metadata.execOutputs;
  signature.effectful =
    metadata.effects !== 'none' ||
    metadata.fails ||
    metadata.provider !== 'standard' ||
    metadata.template !== null ||
    metadata.rust?.takesContext === true ||
    metadata.params.some(({ type }) => findInType(type, narrows) !== undefined);
  declared.set(metadata, signature);
  return signature;
}

/** Whether some values of the wire's type do not fit this declared one. */
function narrows({ kind, name }: Type): boolean {
  return kind === 'array' || (kind === 'int' && name !== 'i64' && name !== 'i128');
}

export function describeFields(fields: readonly Field[]): string {
  return fields.map(({ name, type }) => `${name}: ${type.text}`).join(', ');
}

export function sameTypes(a: readonly Field[], b: readonly Field[]): boolean {
  return a.length === b.length && a.every(({ type }, index) => type.runtime === b[index]!.type.runtime);
}
