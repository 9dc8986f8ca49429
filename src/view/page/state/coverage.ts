import { computed } from '@preact/signals';
import { index } from './project.ts';
import { resource } from './resources.ts';
import { graph, openDocument } from './screen.ts';

export const loadedCoverage = computed(() => (index.value?.hasCoverage ? resource('coverage') : undefined));
export const coverage = computed(() => loadedCoverage.value?.value);

/** What the scenarios missed in the graph on screen, by node. */
export const gapsOnScreen = computed(() => {
  const { kind, name } = openDocument.value ?? {};
  const own = coverage.value?.gaps.filter(
    (gap) => kind === 'class' && gap.class === name && gap.graph === graph.value?.id,
  );
  return new Map(own?.map((gap) => [gap.node, gap]));
});
