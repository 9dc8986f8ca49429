import { assetIgnored, copyOfBuiltInTrait } from '../diagnostics/catalogue/engine-projects.ts';
import { type Diagnostic, diagnose } from '../diagnostics/diagnostic.ts';
import { readInputAction } from '../graph/engine/input-actions.ts';
import { DECLARATIONS_FILE, readNativeDeclarations } from '../graph/engine/native-declarations.ts';
import { builtInTrait, MOUNTED_TRAITS_FOLDER } from '../graph/engine/traits.ts';
import { JsonFile } from '../graph/json-file.ts';
import { readTrait } from '../graph/read-trait.ts';
import { isWithin } from '../platform/paths.ts';
import { type AssetKind, assetKindOf } from './assets.ts';
import type { AssetEntry } from './shared-inputs.ts';

type ReadAsset = Omit<AssetEntry, 'state' | 'isForEngine'>;

/** Type files have no reader here, because they are read together with the game's crates. */
const READERS: Partial<Record<AssetKind, (text: string, file: string, isForEngine: boolean) => ReadAsset>> = {
  trait(text, file, isForEngine): ReadAsset {
    const { trait, diagnostics } = readTrait(text, file, isForEngine);
    if (trait && builtInTrait(trait.id) && !isWithin(file, MOUNTED_TRAITS_FOLDER)) {
      const place = { file, ...new JsonFile(text, file).source.position(['id']) };
      diagnostics.push(diagnose(copyOfBuiltInTrait, place, trait.id));
    }
    return { trait, diagnostics: diagnostics.map(asIgnored) };
  },
  action(text, file): ReadAsset {
    const { action, diagnostics } = readInputAction(text, file);
    return { action, diagnostics: diagnostics.map(asIgnored) };
  },
  declarations: (text, file) => ({
    declarations: file === DECLARATIONS_FILE ? readNativeDeclarations(text) : undefined,
    diagnostics: [],
  }),
};

export function readAsset(text: string, file: string, isForEngine: boolean): ReadAsset {
  const kind = assetKindOf(file);
  return (kind && READERS[kind]?.(text, file, isForEngine)) ?? { diagnostics: [] };
}

/** A file that nothing needs must not stop a build. */
export function asIgnored(found: Diagnostic): Diagnostic {
  const { severity, file, line, column, message } = found;
  return severity === 'error' ? diagnose(assetIgnored, { file, line, column }, message) : found;
}
