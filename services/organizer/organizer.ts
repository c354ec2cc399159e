// The organizer's loop. Each turn takes what has arrived, decides, writes one ledger record, and only then acts on it.
import { EventEmitter } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { startState } from '../../domain/run/apply.ts';
import { type Input, type Refusal, conflict } from '../../domain/run/inputs.ts';
import { newOrders, openOrders } from '../../domain/run/orders.ts';
import type { RunState } from '../../domain/run/state.ts';
import { type StepResult, nextStepAt, step } from '../../domain/run/step.ts';
import { realTime, weddingTime } from '../../domain/time.ts';
import { postDeadLetters } from '../shared/dead-letters.ts';
import type { KafkaConnection } from '../shared/kafka.ts';
import type { Registration, RunRequest } from '../shared/registry-messages.ts';
import { Announcer } from './announcer.ts';
import { Hearing } from './hearing.ts';
import type { Ledger } from './ledger.ts';
import { type SendOrders, orderSender } from './orders.ts';
import { Pulse } from './pulse.ts';
import { changesTo, pendingRun, rulesOf, startOf, startsItselfAt } from './schedule.ts';
import { Snapshots } from './snapshots.ts';

/**
 * Each turn costs several round trips to Kafka, however little it holds. So the next begins no sooner than this, in
 * milliseconds: at once when it is quiet, and under load after enough has gathered to be worth them.
 */
const turnLength = (facts: number): number => Math.min(facts / 10, 30);

/** Someone who waits for the next turn, to add an input to it or just to see its result. */
interface Caller extends PromiseWithResolvers<Refusal | undefined> {
  run?: string;
  input?: Input;
}

export interface Setting {
  kafka: KafkaConnection;
  uid: string;
  registration: () => Registration | undefined;
  signal: AbortSignal;
}

/** Emits `step` with the state and the step's result, once its facts are in the ledger. */
export class Organizer extends EventEmitter<{ step: [RunState, StepResult] }> {
  readonly pulse = new Pulse();
  readonly #setting: Setting;
  readonly #ledger: Ledger;
  readonly #hearing: Hearing;
  readonly #announcer: Announcer;
  readonly #snapshots: Snapshots;
  readonly #sendOrders: SendOrders;
  #callers: Caller[] = [];
  #over: Error | undefined;
  #woken = Promise.withResolvers<void>();
  #obeyed: Registration | undefined | null = null;
  #askedToStart: { run: string; input?: string } | undefined;

  /** The ledger must have been taken over. */
  constructor(setting: Setting, ledger: Ledger) {
    super();
    const { kafka, signal, uid } = setting;
    this.#setting = setting;
    this.#ledger = ledger;
    this.#hearing = new Hearing(kafka, signal, uid, ledger.books);
    this.#announcer = new Announcer(kafka);
    this.#snapshots = new Snapshots(kafka, uid, ledger.books);
    this.#sendOrders = orderSender(kafka, uid);
    this.setMaxListeners(0);
  }

  /** It may be a step ahead of the ledger: good for gauges. Anything told to a client comes from `read`. */
  get state(): RunState | undefined {
    return this.#ledger.books.state;
  }

  /** Names the latest step in the ledger. */
  get lastStep(): string {
    const { epoch, seq } = this.#ledger.books.position;
    return `${epoch}.${seq}`;
  }

  readonly wake = (): void => this.#woken.resolve();

  /** Gives the input to the run, and answers once its facts are in the ledger. */
  tell(run: string, input: Input): Promise<Refusal | undefined> {
    return this.#awaitTurn({ run, input });
  }

  /** Looks at the state between two steps, when all of it is in the ledger. */
  async read<Result>(look: (state: RunState | undefined) => Result): Promise<Result> {
    await this.#awaitTurn({});
    return look(this.state);
  }

  /** Waits until every event that a coordinator has accepted so far is in the state. */
  async catchUp(): Promise<void> {
    const { inbox } = this.#hearing;
    const end = await inbox.reader.end();
    while (inbox.offset < end) await this.#awaitTurn({}, false);
  }

  /** Starts the requested run as soon as its teams are present. */
  askToStart(run: string, input?: string): void {
    this.#askedToStart = { run, input };
  }

  /** Runs until the signal aborts, or throws Deposed. */
  async run(): Promise<void> {
    const { signal } = this.#setting;
    signal.addEventListener('abort', this.wake);
    try {
      if (this.state) this.#sendOrders(this.state.record.header, openOrders(this.state));
      await this.#hearing.listen(this.wake);
      while (!signal.aborted) {
        this.#woken = Promise.withResolvers();
        const begunAt = Date.now();
        const rest = turnLength(await this.#turn()) - (Date.now() - begunAt);
        if (rest >= 1) await sleep(rest);
        const alarm = setTimeout(this.wake, this.#timeToNextStep());
        await this.#woken.promise;
        clearTimeout(alarm);
        // Lets callers read this step's state, and the rest of what has arrived join the next.
        await new Promise(setImmediate);
      }
      await this.#snapshots.save();
    } finally {
      this.#over = new Error('this organizer is no longer in charge');
      for (const caller of this.#callers) caller.reject(this.#over);
    }
  }

  #awaitTurn(call: Pick<Caller, 'run' | 'input'>, wake = true): Promise<Refusal | undefined> {
    if (this.#over) return Promise.reject(this.#over);
    const caller = { ...call, ...Promise.withResolvers<Refusal | undefined>() };
    this.#callers.push(caller);
    if (wake) this.wake();
    return caller.promise;
  }

  #timeToNextStep(): number {
    const { state } = this;
    const dueAt = state ? realTime(state.record.header.clock, nextStepAt(state)) : Infinity;
    return Math.min(Math.max(Math.ceil(dueAt - Date.now()), 1), 1000);
  }

  #mayStart(request: RunRequest): boolean {
    return (
      (this.#askedToStart?.run === request.id || startsItselfAt(request) <= Date.now()) &&
      this.#announcer.isSettled(this.state, this.#hearing.inbox.freshAt) &&
      this.#hearing.awaitedTeams(rulesOf(request)).length === 0
    );
  }

  #decide(heard: Input[], callers: Caller[]): StepResult {
    const registration = this.#setting.registration();
    const request = pendingRun(registration, this.state);
    if (request && this.#mayStart(request) && !heard.some(({ type }) => type === 'events')) {
      const started = startOf(registration!, request, this.#askedToStart?.input);
      const now = weddingTime(started.header.clock, Date.now());
      const state = (this.#ledger.books.state = startState(started, now));
      const result = step(state, now, this.#hearing.rollCall(started.rules));
      return { ...result, facts: [started, ...result.facts] };
    }
    const { state } = this;
    if (!state) return { facts: [], closed: [], refusals: [] };
    const changes = registration === this.#obeyed ? [] : changesTo(state, registration);
    this.#obeyed = registration;
    const inputs = [...heard, ...changes, ...callers.map(({ input }) => input!)];
    const result = step(state, weddingTime(state.record.header.clock, Date.now()), inputs);
    return { ...result, refusals: result.refusals.slice(heard.length + changes.length) };
  }

  /** Gives the number of new facts. */
  async #turn(): Promise<number> {
    const { kafka, signal } = this.#setting;
    const { inputs, dead } = this.#hearing.take(this.state);
    if (this.pulse.wasLost()) inputs.push({ type: 'deaf', channel: 'api' });
    const callers = [...this.#callers];
    const runId = this.state?.record.header.id;
    const telling = callers.filter(({ input, run }) => input && run === runId);
    const result = this.#decide(inputs, telling);
    const { facts, refusals } = result;
    const { state } = this;
    const { books } = this.#ledger;
    books.offsets = { inbox: this.#hearing.inbox.offset, reports: this.#hearing.reports.offset };

    await postDeadLetters(kafka, dead, { signal });
    if (state && facts.length > 0) {
      await this.#ledger.append({ run: state.record.header.id, now: state.now, offsets: books.offsets, facts });
      this.#sendOrders(state.record.header, newOrders(state, facts));
      this.emit('step', state, result);
    }

    this.#callers = this.#callers.slice(callers.length);
    if (state?.record.header.id === runId) telling.forEach(({ resolve }, index) => resolve(refusals[index]));
    for (const { input, resolve } of callers) resolve(input && conflict('that run is not open'));
    this.#announce();
    this.#snapshots.saveIfDue(facts.length);
    return facts.length;
  }

  #announce(): void {
    const registration = this.#setting.registration();
    if (!registration) return;
    const request = pendingRun(registration, this.state);
    const { offset: inboxOffset, freshAt: inboxFreshAt } = this.#hearing.inbox;
    const awaitedTeams = request ? this.#hearing.awaitedTeams(rulesOf(request)) : [];
    const { epoch } = this.#ledger.books.position;
    const { uid, stop } = registration;
    this.#announcer.announce(this.state, { uid, epoch, awaitedTeams, inboxOffset, inboxFreshAt, stop });
  }
}
