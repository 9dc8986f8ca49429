/** The files of a class, a material or another asset. It is plain data, since workers are sent it. */
export interface AssetSource {
  /** The name of its `AssetKind`. */
  readonly kind: string;
  readonly name: string;
  readonly file: string;
  /** The asset's folder. A lone file's is `Name/` beside it, and holds only outputs. */
  readonly folder: string;
  /** It is a `Name.json`, which may yet turn out not to be a graph. */
  readonly isLone: boolean;
  readonly sidecars: readonly string[];
  /** There is also a `class.ts`. */
  readonly hasScript: boolean;
}

export const CLASS_KIND = 'class';
