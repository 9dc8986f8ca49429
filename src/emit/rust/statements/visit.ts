import type { Statement } from '../../../ir/program.ts';
import { value } from '../expressions/operands.ts';
import { type Method, writtenRoutine } from '../method.ts';
import { indent } from '../text.ts';
import { writeBlock } from './block.ts';
import { type Arms, writeIf } from './branches.ts';
import { enterDispatch, limit } from './budget.ts';
import { writeCall, writeCallback } from './call-statements.ts';
import { writeEach, writeFor } from './loops.ts';
import { writeSwitch } from './matches.ts';
import { publish, trace } from './messages.ts';
import { assign, store } from './stores.ts';

/* Statements that cannot reach a wait. The others are in waits.ts. */

const PLAIN_ARMS: Arms = { write: writeBlock, idle: null };

export function visitStatement(method: Method, statement: Statement, depth: number): void {
  const pad = indent(depth);
  switch (statement.kind) {
    case 'assign':
      method.text += pad + assign(method, statement);
      break;
    case 'store':
      method.text += store(method, statement, pad);
      break;
    case 'call':
      writeCall(method, statement, pad);
      break;
    case 'if':
      writeIf(method, statement, depth, PLAIN_ARMS);
      break;
    case 'switch':
      writeSwitch(method, statement, depth, PLAIN_ARMS);
      break;
    case 'for':
      writeFor(method, statement, depth);
      break;
    case 'each':
      writeEach(method, statement, depth);
      break;
    case 'dispatch': {
      const name = method.owner.handlerName(statement.handler);
      const args = statement.args.map((argument) => `, ${value(method, argument)}`).join('');
      method.text += `${enterDispatch(method, statement, pad)}${pad}self.${name}(cx${args})?;\n${pad}cx.leave_dispatch();\n`;
      break;
    }
    case 'gosub': {
      const routine = writtenRoutine(method.owner, statement.routine);
      method.usesContext = true;
      if (routine.spends) method.spendings++;
      if (routine.usesLocals) method.localsMentions++;
      method.text += `${pad}self.${routine.name}(${routine.usesLocals ? 'cx, locals' : 'cx'})?;\n`;
      break;
    }
    case 'publish':
      method.text += `${pad}${publish(method, statement)};\n`;
      break;
    case 'callback':
      writeCallback(method, statement, depth);
      break;
    case 'limit':
      method.text += limit(method, statement, pad);
      break;
    case 'trace':
      method.text += `${pad}${trace(method, statement)};\n`;
      break;
    case 'while':
    case 'wait':
      throw new Error(`Node ${statement.origin.id} waits in a body that is marked as never waiting.`);
  }
}
