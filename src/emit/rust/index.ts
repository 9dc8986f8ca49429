export { emitRustClass, type RustClass, type RustClassFile } from './class.ts';
export { type AssembledCrate, assembleCrate, type CrateOptions } from './crate/assemble.ts';
export { classFolders } from './crate/layout.ts';
export type { MaterialSummary } from './crate/shaders.ts';
export { classModuleName } from './names.ts';
export { findRustSpan, MAPPED_FILE, mapRustClass, type RustSpan, type TextPosition } from './source-map.ts';
export type { HostFunction, RustClassSummary } from './summary.ts';
