import { computed } from '@preact/signals';
import type { Cost, NodeCost } from '../../../run/profile/profile.ts';
import type { Place } from '../../model.ts';
import { classNamed, index } from './project.ts';
import { resource } from './resources.ts';

/** The server lays the recording over the graphs again after each save. */
export const loadedProfile = computed(() => (index.value?.hasProfile ? resource('profile') : undefined));
export const profile = computed(() => loadedProfile.value?.value?.profile);

export function placeOfCost({ class: owner, graph, node, through }: Omit<NodeCost, keyof Cost>): Place | undefined {
  const entry = classNamed(owner);
  return entry && { document: entry.key, graph, node, calls: through };
}

export function shareOf(ms: number): number {
  return profile.value?.ms ? ms / profile.value.ms : 0;
}

export function showShare(ms: number): string {
  return `${(100 * shareOf(ms)).toFixed(1)}%`;
}
