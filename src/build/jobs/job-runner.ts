import { confirmFile } from '../../cache/file-hash.ts';
import { hashText, startHasher } from '../../cache/hash.ts';
import { type FileState, MISSING } from '../../cache/stamp.ts';
import { compilerCrashed } from '../../diagnostics/catalogue/project.ts';
import { type Diagnostic, diagnose } from '../../diagnostics/diagnostic.ts';
import type { CodeGenerator } from '../../emit/code-generator.ts';
import { messageOf } from '../../platform/errors.ts';
import type { PluginSet } from '../../plugins/plugin-set.ts';
import {
  type Compilation,
  type Entry,
  isWritten,
  type Output,
  type TargetDiagnostic,
  withOutputs,
} from '../../project/entry.ts';
import type { AssetCompiler, ParsedAsset } from '../../project/kinds/asset-kind.ts';
import { kindNamed } from '../../project/kinds/kinds.ts';
import { ProjectEnvironment } from '../../project/project-environment.ts';
import { allTargets, chooseTargets } from '../../targets/registry.ts';
import type { Placement, SourceRecorder } from '../../targets/target.ts';
import { failedJob, type Job, type JobContext, type JobResult } from './job.ts';

type Outputs = Record<string, Output | null>;
type Texts = Record<string, string>;

/** A job whose files have been read, and whose name is not in dispute. */
interface ReadJob extends Job {
  readonly placements: NonNullable<Job['placements']>;
  readonly inputs: readonly FileState[];
  /** The first input that was changed, added or removed. */
  readonly changedFile: string | undefined;
  readonly texts: Texts;
}

/** Runs jobs, on the main thread or in a worker. It does as little for each asset as the cache allows. */
export class JobRunner {
  private readonly context: JobContext;
  private readonly environment: ProjectEnvironment;
  private readonly compilers = new Map<string, AssetCompiler>();
  private readonly recorders = new Map<string, SourceRecorder>();

  private constructor(context: JobContext, plugins: PluginSet | undefined) {
    this.context = context;
    this.environment = new ProjectEnvironment(context.settings.root, context, plugins);
  }

  static async create(context: JobContext, plugins: PluginSet | undefined): Promise<JobRunner> {
    await startHasher();
    const { settings, kinds } = context;
    const runner = new JobRunner(context, plugins);
    const generators = new Map<string, CodeGenerator>();
    for (const target of chooseTargets(allTargets(settings.plugins, plugins), settings.targetNames)) {
      if (target.loadGenerator) generators.set(target.name, await target.loadGenerator());
      if (target.loadRecorder) runner.recorders.set(target.name, await target.loadRecorder());
    }
    const tools = { environment: runner.environment, options: settings.options, generators };
    for (const kind of kinds) runner.compilers.set(kind, await kindNamed(kind).loadCompiler(tools));
    return runner;
  }

  run(job: Job): JobResult {
    try {
      return this.update(job);
    } catch (error) {
      const { name, file } = job.source;
      const fault = diagnose(compilerCrashed, { file, class: name }, name, messageOf(error));
      return { ...failedJob(job, fault), wasCompiled: true };
    }
  }

  /** Tries ever more costly proofs that the entry still holds: the same bytes, then the same meaning. */
  private update(job: Job): JobResult {
    const { source, entry: before, placements } = job;
    const files = this.environment.readFiles(source);
    if ('code' in files) return failedJob(job, files);
    const inputs = files.map(({ state }) => state);
    const changedFile = firstDifference(inputs, before?.inputs ?? []);
    const intact = job.reason === null && before ? this.intactOutputs(job, before) : undefined;
    if (before && intact && changedFile === undefined && this.hasPresentLines(before)) {
      return { entry: { ...before, inputs, outputs: intact }, wasCompiled: false, texts: {} };
    }

    const compiler = this.compilers.get(source.kind);
    if (!compiler) throw new Error(`no compiler was loaded for a ${source.kind}`);
    const { parsed, ...found } = compiler(source, files);
    const read: Entry = { file: source.file, inputs, ...found, compilation: null, outputs: {} };
    if (!read.isAsset) return { entry: read, wasCompiled: false, texts: {} };
    if (placements === null) return { entry: withOutputs(read, {}, before), wasCompiled: false, texts: {} };

    const reason = job.reason ?? (changedFile ? `${changedFile} changed` : 'an output was missing or altered');
    if (!parsed || this.refuses(read.diagnostics)) {
      const settings = this.context.settings.hash;
      const compilation = { reason, settings, meaning: null, uses: [], diagnostics: [], failed: true };
      return { entry: withOutputs({ ...read, compilation }, {}, before), wasCompiled: true, texts: {} };
    }

    const readJob: ReadJob = { source, entry: before, reason, placements, inputs, changedFile, texts: {} };
    const meaning = parsed.meaning();
    const cached = before?.compilation;
    const isReusable = cached && intact && (cached.meaning === meaning || changedFile === undefined);
    const { compilation, outputs } = isReusable
      ? { compilation: cached, outputs: this.withNewRecords(readJob, intact) }
      : this.compile(readJob, parsed, reason, meaning);
    const entry = withOutputs(this.located(read, compilation, parsed), outputs, before);
    return { entry, wasCompiled: !isReusable, texts: this.context.wantsContent ? readJob.texts : {} };
  }

  private compile(
    job: ReadJob,
    parsed: ParsedAsset,
    reason: string,
    meaning: string,
  ): { compilation: Compilation; outputs: Outputs } {
    const lookUps = new Set<string>();
    const compiled = parsed.compile(lookUps);
    const diagnostics: TargetDiagnostic[] = [...compiled.diagnostics];
    const generate = this.refuses(diagnostics) ? null : compiled.generate;
    const outputs: Outputs = {};
    for (const [target, placement] of generate ? Object.entries(job.placements) : []) {
      const { files = {}, summary, diagnostics: found = [] } = generate?.(target) ?? {};
      for (const diagnostic of found) diagnostics.push({ ...diagnostic, target });
      const output = {
        folder: placement.folder,
        details: placement.details,
        files: unwritten(placement, files, job.texts),
        summary,
      };
      outputs[target] = this.refuses(found) ? null : this.withRecord(job, target, output);
    }
    const compilation: Compilation = {
      reason,
      settings: this.context.settings.hash,
      meaning: compiled.followsFromMeaning(diagnostics) ? meaning : null,
      uses: this.environment.uses(lookUps),
      diagnostics,
      failed: generate === null,
      hostCalls: generate ? compiled.hostCalls : undefined,
      declarations: compiled.declarations,
    };

    // What was made for targets that this build leaves out still holds, if nothing that it came from has changed.
    if (job.entry?.compilation && isSameWork(job, job.entry.compilation, compilation)) {
      for (const [target, output] of Object.entries(this.ofOtherTargets(job, job.entry.outputs))) {
        outputs[target] = output;
        diagnostics.push(...job.entry.compilation.diagnostics.filter((found) => found.target === target));
      }
    }
    return { compilation, outputs };
  }

  private ofOtherTargets({ placements, changedFile }: ReadJob, outputs: Entry['outputs']): Outputs {
    const holds = ([target, output]: [string, Output | null]): boolean =>
      !(target in placements) && !(output?.followsBytes && changedFile !== undefined);
    return Object.fromEntries(Object.entries(outputs).filter(holds));
  }

  /** For a save that changed the bytes and not the meaning. */
  private withNewRecords(job: ReadJob, intact: Outputs): Outputs {
    const outputs = this.ofOtherTargets(job, intact);
    for (const target of Object.keys(job.placements)) {
      const output = intact[target];
      if (output !== undefined) outputs[target] = output && this.withRecord(job, target, output);
    }
    return outputs;
  }

  private withRecord({ source, inputs, placements, texts }: ReadJob, target: string, output: Output): Output {
    const [record, placement] = [this.recorders.get(target), placements[target]];
    if (!record || !placement) return output;
    const states = unwritten(placement, record(this.context.settings.root, source, inputs, placement), texts);
    const others = output.files.filter(([path]) => !states.some((state) => state[0] === path));
    return { ...output, files: [...others, ...states], followsBytes: true };
  }

  /** Adds the compilation to the entry, with its diagnostics at their present lines. */
  private located(read: Entry, compilation: Compilation, parsed: ParsedAsset): Entry {
    const entry = { ...read, compilation, declarations: { ...read.declarations, ...compilation.declarations } };
    if (compilation.diagnostics.length === 0) return entry;
    const lookUps = compilation.uses.map(([key]) => key);
    const diagnostics = [...entry.diagnostics, ...parsed.locate(compilation.diagnostics, lookUps)];
    const usesLibraries = this.environment.libraryGraphs(lookUps).length > 0;
    const locatedIn = usesLibraries ? this.environment.facts.libraryLayout() : undefined;
    return { ...entry, diagnostics, locatedIn };
  }

  private hasPresentLines({ locatedIn }: Entry): boolean {
    return locatedIn === undefined || locatedIn === this.environment.facts.libraryLayout();
  }

  /** The outputs with fresh stamps, unless one that was written is now missing or altered. */
  private intactOutputs({ placements }: Job, entry: Entry): Outputs | undefined {
    const outputs = { ...entry.outputs };
    for (const target of this.context.wantsContent ? Object.keys(placements ?? {}) : []) {
      const output = outputs[target];
      if (!output || !isWritten(output)) continue;
      const files = output.files.map((state) => confirmFile(this.context.settings.root, state));
      if (!files.every((state) => state !== undefined)) return undefined;
      outputs[target] = { ...output, files };
    }
    return outputs;
  }

  private refuses(diagnostics: readonly Diagnostic[]): boolean {
    const { levels } = this.context.settings;
    return diagnostics.some(({ code, severity }) => severity === 'error' || levels[code] === 'error');
  }
}

/** The states of files that are yet to be written. Their text is added to `texts`. */
function unwritten({ folder }: Placement, files: Readonly<Texts>, texts: Texts): FileState[] {
  return Object.entries(folder === null ? {} : files).map(([name, text]) => {
    const path = `${folder}/${name}`;
    texts[path] = text;
    return [path, MISSING, hashText(text)];
  });
}

function isSameWork({ changedFile }: ReadJob, before: Compilation, now: Compilation): boolean {
  const isSameSource = changedFile === undefined || (now.meaning !== null && now.meaning === before.meaning);
  const basisOf = ({ settings, uses }: Compilation): string => String([settings, uses]);
  return isSameSource && basisOf(before) === basisOf(now);
}

function firstDifference(now: readonly FileState[], before: readonly FileState[]): string | undefined {
  const isIn = (states: readonly FileState[], [path, , hash]: FileState): boolean =>
    states.some((other) => other[0] === path && other[2] === hash);
  return (now.find((state) => !isIn(before, state)) ?? before.find((state) => !isIn(now, state)))?.[0];
}
