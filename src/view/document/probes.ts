import type { Bindings } from '../../emit/wgsl/bindings.ts';
import type { Stage } from '../../nodes/library/shader-stages.ts';
import type { Site } from '../model.ts';

export interface PreviewView {
  /** The WGSL of each stage that has an output node. */
  readonly stages: Readonly<Partial<Record<Stage, string>>>;
  readonly bindings: Bindings;
  readonly probing: Probing;
}

/** A shader for every node would grow with the square of the graph, so the page is given pieces and joins them itself. */
export interface Probing {
  /** Each comes after those that it reads. */
  readonly probes: readonly Probe[];
  readonly declarations: readonly string[];
  /** These cover every node, also those that feed no output, and `preamble` declares them. */
  readonly bindings: Bindings;
  readonly preamble: string;
}

/** One node of a material, as a statement of WGSL. */
export interface Probe {
  readonly site: Site;
  /** The node's function, if the game wrote it. Only the graphics driver can check its body. */
  readonly gameFunction?: string | undefined;
  readonly statement: string;
  /** Places in `probes` and in `declarations`. */
  readonly reads: readonly number[];
  readonly needs: readonly number[];
  /** An expression of type `vec3<f32>` for each output that can be shown. */
  readonly colours: readonly { readonly pin: string; readonly colour: string }[];
}

/** The preview's meshes have a white vertex colour, and a model matrix that leaves them where they are. */
const ENTRY_POINT = `@fragment
fn fragment_main(
    @builtin(position) frag_coord: vec4<f32>,
    @location(0) uv: vec2<f32>,
    @location(1) normal: vec3<f32>,
    @location(2) world_pos: vec3<f32>,
) -> @location(0) vec4<f32> {
    in_frag_coord = frag_coord;
    in_uv = uv;
    in_normal = normal;
    in_world_pos = world_pos;
    in_position_attribute = world_pos;
    in_normal_attribute = normal;
    in_uv_attribute = uv;
    in_color_attribute = vec4(1.0);`;

/** The declarations that these nodes need, as a module. */
export function declarationsFor({ declarations }: Probing, probes: readonly Probe[]): string {
  const needed = new Set(probes.flatMap(({ needs }) => needs));
  return declarations.filter((_, place) => needed.has(place)).join('\n\n');
}

/** A fragment shader that paints one output of a node: the one named, or else the first that can be shown. */
export function probeShader(probing: Probing, probe: Probe, pin: string | undefined): string | undefined {
  const shown = probe.colours.find((it) => it.pin === pin) ?? probe.colours[0];
  if (!shown) return undefined;
  const feeding = new Set<Probe | undefined>([probe]);
  for (const reader of feeding) for (const place of reader?.reads ?? []) feeding.add(probing.probes[place]);
  const probes = probing.probes.filter((it) => feeding.has(it));
  const body = [...probes.map(({ statement }) => statement), `return vec4(${shown.colour}, 1.0);`].map(
    (line) => `    ${line}`,
  );
  return [declarationsFor(probing, probes), probing.preamble, ENTRY_POINT, ...body, '}'].join('\n');
}
