import { blocksEveryFrame } from '../../diagnostics/catalogue/passes.ts';
import type { Body, Program } from '../../ir/program.ts';
import { forEachStatement } from '../../ir/walk.ts';
import type { Findings } from '../findings.ts';
import { FlatNode } from '../flat-graph.ts';

const BLOCKING_BY_TWIN = {
  wait_http: ['http_get', 'http_post'],
  wait_command: ['shell_execute', 'shell_pipe', 'shell_timeout', 'shell_exit_code', 'run_command', 'command_success'],
  wait_file_read: ['file_read', 'file_read_lines'],
  wait_file_write: ['file_write', 'file_write_lines', 'file_append'],
  delay: ['sleep_ms'],
};

/** For each standard node that stops the whole game until it has finished, the node that stops only its own chain. */
const WAITING_TWINS = new Map(
  Object.entries(BLOCKING_BY_TWIN).flatMap(([twin, names]) => names.map((name) => [name, twin] as const)),
);

/** Warns of each blocking node that a tick can reach, also through merges and dispatches. */
export function checkBlocking({ handlers }: Program, nodes: readonly FlatNode[], findings: Findings): void {
  if (!nodes.some(({ signature }) => signature.role === 'call' && WAITING_TWINS.has(signature.name))) return;
  const reached = new Set<Body>(handlers.filter(({ name }) => name === 'tick'));
  for (const { block } of reached) {
    forEachStatement(block, (statement) => {
      if (statement.kind === 'gosub') reached.add(statement.routine);
      else if (statement.kind === 'dispatch') reached.add(statement.handler);
      const { origin } = statement;
      const twin = statement.kind === 'call' && WAITING_TWINS.get(statement.node.name);
      if (twin && origin instanceof FlatNode) findings.at(origin, undefined, blocksEveryFrame, origin.label, twin);
    });
  }
}
