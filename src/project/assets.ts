/** The files that may lie anywhere in a project, by the end of their paths. */
export const ASSET_SUFFIXES = {
  trait: '.trait.json',
  action: '.inputaction',
  declarations: 'pulsar.d.ts',
  struct: 'struct.json',
  enum: 'enum.json',
  alias: 'alias.json',
} as const;

export type AssetKind = keyof typeof ASSET_SUFFIXES;

const KINDS = Object.entries(ASSET_SUFFIXES) as [AssetKind, string][];

export function assetKindOf(path: string): AssetKind | undefined {
  return KINDS.find(([, suffix]) => path.endsWith(suffix))?.[0];
}

/** The files that only the systems look at. A build lists the sounds, and never reads one. */
export const INPUT_MAP_SUFFIX = '.inputmap';
export const SOUND_SUFFIXES: readonly string[] = ['.wav', '.ogg', '.mp3', '.flac'];
const SOUND = new RegExp(`(?:${SOUND_SUFFIXES.map(RegExp.escape).join('|')})$`, 'i');
export const isInputMap = (path: string): boolean => path.endsWith(INPUT_MAP_SUFFIX);
export const isSound = (path: string): boolean => SOUND.test(path);

export const LEVEL_SUFFIX = '.level';
/** What a level becomes in the generated crate. */
export const RESOLVED_LEVEL_FILE = 'level.json';
export const isLevel = (path: string): boolean => path.endsWith(LEVEL_SUFFIX);

export function isListedAsset(path: string): boolean {
  return assetKindOf(path) !== undefined || isInputMap(path) || isSound(path) || isLevel(path);
}

/** The editor saves a type as `Item.struct/struct.json`, or as `Item.struct.json`. */
export function isTypeFile(path: string): boolean {
  return /(?:^|[/.])(?:struct|enum|alias)\.json$/.test(path);
}
