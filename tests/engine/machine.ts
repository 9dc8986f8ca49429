import { type CallSite, NODES } from '../reference/nodes.ts';
import {
  compare,
  defaultOf,
  equal,
  type Handle,
  RunTimeError,
  type ScriptType,
  textOf,
  UNIT,
  type Value,
  withEntry,
  wrap,
} from '../reference/values.ts';
import type { Instance, Script, Task, World } from '../reference/world.ts';
import type { Module, ModuleFunction } from './checker/format.ts';
import { elementOf, valueOfConstant } from './checker/link.ts';

const MAX_CALL_DEPTH = 256;

/** Far above what any test needs: a wrong jump must fail the test, not hang it. */
const MAX_INSTRUCTIONS = 20_000_000;

/** A native that the reference nodes lack. It may write to `args`, for its in-out parameters. */
export type NativeBody = (args: Value[], site: CallSite) => Value;

/**
 * Interprets a checked module, with checked arithmetic as in the editor. It has the operations that `pulsar` emits and
 * that the engine's sample modules use.
 */
export class Machine implements Script {
  executed = 0;
  readonly events;
  readonly subscriptions;
  readonly module: Module;
  private readonly natives: Record<string, NativeBody>;

  constructor(module: Module, natives: Record<string, NativeBody> = {}) {
    this.module = module;
    this.natives = natives;
    this.events = module.events;
    this.subscriptions = module.subscriptions.map(({ event, scope, handler }) => ({
      event: `${event.of}`,
      scope: typeof scope === 'string' ? scope.toLowerCase() : 'component',
      entry: module.functions[handler].name,
    }));
  }

  variables() {
    return new Map(
      this.module.variables.map(({ name, ty, default: initial }) => [
        name,
        { ty, value: initial ? valueOfConstant(initial) : defaultOf(ty) },
      ]),
    );
  }

  start(entry: string, args: Value[], self: Instance, world: World) {
    const func = this.module.functions.find(({ name }) => name === entry);
    return func && this.call(func, args.slice(0, func.params.length), self, world, 1);
  }

  private *call(func: ModuleFunction, args: Value[], self: Instance, world: World, depth: number): Task {
    if (depth > MAX_CALL_DEPTH) throw new RunTimeError('call depth');
    const { constants, variables, functions, imports } = this.module;
    const r = func.registers.map((type, at) => args[at] ?? defaultOf(type));
    const read = (registers: number[]) => registers.map((register) => r[register]);
    for (let next = 0; ; ) {
      if (++this.executed > MAX_INSTRUCTIONS) throw new Error(`${func.name} does not end`);
      const { tag, of } = func.code[next++];
      switch (tag) {
        case 'Const':
          r[of.dst] = valueOfConstant(constants[of.index]);
          break;
        case 'Move':
          r[of.dst] = r[of.src];
          break;
        case 'Unary':
          r[of.dst] = UNARY[of.op](r[of.src] as never, func.registers[of.src]);
          break;
        case 'Binary':
          r[of.dst] = checked(BINARY[of.op](r[of.a] as never, r[of.b] as never));
          break;
        case 'Collection':
          if (typeof of.op === 'string') r[of.dst] = COLLECTION[of.op](...(read(of.args) as never[]));
          else r[of.dst] = (r[of.args[0]] as Value[])[of.op.of];
          break;
        case 'Jump':
          next = of.target;
          break;
        case 'Branch':
          next = r[of.cond] ? of.then : of.otherwise;
          break;
        case 'Call':
          yield this.call(functions[of.func], read(of.args), self, world, depth + 1);
          break;
        case 'CallNative': {
          const { name, sig } = imports[of.import];
          const values = read(of.args);
          if (name === 'wait::frames') {
            yield { frames: Number(values[0]) };
            break;
          }
          const result = this.native(name.split('@')[0], values, { world, self, element: elementOf(sig) ?? UNIT });
          for (const [at, { inout }] of sig.params.entries()) if (inout) r[of.args[at]] = values[at];
          if (of.dst !== null) r[of.dst] = result;
          break;
        }
        case 'LoadVar':
          r[of.dst] = self.variables.get(variables[of.var].name)!.value;
          break;
        case 'StoreVar':
          self.variables.get(variables[of.var].name)!.value = r[of.src];
          break;
        case 'SelfEntity':
          r[of.dst] = { entity: self.entity };
          break;
        case 'Now':
          r[of.dst] = world.now;
          break;
        case 'Wait':
          yield { seconds: r[of.seconds] as number };
          break;
        case 'Return':
          return;
      }
    }
  }

  private native(name: string, args: Value[], site: CallSite) {
    if (name in this.natives) return this.natives[name](args, site);
    if (name.startsWith('event::')) {
      const [to, event, ...fields] = name === 'event::emit' ? [null, ...args] : args;
      site.world.publish(event as string, name === 'event::send' ? (to as Handle).entity : (to as string), fields);
      return null;
    }
    const node = NODES.get(name.startsWith('std::') ? name.slice('std::'.length) : `native::${name}`);
    if (!node) throw new Error(`the tests have no version of ${name}`);
    return node.run(site, args);
  }
}

function checked(value: Value) {
  if (typeof value === 'bigint' && wrap(value) !== value) throw new RunTimeError('overflow');
  return value;
}

function present(value: Value | undefined) {
  if (value === undefined) throw new RunTimeError('no such element');
  return value;
}

function divisor(value: number | bigint) {
  if (value === 0n) throw new RunTimeError('division by zero');
  return value as number;
}

const UNARY: Record<string, (value: never, type: ScriptType) => Value> = {
  Not: (value) => !value,
  Neg: (value) => checked(-value),
  FloatToInt(value: number) {
    if (!(value >= -(2 ** 63) && value < 2 ** 63)) throw new RunTimeError('not an int');
    return BigInt(Math.trunc(value));
  },
  IntToFloat: (value) => Number(value),
  ToStr: textOf,
};

/** Typed as numbers; bigints and strings go through the same operators. */
const BINARY: Record<string, (a: number, b: number) => Value> = {
  Add: (a, b) => a + b,
  Sub: (a, b) => a - b,
  Mul: (a, b) => a * b,
  Div: (a, b) => a / divisor(b),
  Rem: (a, b) => {
    checked(a / divisor(b));
    return a % b;
  },
  Eq: equal,
  Ne: (a, b) => !equal(a, b),
  Lt: (a, b) => compare(a, b) < 0,
  Le: (a, b) => compare(a, b) <= 0,
  Gt: (a, b) => compare(a, b) > 0,
  Ge: (a, b) => compare(a, b) >= 0,
  And: (a, b) => a && b,
  Or: (a, b) => a || b,
};

const COLLECTION: Record<string, (...args: never[]) => Value> = {
  MakeList: (...items: Value[]) => items,
  MakeTuple: (...parts: Value[]) => parts,
  MakeMap: (...items: Value[]) =>
    items.reduce<Value[][]>((map, item, at) => (at % 2 ? withEntry(map, items[at - 1], item) : map), []),
  ListLen: (list: Value[]) => BigInt(list.length),
  ListPush: (list: Value[], item: Value) => [...list, item],
  ListGet: (list: Value[], index: bigint) => present(list[Number(index)]),
  ListRemove(list: Value[], index: bigint) {
    present(list[Number(index)]);
    return list.toSpliced(Number(index), 1);
  },
  MapGet: (map: Value[][], key: Value) => present(map.find(([other]) => other === key)?.[1]),
  MapRemove: (map: Value[][], key: Value) => map.filter(([other]) => other !== key),
  MapKeys: (map: Value[][]) => map.map(([key]) => key),
  MapLen: (map: Value[]) => BigInt(map.length),
  MapHas: (map: Value[][], key: Value) => map.some(([other]) => other === key),
  MapSet: withEntry,
};
