import type { Severity } from '../../diagnostics/diagnostic.ts';
import type { Hue, Mark, NodeStyle } from '../model.ts';

export interface Theme {
  readonly background: string;
  readonly grid: string;
  readonly body: string;
  readonly border: string;
  readonly shadow: string;
  readonly field: string;
  readonly text: string;
  readonly faintText: string;
  readonly selection: string;
  readonly running: string;
  readonly hues: Readonly<Record<Hue, string>>;
  readonly signs: Readonly<Record<Mark | Severity, string>>;
}

export type ThemeName = keyof typeof THEMES;

/** White text reads on each of these, in both themes. */
export const HEADER_COLOURS: Readonly<Record<NodeStyle, string>> = {
  event: '#b93a48',
  function: '#2f6cc4',
  pure: '#2e8257',
  flow: '#5b6679',
  getter: '#257f8a',
  setter: '#257f8a',
  macro: '#7750c0',
  boundary: '#7750c0',
  publish: '#a85917',
  host: '#4c55c4',
  reroute: '#5b6679',
  unknown: '#74675f',
  class: '#2f6cc4',
  material: '#a8408c',
  library: '#7750c0',
  trait: '#257f8a',
  signal: '#b93a48',
};

export const THEMES = {
  dark: {
    background: '#14171d',
    grid: '#1c2028',
    body: '#232833',
    border: '#394152',
    shadow: '#00000047',
    field: '#12151b',
    text: '#e3e7ef',
    faintText: '#a9b2c3',
    selection: '#6cb2ff',
    running: '#ffc53d',
    hues: {
      exec: '#dfe4ee',
      bool: '#f2606b',
      int: '#3dd6c0',
      float: '#9be15d',
      string: '#f078d2',
      entity: '#6cb6ff',
      component: '#aea6ff',
      vector: '#f7c948',
      data: '#ff9a56',
      any: '#929bad',
    },
    signs: { added: '#3fd07a', removed: '#ff8589', changed: '#ffb224', error: '#ff8589', warning: '#ffb224' },
  },
  light: {
    background: '#f3f5f8',
    grid: '#e6e9ef',
    body: '#ffffff',
    border: '#c6cdd9',
    shadow: '#1b243a1a',
    field: '#edf0f5',
    text: '#1d2430',
    faintText: '#4d576a',
    selection: '#0b5fc4',
    running: '#9a5b00',
    hues: {
      exec: '#485266',
      bool: '#b81d2d',
      int: '#02665b',
      float: '#356708',
      string: '#a01c82',
      entity: '#0b58ae',
      component: '#5342cc',
      vector: '#755600',
      data: '#993f08',
      any: '#5d687b',
    },
    signs: { added: '#086630', removed: '#b41922', changed: '#824e00', error: '#b41922', warning: '#824e00' },
  },
} as const satisfies Record<string, Theme>;

/** A `#rrggbb` colour made translucent. */
export function withAlpha(colour: string, alpha: number): string {
  const byte = Math.round(alpha * 255);
  return colour + byte.toString(16).padStart(2, '0');
}

/** The first three channels, each from 0 to 1, as `#rrggbb`. */
export function hexColour(channels: readonly number[]): string {
  const bytes = channels.slice(0, 3).map((channel) => Math.round(Math.min(Math.max(channel, 0), 1) * 255));
  return `#${bytes.map((byte) => byte.toString(16).padStart(2, '0')).join('')}`;
}
