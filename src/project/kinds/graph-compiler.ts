import type { Diagnostic } from '../../diagnostics/diagnostic.ts';
import { locateDiagnostics } from '../../graph/locate.ts';
import { type BlueprintDocument, declarationsOf } from '../../graph/model.ts';
import type { ProjectEnvironment } from '../project-environment.ts';
import type { AssetCompiler, CompiledAsset, ParsedAsset } from './asset-kind.ts';
import { classMeaning } from './meaning.ts';

type Passes = (document: BlueprintDocument, lookUps: Set<string>) => Omit<CompiledAsset, 'followsFromMeaning'>;

/** What the compilers of classes and materials share: both read a graph, which may call library macros. */
export function graphCompiler(environment: ProjectEnvironment, passes: Passes): AssetCompiler {
  const parsedOf = (document: BlueprintDocument): ParsedAsset => ({
    meaning: () => classMeaning(document),

    compile(lookUps): CompiledAsset {
      const compiled = passes(document, lookUps);
      // A number's spelling, or a place in the JSON, is not part of the meaning. Where one mattered, the bytes decide.
      const followsFromMeaning = (found: readonly Diagnostic[]): boolean => {
        const hasPaths = found.some(({ path }) => path !== undefined);
        for (const { source } of environment.libraryGraphs(lookUps)) {
          if (hasPaths || source.spellingMattered) lookUps.add(`library:${source.file}`);
        }
        return !hasPaths && !spellingMattered(document);
      };
      return { ...compiled, followsFromMeaning };
    },

    locate(diagnostics, lookUps): Diagnostic[] {
      const graphs = [document.main, ...document.macros.map(({ graph }) => graph)];
      const located = locateDiagnostics(diagnostics, [...graphs, ...environment.libraryGraphs(lookUps)]);
      return located.map((found) => ({ class: document.name, ...found }));
    },
  });

  return (source, files) => {
    const read = environment.parse(source, files);
    const { document, isGraph, diagnostics } = read;
    const isIllegible = (document === null && read.events.length === 0) || undefined;
    const parsed = document && parsedOf(document);
    return { isAsset: isGraph, declarations: declarationsOf(read), isIllegible, diagnostics, parsed };
  };
}

function spellingMattered({ main, variables }: BlueprintDocument): boolean {
  return main.source.spellingMattered || variables.some(({ defaultValue }) => defaultValue?.source.spellingMattered);
}
