import { ENTITY, FLOAT, OBJECT_LENGTHS, type ScriptType, STR, spell } from '../../reference/values.ts';
import { BUILT_IN_EVENTS, type Field } from '../../reference/world.ts';
import { demand, type Module, type ModuleConstant, parseModule, readFloatAsEngine, type Signature } from './format.ts';
import { ENGINE_NATIVES, type Native } from './natives.ts';
import { isEventField, isPrefix, partsOf, typesInImports, verifyModule } from './verify.ts';

/** What a particular game adds to the engine. */
export interface Game {
  natives?: Record<string, Native>;
  components?: string[];
  /** Value types other than the maths ones. They cannot be compared or printed. */
  objects?: string[];
  events?: Record<string, Field[]>;
  capabilities?: string[];
}

const EVENT_NATIVES: Record<string, ScriptType[]> = {
  'event::emit': [STR],
  'event::send': [ENTITY, STR],
  'event::emit_to_class': [STR, STR],
};

const ENTRY_POINTS: Record<string, ScriptType[]> = { begin_play: [], end_play: [], tick: [FLOAT] };

const spellSignature = ({ params, ret }: Signature) =>
  `(${params.map(({ ty, inout }) => (inout ? 'inout ' : '') + spell(ty))}) ${spell(ret)}`;

/** Parses, verifies and links a project's modules, given by class name. Throws a `Rejection` that names the rule. */
export function loadModules(texts: Record<string, string>, game: Game = {}) {
  const modules = Object.entries(texts).map(([name, text]) => [name, parseModule(text)] as const);
  const events = new Map([...BUILT_IN_EVENTS, ...Object.entries(game.events ?? {})]);
  for (const { name, fields } of modules.flatMap(([, module]) => module.events)) {
    demand(JSON.stringify(events.get(name) ?? fields) === JSON.stringify(fields), 'event declared differently');
    events.set(name, fields);
  }
  for (const [name, module] of modules) {
    verifyModule(module);
    linkModule(module, events, game);
    demand(module.name === name, 'name of the module');
  }
  return Object.fromEntries(modules);
}

function linkModule(module: Module, events: Map<string, Field[]>, game: Game) {
  for (const { name, sig } of module.imports) linkImport(name, sig, game);

  const types = [...typesInImports(module), ...module.variables.map(({ ty }) => ty)];
  for (const { name, exported, params, ret, registers, code } of module.functions) {
    for (const type of new Map([ret, ...registers].map((each) => [spell(each), each])).values()) types.push(type);
    for (const { tag, of } of code) {
      const subject = tag === 'Unary' && of.op === 'ToStr' ? of.src : tag === 'Binary' && /Eq|Ne/.test(of.op) && of.a;
      for (const part of subject === false ? [] : partsOf(registers[subject])) {
        demand(part.kind !== 'object' || part.name in OBJECT_LENGTHS, 'object cannot be compared or printed');
      }
    }
    if (exported && Object.hasOwn(ENTRY_POINTS, name)) {
      demand(ret.kind === 'unit' && `${params.map(spell)}` === `${ENTRY_POINTS[name].map(spell)}`, 'entry point');
    }
  }
  for (const part of types.flatMap(partsOf)) {
    if (part.kind === 'component') demand(['Transform', ...(game.components ?? [])].includes(part.name), 'component');
    if (part.kind === 'object') demand(part.name in OBJECT_LENGTHS || game.objects?.includes(part.name), 'object');
  }
  for (const constant of [...module.constants, ...module.variables.flatMap((each) => each.default ?? [])]) {
    valueOfConstant(constant);
  }
  for (const { event, handler } of module.subscriptions) {
    const fields = events.get(`${event.of}`)?.map(({ ty }) => ty);
    demand(fields, `unknown event ${event.of}`);
    demand(isPrefix(module.functions[handler].params, fields), 'handler does not fit the event');
  }
}

function linkImport(name: string, sig: Signature, game: Game) {
  const [base] = name.split('@');
  const exact = game.natives?.[name] ?? ENGINE_NATIVES.get(name);
  if (!exact && Object.hasOwn(EVENT_NATIVES, base)) {
    const types = sig.params.map(({ ty }) => ty);
    const plain = sig.params.every(({ ty, inout }) => !inout && isEventField(ty));
    demand(plain && sig.ret.kind === 'unit' && isPrefix(EVENT_NATIVES[base], types), `signature of ${name}`);
    return;
  }
  const found = exact ?? ENGINE_NATIVES.get(base);
  demand(found && (exact || found.generic), `no native ${name}`);
  demand(!found.capability || game.capabilities?.includes(found.capability), `capability of ${name}`);
  const wanted = spellSignature(found.signature(elementOf(sig)));
  demand(spellSignature(sig) === wanted, `signature of ${name}: ${spellSignature(sig)} is not ${wanted}`);
}

/** A generic native's `T`. */
export function elementOf({ params, ret }: Signature) {
  const list = params[0]?.ty ?? ret;
  return list.kind === 'list' ? list.name : undefined;
}

export function valueOfConstant({ tag, of }: ModuleConstant) {
  if (tag !== 'Value') return of;
  const numbers: number[] = /^\[.*\]$/.test(of.json)
    ? JSON.parse(of.json, (_, value, { source }: { source?: string } = {}) =>
        typeof value === 'number' ? readFloatAsEngine(source!) : value,
      )
    : [];
  const rounded = of.ty === 'DVec3' ? numbers : numbers.map(Math.fround);
  demand(rounded.length === OBJECT_LENGTHS[of.ty] && rounded.every(Number.isFinite), 'value does not decode');
  return rounded;
}
