import { BOOL, ENTITY, INT, listOf, STRING, UNIT } from '../../graph/types.ts';
import type {
  Block,
  Call,
  Each,
  Expression,
  For,
  Handler,
  Local,
  Origin,
  Publish,
  Routine,
  Statement,
  Switch,
  Variable,
  Wait,
} from '../../ir/program.ts';
import { operandsOf } from '../../ir/walk.ts';
import { Assembler, type Gap, type Label, newLabel, RETURN } from './assembler.ts';
import { Expressions } from './expressions.ts';
import { boundOfResult, COUNT_BOUND } from './int-bounds.ts';
import type { MergedHandlers } from './merged-handlers.ts';
import { writeBacksOf } from './natives.ts';
import { type Floor, Registers } from './registers.ts';
import type { ModuleTables } from './tables.ts';
import { quote } from './types.ts';
import { ANY_REGISTER, constInstruction, Values } from './values.ts';

const EVENT_NATIVES = { send: 'event::send', broadcast: 'event::emit', to_class: 'event::emit_to_class' };

/** The statements that always run all their instructions. */
const STRAIGHT: ReadonlySet<Statement['kind']> = new Set(['assign', 'store', 'call', 'dispatch', 'publish']);

/** A routine that this function reaches. */
interface Subroutine {
  readonly start: Label;
  readonly floor: Floor;
  readonly sites: { readonly gap: Gap; readonly next: Label }[];
}

/** The places that go on at one point after a routine. */
interface Continuation {
  readonly next: Label;
  /** The instructions, shared by those places, that tell the routine to return there. */
  readonly lines: string[];
}

/**
 * Writes one function. Routines are reached by jumps, since they use their caller's locals and must not count towards
 * the engine's call depth. Each is written once, after all its callers.
 */
export class FunctionWriter {
  private readonly code = new Assembler();
  private readonly registers = new Registers();
  private readonly values: Values;
  private readonly expressions: Expressions;
  private readonly subroutines = new Map<Routine, Subroutine>();
  private readonly tables: ModuleTables;
  private readonly merges: MergedHandlers;
  private readonly handler: Handler;

  constructor(tables: ModuleTables, merges: MergedHandlers, handler: Handler) {
    this.merges = merges;
    this.tables = tables;
    this.handler = handler;
    this.values = new Values(tables, this.code, this.registers);
    this.expressions = new Expressions(tables, this.code, this.registers, this.values);
    for (const param of handler.params) this.expressions.lasting(param);
  }

  /** Gives a variable its initial value, unless the level or a saved game has already given it another. */
  initialize(variable: Variable): void {
    const { origin } = this.handler;
    const { values } = this;
    const [unset, done] = [newLabel(), newLabel()];
    const current = values.variable(variable, origin);
    const isUnset = values.binary('Eq', current, values.standInFor(variable, origin), BOOL, ANY_REGISTER, origin);
    this.branchOn(isUnset, unset, done, origin);
    this.code.place(unset);
    const mark = values.mark();
    values.store(variable, values.literal(variable.type, variable.initial, origin), origin);
    values.forgetSince(mark);
    this.code.place(done);
  }

  storeFirstParameter(variable: number): void {
    this.code.add(`{"StoreVar":{"var":${variable},"src":0}}`, this.handler.origin);
  }

  finish(): { json: string; registers: number; instructions: number } {
    const { name, params, block, scope, origin } = this.handler;
    this.block(block);
    this.code.add(RETURN, origin);
    for (const routine of scope.routines.toSorted((a, b) => a.index - b.index)) {
      const subroutine = this.subroutines.get(routine);
      if (subroutine) this.routine(routine, subroutine);
    }
    const { code, ranges, length } = this.code.finish();
    const { sources } = this.expressions;
    const json =
      `{"name":${quote(name)},"exported":true,` +
      `"params":[${params.map(({ type }) => this.tables.type(type, origin).json).join()}],"ret":{"kind":"unit"},` +
      `"registers":[${this.registers.json()}],"code":[\n${code}],\n` +
      `"debug":{"ranges":[${ranges}]${sources.length > 0 ? `,"register_sources":[${sources.join()}]` : ''}}}`;
    return { json, registers: this.registers.count, instructions: length };
  }

  private routine({ block, origin }: Routine, { start, floor, sites }: Subroutine): void {
    const continuations = new Map<number, Continuation>();
    const chosen = sites.map(({ next }) => {
      const destination = this.code.destination(next);
      if (!continuations.has(destination)) continuations.set(destination, { next, lines: [] });
      return continuations.get(destination)!;
    });

    this.registers.startBody(floor);
    this.values.forgetSince(0);
    // Callers spell out where to return in bool registers. A merge whose paths all go on at one place needs none.
    const bits: number[] = [];
    while (2 ** bits.length < continuations.size) bits.push(this.registers.take(this.tables.type(BOOL, origin)));
    this.code.place(start);
    this.block(block);
    this.returnTo([...continuations.values()], bits, origin);
    sites.forEach(({ gap }, at) => {
      gap.lines = chosen[at]!.lines;
    });
  }

  private returnTo(continuations: readonly Continuation[], bits: readonly number[], origin: Origin): void {
    if (continuations.length === 1) {
      this.code.jump(continuations[0]!.next, origin);
      return;
    }
    const middle = continuations.length >> 1;
    const labels = [newLabel(), newLabel()] as const;
    this.code.branch(bits[0]!, ...labels, origin);
    [continuations.slice(0, middle), continuations.slice(middle)].forEach((half, side) => {
      const choice = constInstruction(bits[0]!, this.tables.constant(`{"Bool":${side === 0}}`));
      for (const { lines } of half) lines.push(choice);
      this.code.place(labels[side]);
      this.returnTo(half, bits.slice(1), origin);
    });
  }

  private block(block: Block): void {
    const mark = this.values.mark();
    for (const statement of block) this.statement(statement);
    this.values.forgetSince(mark);
  }

  private statement(statement: Statement): void {
    const { code, expressions, values } = this;
    const { origin } = statement;
    const start = code.length;
    switch (statement.kind) {
      case 'assign': {
        const { local, value } = statement;
        expressions.define(local, expressions.copy(value, expressions.targetOf(local)), expressions.boundOf(value));
        break;
      }
      case 'store': {
        const { variable, value } = statement;
        values.store(variable, expressions.read(value, values.registerOf(variable, origin)), origin);
        break;
      }
      case 'call':
        if (statement.node.template === 'selector') this.select(statement);
        else this.call(statement);
        if (statement.node.effects === 'unknown') values.forgetVariables();
        break;
      case 'if': {
        const [whenTrue, whenFalse, end] = [newLabel(), newLabel(), newLabel()];
        this.test(statement.condition, whenTrue, whenFalse, origin);
        this.tables.sizes?.set(statement, code.length - start);
        this.arm(whenTrue, statement.whenTrue, end, origin);
        this.arm(whenFalse, statement.whenFalse, end, origin);
        code.place(end);
        break;
      }
      case 'switch':
        this.switchOn(statement);
        break;
      case 'for':
        this.forLoop(statement);
        break;
      case 'each':
        this.eachLoop(statement);
        break;
      case 'while': {
        const [body, end] = [newLabel(), newLabel()];
        const head = this.enterLoop();
        for (const each of statement.head) this.statement(each);
        this.test(statement.condition, body, end, origin);
        this.arm(body, statement.block, head, origin);
        this.leaveLoop();
        code.place(end);
        break;
      }
      case 'wait':
        this.wait(statement);
        values.forgetVariables();
        break;
      case 'dispatch': {
        const call = this.merges.redirect(statement);
        const args = values.consume(expressions.readAll(call.args));
        code.add(`{"Call":{"func":${call.handler.index},"args":[${args}],"dst":null}}`, origin);
        values.forgetVariables();
        break;
      }
      case 'gosub':
        this.gosub(statement.routine, origin);
        values.forgetVariables();
        break;
      case 'publish':
        this.publish(statement);
        break;
      case 'callback':
        // Always an error. Its outputs are still visited, for their own diagnostics.
        this.tables.node(statement.node, statement.typeArgs, origin);
        for (const output of statement.outputs) this.block(output);
        break;
      case 'limit':
      case 'trace':
        break;
      default:
        statement satisfies never;
    }
    if (this.tables.sizes && STRAIGHT.has(statement.kind)) this.tables.sizes.set(statement, code.length - start);
  }

  private arm(start: Label, block: Block, next: Label, origin: Origin): void {
    this.code.place(start);
    this.block(block);
    this.code.jump(next, origin);
  }

  private test(condition: Expression, whenTrue: Label, whenFalse: Label, origin: Origin): void {
    if (condition.kind === 'operation' && condition.operator === 'not') {
      this.test(condition.args[0]!, whenFalse, whenTrue, origin);
    } else this.branchOn(this.expressions.read(condition), whenTrue, whenFalse, origin);
  }

  private branchOn(register: number, whenTrue: Label, whenFalse: Label, origin: Origin): void {
    this.code.branch(register, whenTrue, whenFalse, origin);
    this.registers.release(register);
  }

  private switchOn({ value, cases, otherwise, origin }: Switch): void {
    const { registers, values } = this;
    const subject = this.expressions.read(value);
    const data = ['int', 'string'].includes(value.type.kind) ? null : this.tables.dataOf(value.type);
    const tag = data && this.expressions.data.tag(data, subject, origin);
    const tested = tag?.register ?? subject;
    const mark = values.mark();
    const starts = cases.map((each) => {
      const { match } = each;
      const [start, next] = [newLabel(), newLabel()];
      const candidate = tag
        ? values.literal(tag.type, tag.of(Number(match)), origin)
        : values.literal(value.type, match, origin);
      const matches = values.binary('Eq', registers.retain(tested), candidate, BOOL, ANY_REGISTER, origin);
      this.branchOn(matches, start, next, origin);
      this.code.place(next);
      return { ...each, start };
    });
    if (tag) registers.release(tag.register);
    // Each field that a case binds is one more read of the subject.
    for (const { bindings = [] } of cases) registers.retain(subject, bindings.filter(({ reads }) => reads > 0).length);
    registers.release(subject);
    values.forgetSince(mark);
    const end = newLabel();
    this.arm(newLabel(), otherwise, end, origin);
    for (const { start, match, bindings = [], block } of starts) {
      this.code.place(start);
      for (const [field, local] of bindings.entries()) {
        if (!data || local.reads === 0) continue;
        const { expressions } = this;
        const register = expressions.data.payload(
          data,
          subject,
          [Number(match), field],
          local.type,
          expressions.targetOf(local),
          origin,
        );
        expressions.define(local, register, Infinity);
      }
      this.block(block);
      this.code.jump(end, origin);
    }
    this.code.place(end);
  }

  private forLoop({ count, index, block, origin }: For): void {
    const { code, expressions, registers, values } = this;
    const limit = count.kind === 'literal' ? expressions.read(count) : expressions.copy(count, ANY_REGISTER);
    if (count.kind === 'literal') this.tables.sizes ??= new Map();
    const one = values.literal(INT, 1, origin);
    const counter = values.literalInto(INT, 0, ANY_REGISTER, origin);
    for (const statement of block) for (const operand of operandsOf(statement)) this.preloadLiterals(operand);
    const [test, end] = [newLabel(), newLabel()];
    if (count.kind !== 'literal' || (count.value as number) <= 0) code.jump(test, origin);

    const body = this.enterLoop();
    this.bind(index, registers.retain(counter), Math.min(expressions.boundOf(count), COUNT_BOUND), origin);
    this.block(block);
    // The counter is below the limit here, so this cannot overflow.
    values.binary('Add', registers.retain(counter), one, INT, counter, origin);
    code.place(test);
    this.branchOn(values.binary('Lt', counter, limit, BOOL, ANY_REGISTER, origin), body, end, origin);
    this.leaveLoop();
    code.place(end);
  }

  private eachLoop({ collection, index, key, element, block, stop, origin }: Each): void {
    const { code, expressions, registers, values } = this;
    const again = (register: number): number => registers.retain(register);
    const items = expressions.copy(collection, ANY_REGISTER);
    const list = key
      ? values.collection('MapKeys', [again(items)], listOf(key.type), ANY_REGISTER, origin)
      : again(items);
    const limit = values.collection('ListLen', [again(list)], INT, ANY_REGISTER, origin);
    const one = values.literal(INT, 1, origin);
    const counter = values.literalInto(INT, 0, ANY_REGISTER, origin);
    const [pass, next, end] = [newLabel(), newLabel(), newLabel()];

    const top = this.enterLoop();
    const mark = values.mark();
    this.branchOn(values.binary('Lt', again(counter), again(limit), BOOL, ANY_REGISTER, origin), pass, end, origin);
    code.place(pass);
    this.bind(index, again(counter), COUNT_BOUND, origin);
    const item = values.collection(
      'ListGet',
      [again(list), again(counter)],
      (key ?? element).type,
      ANY_REGISTER,
      origin,
    );
    const value = key
      ? values.collection('MapGet', [again(items), again(item)], element.type, ANY_REGISTER, origin)
      : item;
    if (key) this.bind(key, item, Infinity, origin);
    this.bind(element, value, Infinity, origin);
    this.block(block);
    if (stop) this.test(stop, end, next, origin);
    code.place(next);
    values.binary('Add', again(counter), one, INT, counter, origin);
    code.jump(top, origin);
    values.forgetSince(mark);
    this.leaveLoop();
    code.place(end);
    for (const register of [items, list, limit, counter]) registers.release(register);
  }

  /** Gives one of a loop's locals its value for this pass. */
  private bind(local: Local, register: number, bound: number, origin: Origin): void {
    if (local.storage === 'block') this.expressions.define(local, register, bound);
    else this.values.move(register, this.expressions.lasting(local), origin);
  }

  private preloadLiterals(expression: Expression): void {
    if (expression.kind === 'literal') this.values.preload(expression.type, expression.value, expression.origin);
    else if ('args' in expression) for (const arg of expression.args) this.preloadLiterals(arg);
  }

  private enterLoop(): Label {
    this.registers.enterLoop();
    this.values.forgetVariables();
    return this.code.place();
  }

  private leaveLoop(): void {
    this.registers.leaveLoop();
    this.values.forgetVariables();
  }

  private call(call: Call): void {
    const { expressions } = this;
    const { node, result, origin } = call;
    if (result) {
      const dst = expressions.targetOf(result);
      const register = expressions.settle(expressions.call(call, result.type, dst), result.type, dst, origin);
      expressions.define(result, register, boundOfResult(node));
    } else if (writeBacksOf(node) || node.derived)
      this.registers.release(expressions.call(call, node.returns, ANY_REGISTER));
    else {
      const native = this.tables.node(node, call.typeArgs, origin);
      this.values.callNative(native, expressions.readAll(call.args), UNIT, null, origin);
    }
  }

  /** The native returns which output fired, and gives the node's result back in one more argument. */
  private select({ node, typeArgs, args, result, fired, origin }: Call): void {
    const { expressions, registers, values } = this;
    const native = this.tables.node(node, typeArgs, origin);
    const operands = expressions.readAll(args);
    const out =
      node.returns.kind === 'unit'
        ? null
        : values.target(result ? expressions.targetOf(result) : ANY_REGISTER, node.returns.runtime, origin);
    if (out !== null) operands.push(result ? registers.retain(out) : out);
    const choice = values.callNative(native, operands, INT, fired && expressions.targetOf(fired), origin);
    if (fired) expressions.define(fired, choice, node.execOutputs.length);
    if (result) expressions.define(result, out ?? values.defaultOf(UNIT, origin), Infinity);
  }

  private wait({ until, value, origin }: Wait): void {
    const register = this.expressions.read(value);
    if (until === 'seconds') this.code.add(`{"Wait":{"seconds":${this.values.consume([register])}}}`, origin);
    else {
      const native = this.tables.native(`wait::${until}`, [value.type], UNIT, origin);
      this.values.callNative(native, [register], UNIT, null, origin);
    }
  }

  private gosub(routine: Routine, origin: Origin): void {
    const subroutine = this.subroutines.get(routine) ?? { start: newLabel(), floor: [], sites: [] };
    this.subroutines.set(routine, subroutine);
    this.registers.protect(subroutine.floor);
    const gap = this.code.gap(origin);
    this.code.jump(subroutine.start, origin);
    subroutine.sites.push({ gap, next: this.code.place() });
  }

  private publish({ event, channel, relays, args, origin }: Publish): void {
    this.tables.checkDeliverable(event, origin);
    const address = channel === 'broadcast' ? [] : [channel === 'send' ? ENTITY : STRING];
    const params = [...address, STRING, ...event.fields.map(({ type }) => type.runtime)];
    const operands = this.expressions.readAll(args);
    // The target hears only its own class's event, so a trait's method is sent as each class's.
    for (const name of relays ?? [event.name]) {
      const native = this.tables.native(`${EVENT_NATIVES[channel]}@${name}`, params, UNIT, origin);
      const kept = operands.map((register) => this.registers.retain(register));
      this.values.callNative(
        native,
        kept.toSpliced(address.length, 0, this.values.literal(STRING, name, origin)),
        UNIT,
        null,
        origin,
      );
    }
    this.values.consume(operands);
  }
}
