import type { FileText } from '../../cache/file-hash.ts';
import type { Config } from '../../config/types.ts';
import type { Diagnostic } from '../../diagnostics/diagnostic.ts';
import type { CodeGenerator, GeneratedCode } from '../../emit/code-generator.ts';
import type { ClassDeclarations } from '../../graph/model.ts';
import type { CompileOptions } from '../../passes/environment.ts';
import type { Listing } from '../listing.ts';
import type { ProjectEnvironment } from '../project-environment.ts';
import type { AssetSource } from './asset-source.ts';

/**
 * A kind of file that the pipeline builds. Finding and compiling are all that differs between kinds: fingerprints,
 * caching, name clashes, workers, writing, pruning and watching are the same for all.
 */
export interface AssetKind {
  readonly name: string;
  readonly plural: string;
  /** Added to a name on the command line, it picks this kind's asset where several kinds have that name. */
  readonly suffix: string;
  /** It holds no graph, so a build's result does not count it among what was compiled or cached. */
  readonly isOnlyData?: true;
  find(listing: Listing): AssetSource[];
  /** It is called in each thread that has such an asset to compile, so it should import the compiler lazily. */
  loadCompiler(tools: CompilerTools): Promise<AssetCompiler>;
  /** The kind's one output, which every build writes. Classes have none, since the config chooses their targets. */
  readonly output?: KindOutput;
}

export interface KindOutput {
  /** The name of the target that stands for it. */
  readonly target: string;
  /** Text near the start of each file, which shows that pulsar wrote it. */
  readonly mark: string;
  folderOf(source: AssetSource): string;
  /** The paths of all the files that an asset can give. */
  filesOf(source: Pick<AssetSource, 'folder'>): string[];
  /** What the scan found that has outputs, and no source any more. */
  orphans(listing: Listing): Pick<AssetSource, 'folder'>[];
  /** Globs that match all such files. */
  globs(config: Config): string[];
}

export interface CompilerTools {
  readonly environment: ProjectEnvironment;
  readonly options: CompileOptions;
  /** By target. */
  readonly generators: ReadonlyMap<string, CodeGenerator>;
}

/** Parses an asset's files, which are `source.file` and then its sidecars. */
export type AssetCompiler = (source: AssetSource, files: readonly FileText[]) => ReadAsset;

export interface ReadAsset {
  /** False for a file that was taken for an asset by its name, and turns out to be something else. */
  readonly isAsset: boolean;
  /** What other assets can use of it. */
  readonly declarations: ClassDeclarations;
  /** The file is too damaged to say what it declares. */
  readonly isIllegible?: true;
  /** These have their lines already. */
  readonly diagnostics: readonly Diagnostic[];
  /** Null after an error. */
  readonly parsed: ParsedAsset | null;
}

export interface ParsedAsset {
  /** A hash of all that `compile` can see of the files. */
  meaning(): string;
  /** Adds to `lookUps` the key of everything that it asks of the project, as `ProjectEnvironment.recording` does. */
  compile(lookUps: Set<string>): CompiledAsset;
  /** Gives diagnostics of `compile`, which may be cached ones, their present lines. */
  locate(diagnostics: readonly Diagnostic[], lookUps: readonly string[]): readonly Diagnostic[];
}

export interface CompiledAsset {
  readonly diagnostics: readonly Diagnostic[];
  /** Null after an error. */
  readonly generate: ((target: string) => GeneratedCode) | null;
  readonly hostCalls?: readonly HostCall[];
  /** The declarations that only compiling could find. */
  readonly declarations?: Partial<ClassDeclarations>;
  /** Asked last: whether any text with the same meaning would have given the same results. */
  followsFromMeaning(diagnostics: readonly Diagnostic[]): boolean;
}

/** A host function as one class declares it, with the first node that calls it. */
export interface HostCall {
  readonly name: string;
  readonly signature: string;
  readonly graph: string;
  readonly node: string;
}
