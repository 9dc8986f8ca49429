import { THEMES, type Theme, type ThemeName } from '../drawing/theme.ts';

const STORAGE_KEY = 'pulsar-theme';

/** Light or dark: the system's, until the user chooses. */
export class ColourScheme {
  private readonly system = matchMedia('(prefers-color-scheme: light)');
  private chosen = withStorage((storage) => storage.getItem(STORAGE_KEY));
  private readonly onChange: () => void;

  constructor(onChange: () => void) {
    this.onChange = onChange;
    this.system.addEventListener('change', () => this.apply());
  }

  get theme(): Theme {
    return THEMES[this.name];
  }

  toggle(): void {
    const name = this.name === 'dark' ? 'light' : 'dark';
    this.chosen = name;
    withStorage((storage) => storage.setItem(STORAGE_KEY, name));
    this.apply();
  }

  /** The style sheet takes its colours from the theme that the graph is drawn in. */
  apply(): void {
    const { hues, signs, ...plain } = this.theme;
    const { style } = document.documentElement;
    for (const [name, colour] of Object.entries({ ...plain, ...hues, ...signs }))
      style.setProperty(`--${name}`, colour);
    style.colorScheme = this.name;
    this.onChange();
  }

  private get name(): ThemeName {
    if (this.chosen === 'light' || this.chosen === 'dark') return this.chosen;
    return this.system.matches ? 'light' : 'dark';
  }
}

/** A sandboxed frame, such as a CI system's preview, refuses all access to storage. */
function withStorage<Result>(use: (storage: Storage) => Result): Result | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}
