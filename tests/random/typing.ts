import { FIELD_POSITIONS } from '../reference/game-types.ts';
import { ARITHMETIC, COMPARISONS, GRAPH_NODES, operate } from '../reference/language.ts';
import type { CallSite } from '../reference/nodes.ts';
import {
  BOOL,
  defaultOf,
  FLOAT,
  type Generics,
  INT,
  parseFloatText,
  type ScriptType,
  scriptType,
  UNIT,
  type Value,
  withEntry,
} from '../reference/values.ts';
import { type End, feeder, type PlacedNode, savedType } from './saved-graph.ts';

/* The types of a node's pins. They only flow forwards here, so the generators wire a typed value into each generic node. */

/** The position of each output that is a part of a node's result. */
export const PARTS: Record<string, number> = {
  present: 0,
  ok: 0,
  array: 0,
  map: 0,
  value: 1,
  error: 2,
  ...FIELD_POSITIONS,
};

interface TypedNode {
  params: { name: string; type: ScriptType }[];
  returns: ScriptType;
  run(site: Omit<CallSite, 'element'>, args: Value[]): Value;
}

const argumentsOf = (type: ScriptType) => ('name' in type ? ([type.name].flat() as ScriptType[]) : []);
const isVector = (type?: ScriptType) => type?.kind === 'object' || type?.kind === 'tuple';

export function wiredType(node: PlacedNode, pin: string) {
  const source = feeder({ node, pin });
  return source && 'node' in source ? outputType(source) : undefined;
}

export function outputType({ node, pin }: End): ScriptType {
  if (node.node_type === 'for_each' && pin !== 'index') {
    return argumentsOf(wiredType(node, 'array')!).at(pin === 'key' ? 0 : -1)!;
  }
  if (!GRAPH_NODES.has(node.node_type)) return savedType(node.outputs.find(({ id }) => id === pin)!.data_type);
  const { returns } = typed(node);
  return pin === 'result' ? returns : argumentsOf(returns)[PARTS[pin]];
}

const known = new WeakMap<PlacedNode, TypedNode>();

export function typed(node: PlacedNode) {
  return known.getOrInsertComputed(node, () => asOperator(node) ?? asFunction(node));
}

function asFunction(node: PlacedNode): TypedNode {
  const { params, returns, run } = GRAPH_NODES.get(node.node_type)!;
  const generics: Generics = {};
  for (const { name, type } of params) {
    const letters = (type.match(/\b[TKV]\b/g) ?? []) as (keyof Generics)[];
    // A container that is wired in decides alone.
    const isDecided = letters.every((letter) => generics[letter]) && node.node_type !== 'select';
    const given = letters.length > 0 && !isDecided && wiredType(node, name);
    if (!given) continue;
    for (const [at, letter] of letters.entries()) {
      if (generics[letter]?.kind !== 'float') generics[letter] = type === letter ? given : argumentsOf(given)[at];
    }
  }
  const element = generics.T ?? generics.V ?? UNIT;
  return {
    params: params.map(({ name, type }) => ({ name, type: scriptType(type, { T: UNIT, ...generics }) })),
    returns: scriptType(returns, { T: UNIT, ...generics }),
    run: (site, args) => run({ ...site, element }, args),
  };
}

/** Nothing, unless the node is an operator and a wire brings it something other than an int. */
function asOperator(node: PlacedNode): TypedNode | undefined {
  const operator = node.node_type;
  if (!(operator in ARITHMETIC || operator in COMPARISONS)) return undefined;
  const pins = GRAPH_NODES.get(operator)!.params.map(({ name }) => ({ name, wired: wiredType(node, name) }));
  const others = pins.flatMap(({ wired }) => (wired && wired.kind !== INT.kind ? wired : []));
  const common = others.find(({ kind }) => kind === 'object') ?? others.find(isVector) ?? others[0];
  if (!common) return undefined;
  const isScalar = (name: string, wired?: ScriptType) =>
    isVector(common) && operator in ARITHMETIC && !isVector(wired) && !Array.isArray(node.properties[name]);
  const returns = operator in COMPARISONS ? BOOL : common;
  return {
    params: pins.map(({ name, wired }) => ({ name, type: isScalar(name, wired) ? FLOAT : common })),
    returns,
    run: (_, args) => operate(operator, returns, args),
  };
}

export function literal(saved: unknown, type: ScriptType): Value {
  if (saved === undefined || saved === null) return defaultOf(type);
  const json = () => (typeof saved === 'string' ? JSON.parse(saved) : saved);
  switch (type.kind) {
    case 'int':
      return BigInt(saved as string);
    case 'float':
      return parseFloatText(`${saved}`);
    case 'bool':
      return `${saved}` === 'true';
    case 'object':
      return json().map(Math.fround);
    case 'list':
      return json().map((item: unknown) => literal(item, type.name));
    case 'tuple':
      return type.name.map((part, at) => literal(json()[at], part));
    case 'map':
      return Object.entries(json()).reduce<Value[][]>(
        (map, [key, value]) => withEntry(map, literal(key, type.name[0]), literal(value, type.name[1])),
        [],
      );
    default:
      return `${saved}`;
  }
}
