import { createXXHash128, type IHasher } from 'hash-wasm';

let hasher: IHasher;

/** Await this before any other function here. */
export async function startEngineHasher(): Promise<void> {
  hasher ??= await createXXHash128();
}

const xxh3 = (text: string): string => hasher.init().update(text).digest();

/** A UUID, like the ids that the editor invents. Its version is 8, which is the one for a scheme of one's own. */
export function deriveClassId(name: string): string {
  return xxh3(`name:${name}`).replace(/(.{8})(.{4}).(.{3}).(.{3})/, '$1-$2-8$3-8$4-');
}

/** The name of a class's folder in the engine's store. */
export function storeKeyOf(classId: string): string {
  return /^[\w-]{1,64}$/.test(classId) ? classId : `id-${xxh3(classId)}`;
}

/** Takes the graph, the variables and the prefab, in that order. A missing file is empty. */
export function sourceHashOf(files: readonly Uint8Array[]): string {
  hasher.init();
  for (const bytes of files) {
    const length = Buffer.alloc(8);
    length.writeBigUInt64LE(BigInt(bytes.length));
    hasher.update(length).update(bytes);
  }
  return hasher.digest();
}
