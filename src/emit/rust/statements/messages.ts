import type { Expression, Publish, Trace } from '../../../ir/program.ts';
import { argumentAt, orFail } from '../expressions/calls.ts';
import { receiver, stringSlice, value } from '../expressions/operands.ts';
import type { Method } from '../method.ts';
import { stringLiteral } from '../text.ts';

/* The statements that hand values to the world, which takes them as `Value`s. */

function dynamicValue(method: Method, expression: Expression): string {
  const isText = expression.kind === 'literal' && expression.type.kind === 'string';
  return isText ? `Value::from(${stringSlice(method, expression)})` : `${receiver(method, expression)}.to_value()`;
}

export function publish(method: Method, statement: Publish): string {
  const { origin, event, channel, args } = statement;
  method.usesContext = true;
  const name = stringLiteral(event.name);
  const values = args.slice(channel === 'broadcast' ? 0 : 1).map((field) => dynamicValue(method, field));
  const fields = `vec![${values.join(', ')}]`;
  switch (channel) {
    case 'broadcast':
      return `cx.broadcast(${name}, ${fields})${orFail(origin)}`;
    case 'send':
      return `cx.send(${name}, ${value(method, argumentAt(statement, 0))}, ${fields})${orFail(origin)}`;
    case 'to_class':
      return `cx.send_to_class(${name}, ${stringSlice(method, argumentAt(statement, 0))}, ${fields})${orFail(origin)}`;
  }
}

export function trace(method: Method, statement: Trace): string {
  const { origin, phase, pins } = statement;
  method.usesContext = true;
  const values = pins.map((pin, i) => `(${stringLiteral(pin)}, ${dynamicValue(method, argumentAt(statement, i))})`);
  return `cx.trace(${stringLiteral(origin.id)}, Phase::${phase === 'enter' ? 'Enter' : 'Exit'}, &[${values.join(', ')}])`;
}
