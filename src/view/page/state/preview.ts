import { computed, effect, signal } from '@preact/signals';
import type { Diagnostic } from '../../../diagnostics/diagnostic.ts';
import type { ParameterMember } from '../../../emit/wgsl/bindings.ts';
import { declarationsFor, type Probing, probeShader } from '../../document/probes.ts';
import { isCalledThrough } from '../../document/wiring.ts';
import { Renderer, type Shaders } from '../preview/renderer.ts';
import { resource } from './resources.ts';
import { openDocument, selected, siteOnScreen, wiring } from './screen.ts';
import { chosen, update } from './state.ts';

const materialKey = computed(() => (openDocument.value?.kind === 'material' ? openDocument.value.key : undefined));
export const preview = computed(() =>
  materialKey.value === undefined ? undefined : resource('code', materialKey.value).value?.preview,
);

/** It is started when a material is first opened. `none` means that this browser cannot draw one. */
export const renderer = signal<Renderer | 'starting' | 'none'>();

export const materialShaders = computed((): Shaders | undefined => {
  const { stages, bindings } = preview.value ?? {};
  const hasStage = stages?.fragment !== undefined || stages?.vertex !== undefined;
  return hasStage && bindings ? { ...stages, bindings, isSurface: stages?.fragment !== undefined } : undefined;
});

/** The shaders that show the selected node's value. A reroute or a macro call shows the value that passes through it. */
export const probeShaders = computed((): Shaders | undefined => {
  const [probing, node] = [preview.value?.probing, selected.value];
  if (!probing || !node) return undefined;
  const pin = node.outputs.find(({ hue }) => hue !== 'exec')?.id ?? 'result';
  const [source] = wiring.value.resolve([{ ...siteOnScreen(node.id), pin }], 'upstream');
  const probe = probing.probes.find(
    ({ site }) =>
      site.node === source?.node &&
      site.graph === source.graph &&
      isCalledThrough(site.calls.toReversed(), source.calls.toReversed()),
  );
  const isOwn = source?.node === node.id;
  const fragment = probe && probeShader(probing, probe, isOwn ? undefined : source?.pin);
  return fragment === undefined ? undefined : { fragment, bindings: probing.bindings, isSurface: false };
});

function settingKey({ name, kind }: ParameterMember): string {
  return `${materialKey.value}\n${kind}\n${name}`;
}

/** What the user has set a parameter to, or else its default. */
export function settingOf(parameter: ParameterMember): readonly number[] {
  return chosen('parameters').get(settingKey(parameter)) ?? parameter.value;
}

export function setParameter(parameter: ParameterMember, value: readonly number[]): void {
  update({ parameters: new Map(chosen('parameters')).set(settingKey(parameter), value) });
}

const driverFaults = signal<{ readonly key: string | undefined; readonly faults: readonly Diagnostic[] }>();

/** The errors that the graphics driver has found in the bodies of the game's nodes, each on the nodes that call it. */
export const shaderFaults = computed(
  () => (driverFaults.value?.key === materialKey.value && driverFaults.value?.faults) || [],
);

export function followMaterials(): void {
  effect(() => {
    const [probing, key, gpu] = [preview.value?.probing, materialKey.value, renderer.value];
    if (probing && gpu === undefined) queueMicrotask(startRenderer);
    if (!probing || !(gpu instanceof Renderer)) return;
    void checkGameNodes(probing, gpu).then((faults) => {
      if (preview.value?.probing === probing) driverFaults.value = { key, faults };
    });
  });
}

async function startRenderer(): Promise<void> {
  renderer.value = 'starting';
  renderer.value = (await Renderer.start().catch(() => undefined)) ?? 'none';
}

/** A driver stops at a module's first error, so each function is checked in a module of its own. */
async function checkGameNodes(probing: Probing, gpu: Renderer): Promise<Diagnostic[]> {
  const byFunction = Map.groupBy(
    probing.probes.filter(({ gameFunction }) => gameFunction),
    ({ gameFunction }) => gameFunction,
  );
  const checks = [...byFunction].map(async ([name, probes]) => {
    const error = await gpu.check(declarationsFor(probing, probes.slice(0, 1)));
    const message = `\`${name}\` does not compile: ${error}.`;
    return error === undefined
      ? []
      : probes.map(({ site }): Diagnostic => ({ severity: 'error', code: 'WGSL', pass: '', message, ...site }));
  });
  return (await Promise.all(checks)).flat();
}
