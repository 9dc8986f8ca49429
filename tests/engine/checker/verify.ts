import { BOOL, ENTITY, FLOAT, INT, type ScriptType, STR, spell, UNIT } from '../../reference/values.ts';
import { demand, type Instruction, type Module, type ModuleConstant, type ModuleFunction } from './format.ts';

export const same = (a: ScriptType, b: ScriptType) => spell(a) === spell(b);

export const isPrefix = (start: ScriptType[], whole: ScriptType[]) =>
  start.length <= whole.length && start.every((type, at) => same(type, whole[at]));

const allSame = (a: ScriptType[], b: ScriptType[]) => a.length === b.length && isPrefix(a, b);
const isOneOf = (type: ScriptType, kinds: string) => kinds.split(' ').includes(type.kind);
const isUnique = (names: string[]) => new Set(names).size === names.length;
const namesOf = (items: { name: string }[]) => items.map(({ name }) => name);

/** Only newer engines take value objects too, so the checker holds modules to what all of them take. */
export const isEventField = (type: ScriptType) => isOneOf(type, 'bool int float str entity');

export function partsOf(type: ScriptType): ScriptType[] {
  return 'name' in type && typeof type.name !== 'string' ? [type, ...[type.name].flat().flatMap(partsOf)] : [type];
}

export const typesInImports = (module: Module) =>
  module.imports.flatMap(({ sig }) => [sig.ret, ...sig.params.map(({ ty }) => ty)]);

function checkMapKeys(types: ScriptType[]) {
  for (const part of types.flatMap(partsOf))
    demand(part.kind !== 'map' || isOneOf(part.name[0], 'bool int str'), 'map key');
}

function typeOfConstant(constant: ModuleConstant): ScriptType {
  if (constant.tag === 'Value') return { kind: 'object', name: constant.of.ty };
  return { Bool: BOOL, Int: INT, Float: FLOAT, Str: STR }[constant.tag];
}

function at<T>(items: T[], index: number, what: string) {
  demand(index < items.length, `${what} out of range`);
  return items[index];
}

export function verifyModule(module: Module) {
  demand(module.format_version >= 1 && module.format_version <= 5, 'format version');
  demand(isUnique(namesOf(module.functions)), 'repeated function name');
  demand(isUnique(namesOf(module.imports)), 'repeated import name');
  demand(isUnique(namesOf(module.variables)), 'repeated variable name');
  const ids = module.variables.flatMap(({ id }) => id ?? []);
  demand(isUnique(ids) && !ids.includes(''), 'variable id');
  for (const variable of module.variables) {
    demand(!variable.default || same(typeOfConstant(variable.default), variable.ty), 'type of default');
  }
  checkMapKeys([...module.variables.map(({ ty }) => ty), ...typesInImports(module)]);
  for (const each of module.functions) verifyFunction(module, each);

  demand(isUnique(namesOf(module.events)), 'repeated event name');
  for (const { name, fields } of module.events) {
    demand(name.trim() !== '', 'blank event name');
    demand(isUnique(namesOf(fields)), 'repeated field name');
    for (const { ty } of fields) demand(isEventField(ty), 'event field type');
  }
  for (const { event, handler, scope } of module.subscriptions) {
    const { ret, params } = at(module.functions, handler, 'handler');
    demand(ret.kind === 'unit', 'handler returns a value');
    demand(
      params.every((type) => isEventField(type) || type.kind === 'object'),
      'handler parameter type',
    );
    demand(typeof scope === 'string' || module.variables[scope.of]?.ty.kind === 'component', 'component scope');
    demand(event.tag === 'Id' || event.of.trim() !== '', 'blank subscription');
    const fields = module.events.find(({ name }) => name === event.of)?.fields.map(({ ty }) => ty);
    demand(!fields || isPrefix(params, fields), 'handler does not fit its event');
  }
}

function verifyFunction(module: Module, func: ModuleFunction) {
  const { registers, params, ret, code, debug } = func;
  demand(registers.length <= 65_536, 'too many registers');
  checkMapKeys([...registers, ...params, ret]);
  demand(isPrefix(params, registers), 'registers must begin with the parameters');
  demand(code.at(-1)?.tag === 'Return' || code.at(-1)?.tag === 'Jump', 'last instruction');
  for (const instruction of code) demand(fits(module, func, instruction), `types of ${instruction.tag}`);

  let previousEnd = 0;
  for (const { start, end } of debug?.ranges ?? []) {
    demand(start >= previousEnd && start < end && end <= code.length, 'debug range');
    previousEnd = end;
  }
  for (const { register } of debug?.register_sources ?? []) at(registers, register, 'debug register');
}

function fits(module: Module, func: ModuleFunction, { tag, of }: Instruction): boolean {
  const type = (register: number) => at(func.registers, register, 'register');
  const is = (register: number, wanted: ScriptType | false) => wanted && same(type(register), wanted);
  const calls = (call: { args: number[]; dst: number | null }, params: ScriptType[], ret: ScriptType) =>
    allSame(call.args.map(type), params) && (call.dst === null || is(call.dst, ret));
  switch (tag) {
    case 'Const':
      return is(of.dst, typeOfConstant(at(module.constants, of.index, 'constant')));
    case 'Move':
      return is(of.dst, type(of.src));
    case 'Unary':
      return is(of.dst, unaryResult(of.op, type(of.src)));
    case 'Binary':
      return is(of.a, type(of.b)) && is(of.dst, binaryResult(of.op, type(of.a)));
    case 'Collection':
      return is(
        of.dst,
        collectionResult(typeof of.op === 'string' ? of.op : of.op.of, of.args.map(type), type(of.dst)),
      );
    case 'Jump':
      return Boolean(at(func.code, of.target, 'target'));
    case 'Branch':
      return at(func.code, of.then, 'target') && at(func.code, of.otherwise, 'target') && is(of.cond, BOOL);
    case 'Call': {
      const callee = at(module.functions, of.func, 'function');
      return calls(of, callee.params, callee.ret);
    }
    case 'CallNative': {
      const { sig } = at(module.imports, of.import, 'import');
      return calls(
        of,
        sig.params.map(({ ty }) => ty),
        sig.ret,
      );
    }
    case 'LoadVar':
      return is(of.dst, at(module.variables, of.var, 'variable').ty);
    case 'StoreVar':
      return is(of.src, at(module.variables, of.var, 'variable').ty);
    case 'SelfEntity':
      return is(of.dst, ENTITY);
    case 'Now':
      return is(of.dst, FLOAT);
    case 'Wait':
      return is(of.seconds, FLOAT);
    case 'Return':
      return of.value === null ? same(func.ret, UNIT) : is(of.value, func.ret);
  }
}

function unaryResult(op: string, type: ScriptType) {
  if (op === 'ToStr') return STR;
  if (op === 'Neg') return isOneOf(type, 'int float') && type;
  const [from, to] = { Not: [BOOL, BOOL], IntToFloat: [INT, FLOAT], FloatToInt: [FLOAT, INT] }[op] ?? [INT, INT];
  return same(type, from) && to;
}

function binaryResult(op: string, type: ScriptType) {
  if (op === 'Eq' || op === 'Ne') return BOOL;
  if (op === 'And' || op === 'Or') return type.kind === 'bool' && BOOL;
  if (['Lt', 'Le', 'Gt', 'Ge'].includes(op)) return isOneOf(type, 'int float str') && BOOL;
  return isOneOf(type, op === 'Add' ? 'int float str' : 'int float') && type;
}

function collectionResult(op: string | number, args: ScriptType[], dst: ScriptType): ScriptType | false {
  const [subject, ...rest] = args;
  if (typeof op === 'number') return args.length === 1 && subject.kind === 'tuple' && (subject.name[op] ?? false);
  if (op === 'MakeList') return dst.kind === 'list' && args.every((arg) => same(arg, dst.name)) && dst;
  if (op === 'MakeTuple') return { kind: 'tuple', name: args };
  if (op === 'MakeMap') {
    return dst.kind === 'map' && args.length % 2 === 0 && args.every((arg, n) => same(arg, dst.name[n % 2])) && dst;
  }
  if (subject?.kind !== 'list' && subject?.kind !== 'map') return false;
  if (!op.toLowerCase().startsWith(subject.kind)) return false;
  const [key, item] = subject.kind === 'list' ? [INT, subject.name] : subject.name;
  const shapes: Record<string, [ScriptType[], ScriptType]> = {
    Len: [[], INT],
    Get: [[key], item],
    Set: [[key, item], subject],
    Insert: [[key, item], subject],
    Remove: [[key], subject],
    Push: [[item], subject],
    Has: [[key], BOOL],
    Keys: [[], { kind: 'list', name: key }],
  };
  const [wanted, result] = shapes[op.slice(subject.kind.length)];
  return allSame(rest, wanted) && result;
}
