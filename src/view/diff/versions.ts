import { readFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { statOf } from '../../cache/stamp.ts';
import { type Diagnostic, hasErrors } from '../../diagnostics/diagnostic.ts';
import { readDocument, type Sidecar } from '../../graph/read-document.ts';
import { readLibrary } from '../../graph/read-library.ts';
import { readTrait } from '../../graph/read-trait.ts';
import { systemReason, UserError } from '../../platform/errors.ts';
import { GRAPH_FILE, MATERIAL_FILE } from '../../project/folder-names.ts';
import { SIDECAR_FILES } from '../../project/scan.ts';
import { type Content, NO_CONTENT } from '../document/content.ts';
import type { DocumentKind } from '../model.ts';

/** Somewhere to read files from: the disk, or a git revision. */
export interface Tree {
  /** What goes before a path to say which tree it is in, such as `HEAD:`. */
  readonly prefix: string;
  /** Undefined if there is no such file. */
  read(file: string): string | undefined;
}

export const DISK: Tree = {
  prefix: '',
  read(file: string): string | undefined {
    if (!statOf(file)) return undefined;
    try {
      return readFileSync(file, 'utf8');
    } catch (error) {
      throw new UserError(`Cannot read ${file}: ${systemReason(error)}.`);
    }
  },
};

/** One side of a comparison. */
export type Version =
  | { readonly state: 'absent'; readonly file: string }
  | { readonly state: 'read'; readonly file: string; readonly kind: DocumentKind; readonly content: Content }
  /** `other` is sound JSON of some other kind. */
  | { readonly state: 'broken' | 'other'; readonly file: string; readonly diagnostics: readonly Diagnostic[] };

export type VersionPair = readonly [before: Version, after: Version];

export function isGraphFileName(file: string): boolean {
  return [GRAPH_FILE, MATERIAL_FILE].includes(basename(file));
}

export function isTraitFileName(file: string): boolean {
  return file.endsWith('.trait.json');
}

export function documentNameOf(file: string): string {
  return isGraphFileName(file)
    ? basename(dirname(resolve(file))).replace(/\.(class|material)$/, '')
    : basename(file, '.json');
}

export function readVersion(tree: Tree, file: string): Version {
  const text = tree.read(file);
  if (text === undefined) return { state: 'absent', file };
  const sidecar = (sidecarName: string): Sidecar | undefined => {
    const path = join(dirname(file), sidecarName);
    const saved = basename(file) === GRAPH_FILE ? tree.read(path) : undefined;
    return saved === undefined ? undefined : { file: tree.prefix + path, text: saved };
  };
  const name = documentNameOf(file);
  const label = tree.prefix + file;
  if (isTraitFileName(file)) {
    const { trait, diagnostics } = readTrait(text, label);
    if (!trait) return { state: 'broken', file, diagnostics };
    return {
      state: 'read',
      file,
      kind: 'trait',
      content: { ...NO_CONTENT, name: trait.name, traits: trait.extends, methods: trait.methods },
    };
  }
  const sidecars = { vars: sidecar(SIDECAR_FILES.vars), prefab: sidecar(SIDECAR_FILES.prefab) };
  const { document, isGraph, diagnostics } = readDocument(text, { name, file: label, ...sidecars });
  if (document)
    return { state: 'read', file, kind: basename(file) === MATERIAL_FILE ? 'material' : 'class', content: document };
  if (isGraph) return { state: 'broken', file, diagnostics };
  const library = readLibrary(text, label);
  if (!library.isLibrary) return { state: 'other', file, diagnostics };
  if (hasErrors(library.diagnostics)) return { state: 'broken', file, diagnostics: library.diagnostics };
  return { state: 'read', file, kind: 'library', content: { ...NO_CONTENT, name, macros: library.macros } };
}
