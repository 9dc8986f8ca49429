import type { Body, Handler, Program } from '../../ir/program.ts';
import type { BodyWriter } from './body-writer.ts';
import type { Code } from './code.ts';
import { requireVm, returns } from './instructions.ts';

/** An entry of `event_programs`, or of `routines`. */
export interface LinkedProgram {
  readonly key: string;
  /** Null for a routine, and for a program that only the engine runs. */
  readonly handler: Handler | null;
  /** The last piece ends in a jump or a `Return`. */
  readonly pieces: readonly Code[];
}

export interface LinkedClass {
  readonly writer: BodyWriter;
  readonly programs: readonly LinkedProgram[];
  readonly routines: readonly LinkedProgram[];
}

/** Dispatches nested deeper than this are a run-time error, which the engine would not raise. */
const MAX_DISPATCH_DEPTH = 256;
/** Copying shared bodies into each program may make the code this many times larger, beyond a free allowance. */
const MAX_GROWTH = 8;
const FREE_CHARACTERS = 4_000_000;

/** Each body once, joined by `Gosub` and `Dispatch`. `RequireVm` makes the engine refuse the class. */
export function linkExtended(program: Program, writer: BodyWriter): LinkedClass {
  const programs = program.handlers.map((handler) => {
    const { origin } = handler;
    const pieces = [writer.single(requireVm(), origin), writer.body(handler), writer.single(returns(), origin)];
    return { key: handler.name, handler, pieces };
  });
  const routines = program.routines.map((routine) => {
    const pieces = [writer.body(routine), writer.single(returns(), routine.origin)];
    return { key: `routine ${routine.index}`, handler: null, pieces };
  });
  return { writer, programs, routines };
}

/**
 * The engine cannot call one program from another, so each gets one copy of every body that it reaches. Gives null if
 * dispatches recurse or nest too deep, or if the copies would make the class too large.
 */
export function linkPortable(program: Program, writer: BodyWriter): LinkedClass | null {
  const bodies = new Map<Body, Code>();
  const codeOf = (body: Body): Code => bodies.getOrInsertComputed(body, () => writer.body(body));
  let allowance = FREE_CHARACTERS;
  for (const body of [...program.handlers, ...program.routines]) allowance += MAX_GROWTH * codeOf(body).text.length;
  if (dispatchDepth([...bodies.keys()], codeOf) > MAX_DISPATCH_DEPTH) return null;

  const programs: LinkedProgram[] = [];
  for (const { key, handler, roots } of entryPoints(program)) {
    const pieces = roots.flatMap((root) => [writer.start(root), codeOf(root)]);
    pieces.push(writer.single(returns(), roots[0].origin));
    for (const [callee, labels] of returnLabels(roots, codeOf)) {
      labels.sort((a, b) => a - b);
      pieces.push(writer.prologue(callee), codeOf(callee), writer.epilogue(callee, labels));
    }
    for (const piece of pieces) allowance -= piece.text.length;
    if (allowance < 0) return null;
    programs.push({ key, handler, pieces });
  }
  return { writer, programs, routines: [] };
}

interface EntryPoint extends Omit<LinkedProgram, 'pieces'> {
  /** The handlers that it runs in turn. */
  readonly roots: readonly [Handler, ...Handler[]];
}

/** The engine never asks for `main`, so its `begin_play` runs both, and the VM's is under another key. */
function entryPoints({ handlers }: Program): EntryPoint[] {
  const main = handlers.find(({ name }) => name === 'main');
  const beginPlay = handlers.find(({ name }) => name === 'begin_play');
  const entries = handlers.map((handler): EntryPoint => {
    const key = main && handler === beginPlay ? 'begin_play without main' : handler.name;
    return { key, handler, roots: [handler] };
  });
  if (!main) return entries;
  return [{ key: 'begin_play', handler: null, roots: beginPlay ? [beginPlay, main] : [main] }, ...entries];
}

/** For each body that the roots reach, the labels that it may return to. */
function returnLabels(roots: readonly Body[], codeOf: (body: Body) => Code): Map<Body, number[]> {
  const labels = new Map<Body, number[]>();
  const reached = [...roots];
  for (const body of reached) {
    for (const { callee, label } of codeOf(body).calls) {
      const known = labels.get(callee);
      if (known) {
        known.push(label);
      } else {
        labels.set(callee, [label]);
        reached.push(callee);
      }
    }
  }
  return labels;
}

/** The most handlers that can be running at once; infinite if one can reach itself. */
function dispatchDepth(bodies: readonly Body[], codeOf: (body: Body) => Code): number {
  const callers = new Map<Body, number>();
  for (const body of bodies) {
    for (const { callee } of codeOf(body).calls) callers.set(callee, (callers.get(callee) ?? 0) + 1);
  }
  const depths = new Map<Body, number>();
  const ordered = bodies.filter((body) => !callers.has(body));
  let deepest = 0;
  for (const body of ordered) {
    const depth = (depths.get(body) ?? 0) + (body.kind === 'handler' ? 1 : 0);
    deepest = Math.max(deepest, depth);
    for (const { callee } of codeOf(body).calls) {
      depths.set(callee, Math.max(depths.get(callee) ?? 0, depth));
      const left = (callers.get(callee) ?? 0) - 1;
      callers.set(callee, left);
      if (left === 0) ordered.push(callee);
    }
  }
  return ordered.length === bodies.length ? deepest : Number.POSITIVE_INFINITY;
}
