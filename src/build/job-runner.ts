import { confirmFile, hashBytes, startHasher } from '../cache/file-hash.ts';
import type { ClassEntry, Compilation, TargetDiagnostic, TargetOutput } from '../cache/manifest.ts';
import { classMeaning } from '../cache/meaning.ts';
import type { FileState } from '../cache/stamp.ts';
import { OutputError, OutputWriter } from '../cache/writer.ts';
import { pluginsOf } from '../config/config.ts';
import { compilerCrashed, unwritableOutput } from '../diagnostics/catalogue/project.ts';
import { type Diagnostic, diagnose } from '../diagnostics/diagnostic.ts';
import type { CodeGenerator, GeneratedCode } from '../emit/code-generator.ts';
import { locateDiagnostics } from '../graph/locate.ts';
import type { BlueprintDocument } from '../graph/model.ts';
import type { Program } from '../ir/program.ts';
import { compileProgram } from '../passes/pipeline.ts';
import { messageOf, systemReason } from '../platform/errors.ts';
import type { PluginSet } from '../plugins/plugin-set.ts';
import type { MaterialCompiler } from '../project/material-compiler.ts';
import { targetsFor } from '../project/materials.ts';
import { ProjectEnvironment } from '../project/project-environment.ts';
import { parseClass, readClassFiles } from '../project/read-source.ts';
import { loadGenerator } from '../targets/emitters.ts';
import { hostCallsOf } from './host-functions.ts';
import { failedJob, type Job, type JobContext, type JobResult } from './job.ts';

type Outputs = ClassEntry['outputs'];

/** What the passes made of a class or a material. */
interface Compiled {
  readonly diagnostics: readonly Diagnostic[];
  /** Null if there are errors. It takes a target's position. */
  readonly emit: ((target: number) => GeneratedCode) | null;
  readonly program: Program | null;
  readonly hostPins?: ClassEntry['hostPins'];
}

/** Runs jobs, on the main thread or in a worker. It does as little for each class as the cache allows. */
export class JobRunner {
  private readonly environment: ProjectEnvironment;
  private readonly context: JobContext;
  private readonly generators: readonly CodeGenerator[];
  private readonly materials: MaterialCompiler | null;

  private constructor(
    context: JobContext,
    generators: readonly CodeGenerator[],
    materials: MaterialCompiler | null,
    plugins: PluginSet | undefined,
  ) {
    this.context = context;
    this.generators = generators;
    this.materials = materials;
    this.environment = new ProjectEnvironment(context.root, context.shared, context.declarers, plugins);
  }

  static async create(context: JobContext): Promise<JobRunner> {
    await startHasher();
    const plugins = await pluginsOf(context);
    const generators = await Promise.all(context.targets.map((target) => loadGenerator(target, plugins)));
    const shaders = context.hasMaterials ? await import('../project/material-compiler.ts') : null;
    return new JobRunner(context, generators, shaders && new shaders.MaterialCompiler(context.shared), plugins);
  }

  run(job: Job): JobResult {
    const { name, file } = job.source;
    const writer = new OutputWriter(this.context.root, this.context.mode === 'verify');
    try {
      return this.update(job, writer);
    } catch (error) {
      const fault =
        error instanceof OutputError
          ? diagnose(unwritableOutput, { file: error.path, class: name }, error.path, systemReason(error.cause))
          : diagnose(compilerCrashed, { file, class: name }, name, messageOf(error));
      return { ...failedJob(job, fault), compiled: true, written: writer.written };
    }
  }

  private update(job: Job, writer: OutputWriter): JobResult {
    const { source, previous } = job;
    const readAhead = this.environment.takeReadAhead(source.file);
    const files = readAhead?.files ?? readClassFiles(this.context.root, source);
    if ('code' in files) return failedJob(job, files);
    const inputs = files.map(({ state }) => state);
    const done = (entry: ClassEntry, compiled = false): JobResult => {
      return { entry, compiled, written: writer.written, faults: [] };
    };

    const confirmed = job.reason === null ? this.confirmOutputs(job) : undefined;
    const changedFile = firstDifference(inputs, previous?.inputs ?? []);
    const layout = this.environment.facts.libraryLayout();
    if (previous && confirmed && changedFile === undefined && (previous.locatedIn ?? layout) === layout) {
      return done({ ...previous, inputs, outputs: confirmed });
    }

    const { document, isGraph, diagnostics, ...declarations } = readAhead?.result ?? parseClass(source, files);
    this.environment.learn(source, declarations);
    const read = { file: source.file, inputs, isGraph, ...declarations, diagnostics, outputs: previous?.outputs ?? {} };
    if (!isGraph) return done({ ...read, compilation: null, outputs: {} });
    if (job.folders === null) return done({ ...read, compilation: null });

    const reason = job.reason ?? (changedFile ? `${changedFile} changed` : 'an output was missing or altered');
    if (!document || this.refuses(diagnostics)) {
      const { settings } = this.context;
      const compilation = { reason, settings, meaning: null, uses: [], diagnostics: [], failed: true, targets: {} };
      return done({ ...read, compilation }, true);
    }
    const meaning = classMeaning(document);
    const cached = previous?.compilation;
    if (cached && confirmed && (cached.meaning === meaning || changedFile === undefined)) {
      return done(
        this.located({ ...read, hostPins: previous.hostPins, compilation: cached, outputs: confirmed }, document),
      );
    }
    const compiled = this.compile(job, document, { reason, meaning, isSameText: changedFile === undefined }, writer);
    return done(this.located({ ...read, ...compiled }, document), true);
  }

  private compile(
    job: Job,
    document: BlueprintDocument,
    { reason, meaning, isSameText }: { reason: string; meaning: string; isSameText: boolean },
    writer: OutputWriter,
  ): Pick<ClassEntry, 'outputs' | 'hostPins'> & { compilation: Compilation } {
    const { environment, context } = this;
    const keys = new Set<string>();
    const result = job.source.isMaterial ? this.compileMaterial(document, keys) : this.compileClass(document, keys);
    const diagnostics: TargetDiagnostic[] = [...result.diagnostics];
    const { emit, program } = this.refuses(diagnostics) ? { emit: null, program: null } : result;
    const targets: Record<string, Compilation['targets'][string]> = {};
    const outputs = { ...job.previous?.outputs };

    for (const [index, target] of emit ? targetsFor(job.source, context.targets).entries() : []) {
      const emitted = emit!(index);
      for (const found of emitted.diagnostics ?? []) diagnostics.push({ ...found, target });
      if (this.refuses(emitted.diagnostics ?? [])) targets[target] = 'refused';
      else targets[target] = context.mode === 'check' ? 'checked' : 'written';
      if (targets[target] === 'written') outputs[target] = writeOutput(job.folders![index]!, emitted, writer);
    }

    // A number's spelling, or a place in the JSON, is not part of the meaning. Where one mattered, the bytes decide.
    const hasPaths = diagnostics.some(({ path }) => path !== undefined);
    for (const { source } of environment.libraryGraphs(keys)) {
      if (hasPaths || source.spellingMattered) keys.add(`library:${source.file}`);
    }
    const isExact = !hasPaths && !spellingMattered(document);
    const uses = environment.uses(keys);

    // The code of targets that this build does not write stays current, if nothing that it came from has changed.
    const before = job.previous?.compilation;
    const isSameSource = before && (isSameText || (isExact && before.meaning === meaning));
    if (isSameSource && before.settings === context.settings && String(before.uses) === String(uses)) {
      for (const [target, status] of Object.entries(before.targets)) {
        if (status === 'written' && (targets[target] ?? 'checked') === 'checked') targets[target] = status;
      }
    }
    const compilation = {
      reason,
      settings: context.settings,
      meaning: isExact ? meaning : null,
      uses,
      diagnostics,
      failed: emit === null,
      hostCalls: program ? hostCallsOf(program) : undefined,
      targets,
    };
    return { compilation, outputs, hostPins: result.hostPins };
  }

  private compileClass(document: BlueprintDocument, keys: Set<string>): Compiled {
    const { program, diagnostics, hostPins } = compileProgram(
      document,
      this.environment.recording(keys),
      this.context.options,
    );
    return {
      diagnostics,
      program,
      hostPins: hostPins.size > 0 ? [...hostPins] : undefined,
      emit:
        program &&
        ((target): GeneratedCode => this.generators[target]!.generate(program, document, this.context.options)),
    };
  }

  private compileMaterial(document: BlueprintDocument, keys: Set<string>): Compiled {
    const compiler = this.materials!;
    const { material, diagnostics } = compiler.compile(document, this.environment.recording(keys), keys);
    return { diagnostics, program: null, emit: material && ((): GeneratedCode => compiler.emit(material)) };
  }

  /** Adds the compilation's diagnostics to the reader's, at their present lines. */
  private located(entry: ClassEntry & { compilation: Compilation }, document: BlueprintDocument): ClassEntry {
    const { diagnostics, uses } = entry.compilation;
    if (diagnostics.length === 0) return entry;
    const libraryGraphs = this.environment.libraryGraphs(uses.map(([key]) => key));
    const graphs = [document.main, ...document.macros.map(({ graph }) => graph), ...libraryGraphs];
    const located = locateDiagnostics(diagnostics, graphs).map((found) => ({ class: document.name, ...found }));
    const locatedIn = libraryGraphs.length > 0 ? this.environment.facts.libraryLayout() : undefined;
    return { ...entry, diagnostics: [...entry.diagnostics, ...located], locatedIn };
  }

  /** The outputs with fresh stamps, unless one that should be current is missing or altered. */
  private confirmOutputs({ source, previous: entry }: Job): Outputs | undefined {
    const outputs = { ...entry?.outputs };
    for (const target of this.context.mode === 'check' ? [] : targetsFor(source, this.context.targets)) {
      if (entry?.compilation?.targets[target] !== 'written') continue;
      const files = outputs[target]!.files.map((state) => confirmFile(this.context.root, state));
      if (!files.every((state) => state !== undefined)) return undefined;
      outputs[target] = { ...outputs[target]!, files };
    }
    return outputs;
  }

  private refuses(diagnostics: readonly Diagnostic[]): boolean {
    return diagnostics.some(({ code, severity }) => severity === 'error' || this.context.levels[code] === 'error');
  }
}

function writeOutput(folder: string, { files, summary }: GeneratedCode, writer: OutputWriter): TargetOutput {
  const states = Object.entries(files).map(([name, text]): FileState => {
    const path = `${folder}/${name}`;
    const bytes = Buffer.from(text);
    return [path, writer.write(path, bytes), hashBytes(bytes)];
  });
  return { folder, files: states, summary };
}

/** The first file that was changed, added or removed. */
function firstDifference(now: readonly FileState[], before: readonly FileState[]): string | undefined {
  const isIn = (states: readonly FileState[], [path, , hash]: FileState): boolean =>
    states.some((other) => other[0] === path && other[2] === hash);
  return (now.find((state) => !isIn(before, state)) ?? before.find((state) => !isIn(now, state)))?.[0];
}

function spellingMattered({ main, variables }: BlueprintDocument): boolean {
  return main.source.spellingMattered || variables.some(({ defaultValue }) => defaultValue?.source.spellingMattered);
}
