import { findInType, substitute, type Type, UNIT } from '../graph/types.ts';
import type { EventSignature, Handler, Publish, Variable } from '../ir/program.ts';
import type { DataType, Field, NodeMetadata } from '../nodes/library/metadata.ts';

/** The pins of a node, and the rules by which its saved pins are matched to them. */
export interface Pins {
  readonly name: string;
  readonly inputs: readonly Field[];
  /** Output 0 is the node's whole result, and any others are its parts. On an event node, each is a parameter. */
  readonly outputs: readonly Field[];
  /** The exec outputs that the node chooses between. If null, it goes on through all that it was saved with. */
  readonly execOutputs: readonly string[] | null;
  /** The node runs by an exec wire, whichever pins it was saved with. */
  readonly needsExec: boolean;
  /** Any saved data output stands for output 0. */
  readonly anyOutputName: boolean;
  /** The present name of each input that older graphs call something else. */
  readonly olderInputs: ReadonlyMap<string, string> | null;
  /** The type parameters that inference has yet to decide. Afterwards they are gone, and `typeArgs` has their types. */
  readonly generics: readonly string[];
  readonly typeArgs: readonly Type[];
}

/** When a node that chooses between exec outputs fires them. Routing needs this to tell joins from other merges. */
export type Ending =
  /** It fires exactly one of them, as its last step. */
  | 'one'
  /** It fires each of them once, in order. */
  | 'each'
  /** It fires the last of them once, as its last step, as a loop fires `completed`. */
  | 'last'
  /** None of them is certain to fire. */
  | 'maybe';

/** What a node does. */
export type Action =
  /** An event node that has no handler, because resolution has not finished or because it is in a material. */
  | { readonly role: 'event' }
  /** An event node, which starts its handler. */
  | { readonly role: 'entry'; readonly handler: Handler }
  | {
      readonly role: 'call';
      readonly metadata: NodeMetadata;
      /** The call has effects or can fail, so it must be a statement. */
      readonly effectful: boolean;
      /** The text of its one input, where a setting of the node gives it. */
      readonly presetText?: string;
    }
  /** Calls a function that no library declares. It becomes a `call` once its types are known. */
  | { readonly role: 'host' }
  /** A built-in flow node, which `FLOW_NODES` has under the signature's name. */
  | { readonly role: 'flow'; readonly ending: Ending }
  /** Switches on the variant of an enum, an Option or a Result. Each output is one field of one variant. */
  | { readonly role: 'match'; readonly data: DataType }
  /** Calls a spawn node, and sets variables of the new instance. */
  | { readonly role: 'spawn'; readonly className: string; readonly metadata: NodeMetadata }
  /** Reads a variable of any instance of a class. There is a `variable` if that class is this one. */
  | {
      readonly role: 'peek';
      readonly className: string;
      readonly variableName: string;
      readonly variable: Variable | null;
    }
  /** Gives the length of the present frame. */
  | { readonly role: 'delta-time' }
  | { readonly role: 'get'; readonly variable: Variable }
  | { readonly role: 'set'; readonly variable: Variable }
  | { readonly role: 'dispatch'; readonly handler: Handler }
  | {
      readonly role: 'publish';
      readonly event: EventSignature;
      readonly channel: Publish['channel'];
      readonly relays?: Publish['relays'];
    }
  /** Converts its input to its output's type. */
  | { readonly role: 'convert' }
  /** Gives a component of the entity that is wired in, or else the one in a prefab slot, or else the object's own. */
  | { readonly role: 'slot'; readonly slot: { readonly id: string; readonly index: number } | null }
  /** A reroute, or one pin of a macro call. Wires pass through it. */
  | { readonly role: 'junction' }
  /** A node that has been reported. It accepts any wire, so that one mistake gives one error. */
  | { readonly role: 'broken' };

export type Signature = Pins & Action;
export type SignatureOf<Role extends Action['role']> = Extract<Signature, { role: Role }>;

type KeysOf<Union> = Union extends unknown ? keyof Union : never;

/**
 * Every signature starts as a copy of this, with the keys of all roles. V8 then gives them one hidden class, which
 * keeps the passes' inner loops fast.
 */
const BLANK: Pins & Record<KeysOf<Action>, undefined> = {
  role: undefined,
  name: '',
  inputs: [],
  outputs: [],
  execOutputs: null,
  needsExec: false,
  anyOutputName: false,
  olderInputs: null,
  generics: [],
  typeArgs: [],
  metadata: undefined,
  effectful: undefined,
  presetText: undefined,
  ending: undefined,
  handler: undefined,
  variable: undefined,
  event: undefined,
  channel: undefined,
  slot: undefined,
  relays: undefined,
  data: undefined,
  className: undefined,
  variableName: undefined,
};

export function makeSignature<const Parts extends Action & Partial<Pins> & Pick<Pins, 'name'>>(
  parts: Parts,
): Pins & Parts {
  const blank: Pins = { ...BLANK };
  return Object.assign(blank, parts);
}

/** The same action with other pins. */
export function withPins<Given extends Signature>(signature: Given, changes: Partial<Pins>): Given {
  return makeSignature({ ...signature, ...changes });
}

/** A generic signature with its type parameters decided. */
export function instantiate(signature: Signature, typeArgs: readonly Type[]): Signature {
  const { generics, inputs, outputs } = signature;
  const fill = (field: Field): Field => ({
    ...field,
    type: substitute(field.type, (hole) => typeArgs[generics.indexOf(hole.name)] ?? hole),
  });
  return withPins(signature, { inputs: inputs.map(fill), outputs: outputs.map(fill), generics: [], typeArgs });
}

export const JUNCTION: Signature = makeSignature({ role: 'junction', name: 'reroute' });

const NO_RESULT: Field = { name: 'result', type: UNIT };

/** A node's whole result, which is unit if it has no output. */
export function resultOf({ outputs }: Pins): Field {
  return outputs[0] ?? NO_RESULT;
}

/** Whether each output is a value of its own, rather than a part of output 0. */
export function hasSeparateOutputs({ role, outputs }: Signature): boolean {
  return role === 'entry' || role === 'match' || (role === 'flow' && outputs.length > 1);
}

/** The pins that a library declares for a node. */
export function declaredPins(metadata: NodeMetadata): Partial<Pins> & Pick<Pins, 'name'> {
  const { name, kind, params, returns, outputs, execOutputs, generics } = metadata;
  return {
    name,
    inputs: params,
    outputs: returns === UNIT ? [] : [{ name: 'result', type: returns }, ...outputs],
    execOutputs: kind === 'control_flow' && execOutputs.length > 0 ? execOutputs : null,
    needsExec: kind === 'control_flow',
    generics: generics.map((generic) => generic.name),
  };
}

const calls = new WeakMap<NodeMetadata, SignatureOf<'call'>>();

/** The signature of a call to a node's function. */
export function signatureOf(metadata: NodeMetadata): SignatureOf<'call'> {
  return calls.getOrInsertComputed(metadata, () =>
    makeSignature({ role: 'call', ...declaredPins(metadata), metadata, effectful: isEffectful(metadata) }),
  );
}

function isEffectful(metadata: NodeMetadata): boolean {
  return (
    metadata.effects !== 'none' ||
    metadata.fails ||
    metadata.provider !== 'standard' ||
    metadata.template !== null ||
    metadata.rust?.takesContext === true ||
    metadata.params.some(({ type }) => findInType(type, narrows) !== undefined)
  );
}

/** Whether some values of the wire's type do not fit this declared one, so that passing them can fail. */
function narrows({ kind, name }: Type): boolean {
  return kind === 'array' || (kind === 'int' && name !== 'i64' && name !== 'i128');
}

export function describeFields(fields: readonly Field[]): string {
  return fields.map(({ name, type }) => `${name}: ${type.text}`).join(', ');
}

export function sameTypes(a: readonly Field[], b: readonly Field[]): boolean {
  return a.length === b.length && a.every(({ type }, index) => type.runtime === b[index]?.type.runtime);
}
