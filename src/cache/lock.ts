import { closeSync, mkdirSync, openSync, readdirSync, readlinkSync, renameSync, unlinkSync, utimesSync } from 'node:fs';
import { hashText, startHasher } from './hash.ts';
import { statOf } from './stamp.ts';
import { CACHE_FOLDER, prepareCache } from './store.ts';

/*
 * Builds of one project take turns, first come first served, by Lamport's bakery: each holds a ticket file named
 * `<number>-<process id>-<system>-<random>`, and goes when no live ticket sorts before its own. A ticket has number 0 while its
 * owner looks for the highest number, and keeps it if the owner is alone. Nobody ever takes over another's file, so
 * removing a dead process's ticket cannot race with a new owner.
 */

const POLL_MS = 10;
const HEARTBEAT_MS = 2000;
/** A ticket this quiet is dead. Nothing else shows the death of a process on another machine or in another container. */
const SILENCE_MS = 30_000;
const NUMBER_DIGITS = 9;

export interface Waiting {
  readonly signal?: AbortSignal;
  /** Called once, if another build is ahead. */
  readonly onWait?: () => void;
}

/** Runs the work in its turn. Where the cache cannot be written it runs at once: outputs are still replaced atomically. */
export async function withLock<T>(root: string, waiting: Waiting, work: () => Promise<T>, name = 'lock'): Promise<T> {
  await startHasher();
  const folder = `${root}/${CACHE_FOLDER}/${name}`;
  const ticket = prepareCache(root) ? takeTicket(folder) : undefined;
  if (ticket === undefined) return work();
  const heartbeat = setInterval(
    () => attempt(() => utimesSync(`${folder}/${ticket}`, new Date(), new Date())),
    HEARTBEAT_MS,
  );
  try {
    for (let polls = 0; isBehindAnother(folder, ticket); polls++) {
      if (polls === 0) waiting.onWait?.();
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
      waiting.signal?.throwIfAborted();
    }
    return await work();
  } finally {
    clearInterval(heartbeat);
    attempt(() => unlinkSync(`${folder}/${ticket}`));
  }
}

function takeTicket(folder: string): string | undefined {
  const owner = `${process.pid}-${thisSystem()}-${Math.random().toString(36).slice(2)}`;
  const numbered = (number: number): string => `${String(number).padStart(NUMBER_DIGITS, '0')}-${owner}`;
  return attempt(() => {
    mkdirSync(folder, { recursive: true });
    closeSync(openSync(`${folder}/${numbered(0)}`, 'wx'));
    const tickets = readdirSync(folder);
    if (tickets.length === 1) return numbered(0);
    const ticket = numbered(1 + Math.max(...tickets.map((name) => Number.parseInt(name, 10) || 0)));
    renameSync(`${folder}/${numbered(0)}`, `${folder}/${ticket}`);
    return ticket;
  });
}

function isBehindAnother(folder: string, ticket: string): boolean {
  return (attempt(() => readdirSync(folder)) ?? []).some((other) => {
    if (other >= ticket) return false;
    const stats = statOf(`${folder}/${other}`);
    // A ticket that has gone since the listing may have been renumbered: look again.
    if (!stats || (Date.now() - stats.mtimeMs < SILENCE_MS && mayBeRunning(other))) return true;
    attempt(() => unlinkSync(`${folder}/${other}`));
    return false;
  });
}

function mayBeRunning(ticket: string): boolean {
  const [, pid, system] = ticket.split('-');
  try {
    return system !== thisSystem() || process.kill(Number(pid), 0);
  } catch (error) {
    return error instanceof Error && 'code' in error && error.code === 'EPERM';
  }
}

/** Stands for the machine and the container, outside which a process id means nothing. */
function thisSystem(): string {
  const namespace = attempt(() => readlinkSync('/proc/self/ns/pid'));
  return hashText(`${process.getBuiltinModule('node:os').hostname()} ${namespace}`);
}

/** The cache may be deleted at any moment. */
function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}
