import { waitUnderCallback } from '../../diagnostics/catalogue/passes.ts';
import type { Block, Program } from '../../ir/program.ts';
import { blocksOf, bodiesOf, forEachStatement } from '../../ir/walk.ts';
import type { Findings } from '../findings.ts';
import { FlatNode } from '../flat-graph.ts';

/** Reports waits beneath callback templates, and says whether there were none. Runs after `linkBodies`. */
export function checkCallbacks(program: Program, findings: Findings): boolean {
  let isSound = true;
  for (const body of bodiesOf(program)) {
    if (!body.waits) continue;
    forEachStatement(body.block, (statement) => {
      const { origin } = statement;
      if (statement.kind !== 'callback' || !statement.outputs.some(reachesWait)) return;
      if (origin instanceof FlatNode) findings.at(origin, undefined, waitUnderCallback, origin.label);
      isSound = false;
    });
  }
  return isSound;
}

function reachesWait(block: Block): boolean {
  return block.some((statement) => {
    if (statement.kind === 'gosub') return statement.routine.waits;
    if (statement.kind === 'dispatch') return statement.handler.waits;
    return statement.kind === 'wait' || blocksOf(statement).some(reachesWait);
  });
}
