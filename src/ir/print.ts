import type { Block, Body, Constant, Expression, Local, Program, Routine, Statement } from './program.ts';
import { allBindingsOf, bodiesOf } from './walk.ts';

/** The IR as text, for `pulsar inspect` and for tests. It can be printed after any pass. */
export function printProgram(program: Program): string {
  return new Printer(program).print();
}

export function printConstant(value: Constant): string {
  if (Array.isArray(value)) return `[${value.map(printConstant).join(', ')}]`;
  if (typeof value === 'string') return JSON.stringify(value);
  return value === null ? 'none' : Object.is(value, -0) ? '-0' : String(value);
}

const ORIGIN_COLUMN = 72;

class Printer {
  private readonly lines: string[] = [];
  private readonly locals = new Map<Local, string>();
  private readonly routines: Map<Routine, string>;
  private readonly program: Program;

  constructor(program: Program) {
    this.program = program;
    this.routines = new Map(program.routines.map((routine, index) => [routine, `routine${index}`]));
  }

  print(): string {
    const { program, lines } = this;
    lines.push(`class ${program.name}`);
    for (const { name, type, initial } of program.variables) {
      lines.push(`var $${name}: ${type.text} = ${printConstant(initial)}`);
    }
    for (const { event, scope, handler } of program.subscriptions) {
      lines.push(`on ${event.name} (${scope}) run ${handler.name}`);
    }
    for (const body of bodiesOf(program)) {
      lines.push('', `${this.heading(body)} {`);
      this.block(body.block, '  ');
      lines.push('}');
    }
    return `${lines.join('\n')}\n`;
  }

  private heading(body: Body): string {
    if (body.kind === 'routine') return `${this.routines.get(body)}`;
    return `handler ${body.name}(${body.params.map((param) => this.declared(param)).join(', ')})`;
  }

  private local(local: Local): string {
    return this.locals.getOrInsert(local, `%${this.locals.size}`);
  }

  private declared(local: Local): string {
    return `${this.local(local)}: ${local.type.text}`;
  }

  private block(block: Block, indent: string): void {
    for (const statement of block) {
      const { head, arms = [] } = this.statement(statement);
      const shown = arms.filter(([, inner], index) => inner.length > 0 || index === 0 || statement.kind === 'switch');
      const line = `${indent}${head}${shown[0] ? ` ${shown[0][0]}{` : ''}`;
      this.lines.push(`${line.padEnd(ORIGIN_COLUMN)} ; ${statement.origin.id}`);
      for (const [index, [label, inner]] of shown.entries()) {
        if (index > 0) this.lines.push(`${indent}} ${label}{`);
        this.block(inner, `${indent}  `);
      }
      if (shown.length > 0) this.lines.push(`${indent}}`);
    }
  }

  private statement(statement: Statement): { head: string; arms?: [label: string, block: Block][] } {
    switch (statement.kind) {
      case 'assign': {
        const value = this.expression(statement.value);
        return { head: `${this.declared(statement.local)} = ${value}` };
      }
      case 'store':
        return {
          head: `$${statement.variable.name} = ${this.expression(statement.value)}${statement.limitsPush ? ' within the limit' : ''}`,
        };
      case 'call':
      case 'callback': {
        const call = `call ${statement.node.name}(${this.all(statement.args)})`;
        const results = [statement.kind === 'call' ? statement.fired : null, statement.result].filter(
          (local) => !!local,
        );
        const head = results.length > 0 ? `${results.map((local) => this.declared(local)).join(', ')} = ${call}` : call;
        if (statement.kind === 'call') return { head };
        return {
          head,
          arms: statement.outputs.map((block, index) => [`${statement.node.execOutputs[index]} `, block]),
        };
      }
      case 'if':
        return {
          head: `if ${this.expression(statement.condition)}`,
          arms: [
            ['', statement.whenTrue],
            ['else ', statement.whenFalse],
          ],
        };
      case 'switch': {
        const cases = statement.cases.map(({ match, bindings, block }): [string, Block] => [
          `case ${printConstant(match)}${bindings?.length ? `(${bindings.map((local) => this.local(local)).join(', ')})` : ''} `,
          block,
        ]);
        return { head: `switch ${this.expression(statement.value)}`, arms: [...cases, ['else ', statement.otherwise]] };
      }
      case 'for':
        return {
          head: `for ${this.local(statement.index)} below ${this.expression(statement.count)}`,
          arms: [['', statement.block]],
        };
      case 'each': {
        const names = allBindingsOf(statement).map((local) => this.local(local));
        const until = statement.stop ? ` until ${this.expression(statement.stop)}` : '';
        const head = `for ${names.join(', ')} in ${this.expression(statement.collection)}${until}`;
        return { head, arms: [['', statement.block]] };
      }
      case 'while': {
        const test = `while ${this.expression(statement.condition)}`;
        if (statement.head.length === 0) return { head: test, arms: [['', statement.block]] };
        return {
          head: 'loop',
          arms: [
            ['', statement.head],
            [`${test} `, statement.block],
          ],
        };
      }
      case 'wait':
        return { head: `wait ${statement.until} ${this.expression(statement.value)}` };
      case 'dispatch':
        return { head: `dispatch ${statement.handler.name}(${this.all(statement.args)})` };
      case 'gosub':
        return { head: `gosub ${this.routines.get(statement.routine)}` };
      case 'publish':
        return { head: `${statement.channel} ${statement.event.name}(${this.all(statement.args)})` };
      case 'limit':
        return { head: `limit ${statement.of}(${this.all(statement.args)}) + ${statement.added}` };
      case 'trace':
        return { head: `trace ${statement.phase}(${this.all(statement.args)})` };
    }
  }

  private all(expressions: readonly Expression[]): string {
    return expressions.map((expression) => this.expression(expression)).join(', ');
  }

  private expression(expression: Expression): string {
    switch (expression.kind) {
      case 'literal':
        return printConstant(expression.value);
      case 'local':
        return `${expression.last ? 'move ' : ''}${this.local(expression.local)}`;
      case 'variable':
        return `${expression.last ? 'move ' : ''}$${expression.variable.name}`;
      case 'operation':
        return `${expression.operator}(${this.all(expression.args)})`;
      case 'apply':
        return `${expression.node.name}(${this.all(expression.args)})`;
      case 'convert':
        return `(${this.all(expression.args)} as ${expression.type.text})`;
      case 'part':
        return `${expression.last ? 'move ' : ''}${this.all(expression.args)}.${expression.index}`;
      case 'slot':
        return `slot ${expression.id}`;
      case 'self':
      case 'now':
        return expression.kind;
    }
  }
}
