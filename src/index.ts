import type { BuildOptions, BuildResult } from './build/build-types.ts';
import type { ConfigLocation } from './config/config.ts';
import type { ProjectLibrary } from './nodes/builder/project-library.ts';
import type { WatchOptions } from './watch/watch.ts';

export type { BuildOptions, BuildResult, BuiltClass, Progress } from './build/build-types.ts';
export * from './compiler/compile-source.ts';
export type { CargoConfig, Config, DiagnosticLevel, TargetName, UserConfig } from './config/types.ts';
export { defineConfig } from './config/types.ts';
export type { Diagnostic, Severity } from './diagnostics/diagnostic.ts';
export type { GraphCheck, NodeView, PluginFinding, WireView } from './passes/plugin-contract.ts';
export { UsageError, UserError } from './platform/errors.ts';
export { definePlugin, type NodeDeclaration, type Plugin, type PluginTarget } from './plugins/plugin.ts';
export type { WatchOptions } from './watch/watch.ts';

/** Brings a project's outputs up to date. Faults in its graphs are diagnostics; a wrong config throws a `UsageError`. */
export async function build(options?: BuildOptions): Promise<BuildResult> {
  return (await import('./build/build.ts')).build(options);
}

/** Builds now and after every change, until `options.signal` is aborted. */
export async function watch(options: WatchOptions): Promise<void> {
  return (await import('./watch/watch.ts')).watch(options);
}

/** Reads a project's nodes, types, classes, events, traits and host functions, for the `library` of a `GraphBuilder`. */
export async function loadLibrary(location: ConfigLocation = {}): Promise<ProjectLibrary> {
  return (await import('./build/load-library.ts')).readLibraryOf(location);
}
