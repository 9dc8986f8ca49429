// It adds the engine's nodes for maps and sets to `NODES`.
import '../../reference/language.ts';
import { NODES } from '../../reference/nodes.ts';
import { type ScriptType, scriptType, splitAtCommas } from '../../reference/values.ts';
import { hasShared, readShared } from '../../support/shared.ts';
import type { Signature } from './format.ts';

/** What the engine has registered. A generic native's signature depends on its element type. */
export interface Native {
  signature(element?: ScriptType): Signature;
  generic?: boolean;
  capability?: string;
}

export function native(params: string[], returns = '()'): Native {
  return {
    generic: /\bT\b/.test([...params, returns].join()),
    signature: (element) => ({
      params: params.map((param) => ({
        ty: scriptType(param.replace('inout ', ''), element),
        inout: param.startsWith('inout '),
      })),
      ret: scriptType(returns, element),
    }),
  };
}

const SHORT: Record<string, string> = { i: 'i64', f: 'f64', s: 'String', b: 'bool', E: 'Entity' };

const vector = (axes: string) =>
  `new(${[...axes].map(() => 'f')})V; ${[...axes].join(' ')}(V)f; ${[...axes].map((axis) => `with_${axis}`).join(' ')}(V,f)V;` +
  'add sub(V,V)V; dot distance(V,V)f; eq(V,V)b; scale(V,f)V; length(V)f; normalize(V)V; to_string(V)s;' +
  'lerp(V,V,f)V; approx_eq(V,V,f)b';

/** `V` is the family's own type. */
const FAMILIES: Record<string, string> = {
  math: 'sin cos tan asin acos atan sqrt abs floor ceil round exp ln sign to_radians to_degrees(f)f; atan2 pow min max(f,f)f; clamp lerp(f,f,f)f; pi()f',
  int: 'abs(i)i; min max(i,i)i; clamp(i,i,i)i',
  string: 'len parse_int(s)i; contains(s,s)b; to_upper to_lower trim(s)s; parse_float(s)f',
  log: 'info warn error(s)',
  entity: 'is_alive(E)b; none spawn()E; despawn(E)',
  world: 'find_by_name find_by_stable_id(s)E; spawn(s,f,f,f)E; spawn_child(E,s,f,f,f)E; destroy set_view_target(E)',
  game: 'apply_damage(E,f); load_level set_input_mode(s); quit(); instance()E',
  timer: 'set(f,b)i; clear(i)b',
  wait: 'frames(i); next_tick(); until event(s)',
  schedule: 'call repeat(s,f)i; restart(s,s,f)i; clear pending(i)b; clear_key(s)b; remaining(i)f',
  Transform:
    'position rotation_degrees scale(V&)Vec3; entity(V&)E; of(E)V&; exists(V&)b; set_position translate set_rotation_degrees set_scale(V&,Vec3)',
  Vec2: vector('xy'),
  Vec3: `${vector('xyz')}; cross(V,V)V`,
  Vec4: vector('xyzw'),
  DVec3: vector('xyz'),
  Quat: 'new(f,f,f,f)V; identity()V; from_axis_angle(Vec3,f)V; x y z w(V)f; normalize inverse(V)V; to_string(V)s; mul(V,V)V; eq(V,V)b; rotate(V,Vec3)Vec3; same_rotation(V,V,f)b',
  Mat4: 'identity()V; from_translation(Vec3)V; from_scale_rotation_translation(Vec3,Quat,Vec3)V; mul(V,V)V; eq(V,V)b; approx_eq(V,V,f)b; inverse(V)V; to_string(V)s; transform_point(V,Vec3)Vec3; element(V,i,i)f',
};

const CAPABILITIES: Record<string, string> = {
  'File I/O': 'fs',
  Process: 'process',
  Shell: 'process',
  HTTP: 'net',
  Network: 'net',
  Env: 'env',
};

export interface CatalogNode {
  name: string;
  kind: string;
  category: string;
  params: { type: string }[];
  returns: string | null;
  vm?: false;
  intrinsic?: true;
  upstream_stub?: true;
}

/** The engine's own list of its standard nodes; empty where the samples are absent. */
export const CATALOG: CatalogNode[] = hasShared ? JSON.parse(readShared('nodes/catalog.json')) : [];

export const ENGINE_NATIVES = new Map<string, Native>();

for (const [family, groups] of Object.entries(FAMILIES)) {
  const long = (type: string) => SHORT[type] ?? type.replace(/^V\b/, family);
  for (const group of groups.split(';')) {
    const [, names, params, returns] = /^\s*(.*)\((.*)\)(.*)$/.exec(group)!;
    for (const name of names.split(' ')) {
      ENGINE_NATIVES.set(`${family}::${name}`, native(splitAtCommas(params).map(long), long(returns || '()')));
    }
  }
}

for (const [name, { params, returns }] of NODES) {
  const types = params.map(({ type }) => type);
  if (!name.startsWith('native::')) ENGINE_NATIVES.set(`std::${name}`, native(types, returns));
}
for (const name of ['min', 'max']) ENGINE_NATIVES.set(`std::${name}`, native(['f64', 'f64'], 'f64'));
ENGINE_NATIVES.set('std::randexec', native(['inout i32'], 'i64'));

for (const node of CATALOG) {
  if (node.kind === 'event' || node.intrinsic || node.vm === false || node.params.length > 6) continue;
  const params = node.params.map(({ type }) => type);
  const returns = node.returns ?? '()';
  const selector = node.kind === 'control_flow';
  if (selector && returns !== '()') params.push(`inout ${returns}`);
  const made = native(params, selector ? 'i64' : returns);
  ENGINE_NATIVES.set(`std::${node.name}`, { ...made, capability: CAPABILITIES[node.category] });
}
