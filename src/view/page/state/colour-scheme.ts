import { computed, effect, signal } from '@preact/signals';
import { THEMES, type ThemeName } from '../../drawing/theme.ts';

const STORAGE_KEY = 'pulsar-theme';
const SYSTEM_IS_LIGHT = matchMedia('(prefers-color-scheme: light)');

const systemIsLight = signal(SYSTEM_IS_LIGHT.matches);
const preferred = signal(withStorage((storage) => storage.getItem(STORAGE_KEY)));

/** Light or dark: the system's, until the user chooses. */
const themeName = computed((): ThemeName => {
  if (preferred.value === 'light' || preferred.value === 'dark') return preferred.value;
  return systemIsLight.value ? 'light' : 'dark';
});

export const theme = computed(() => THEMES[themeName.value]);

export function toggleTheme(): void {
  const name = themeName.value === 'dark' ? 'light' : 'dark';
  preferred.value = name;
  withStorage((storage) => storage.setItem(STORAGE_KEY, name));
}

/** The style sheet takes its colours from the theme that the graph is drawn in. */
export function followTheme(): void {
  SYSTEM_IS_LIGHT.addEventListener('change', ({ matches }) => {
    systemIsLight.value = matches;
  });
  effect(() => {
    const { hues, signs, ...plain } = theme.value;
    const { style } = document.documentElement;
    for (const [name, colour] of Object.entries({ ...plain, ...hues, ...signs }))
      style.setProperty(`--${name}`, colour);
    style.colorScheme = themeName.value;
  });
}

/** A sandboxed frame, such as a CI system's preview, refuses all access to storage. */
function withStorage<Result>(use: (storage: Storage) => Result): Result | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}
