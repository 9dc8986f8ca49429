import type { Block, Body, Program, Routine } from '../../ir/program.ts';
import { blocksOf } from '../../ir/walk.ts';

/** Drops routines that nothing calls, puts callers before callees, and marks the bodies that can reach a wait. */
export function linkBodies(program: Program): void {
  for (const routine of program.routines) routine.callers = 0;
  const bodies: Body[] = [...program.handlers];
  const callees = new Map<Body, Body[]>();
  const waiting: Body[] = [];
  for (const body of bodies) {
    const called: Body[] = [];
    body.waits = scan(body.block, called);
    if (body.waits) waiting.push(body);
    if (called.length > 0) callees.set(body, called);
    for (const callee of called) if (callee.kind === 'routine' && callee.callers++ === 0) bodies.push(callee);
  }
  program.routines = callersFirst(program, callees);
  if (waiting.length > 0) spreadWaits(waiting, callees);
}

/** Collects the bodies that a block calls, and says whether it holds a wait itself. */
function scan(block: Block, called: Body[]): boolean {
  let waits = false;
  for (const statement of block) {
    const { kind } = statement;
    if (kind === 'store' || kind === 'assign' || kind === 'call') continue;
    if (kind === 'wait') waits = true;
    else if (kind === 'gosub') called.push(statement.routine);
    else if (kind === 'dispatch') called.push(statement.handler);
    else for (const inner of blocksOf(statement)) waits = scan(inner, called) || waits;
  }
  return waits;
}

function callersFirst({ handlers }: Program, callees: ReadonlyMap<Body, Body[]>): Routine[] {
  const ordered: Body[] = [...handlers];
  const seen = new Map<Routine, number>();
  for (const body of ordered) {
    for (const callee of callees.get(body) ?? []) {
      if (callee.kind !== 'routine') continue;
      const calls = (seen.get(callee) ?? 0) + 1;
      seen.set(callee, calls);
      if (calls === callee.callers) callee.index = ordered.push(callee) - handlers.length - 1;
    }
  }
  return ordered.filter((body) => body.kind === 'routine');
}

function spreadWaits(waiting: Body[], callees: ReadonlyMap<Body, Body[]>): void {
  const callers = new Map<Body, Body[]>();
  for (const [caller, called] of callees) {
    for (const callee of called) callers.getOrInsert(callee, []).push(caller);
  }
  for (const body of waiting) {
    for (const caller of callers.get(body) ?? []) {
      if (!caller.waits) waiting.push(caller);
      caller.waits = true;
    }
  }
}
