// Turns what guests and team pods wrote into the run's inputs.
import type { Input } from '../../domain/run/inputs.ts';
import type { Books } from '../../domain/run/ledger.ts';
import type { RunState } from '../../domain/run/state.ts';
import { type Rules, podsOf } from '../../domain/spec/rules.ts';
import { type DeadLetter, letterId } from '../shared/dead-letters.ts';
import type { KafkaConnection } from '../shared/kafka.ts';
import { type InboxMessage, type ReportsMessage, inboxMessage, reportsMessage } from '../shared/messages.ts';
import { PartitionReader } from '../shared/partition.ts';
import { weddingTopics } from '../shared/topics.ts';
import { Feed } from './feed.ts';

/** Real time without a heartbeat after which a pod's work moves on: soon enough for a Medium event at speed 60. */
const POD_PATIENCE = 2500;
const INBOX_WAIT = 2000;
const REPORTS_WAIT = 600;
/** Being this far behind the reports is an outage, or a stall of this process. Pods are not blamed for either. */
const DEAF_AFTER = 1800;

export interface Heard {
  inputs: Input[];
  dead: DeadLetter[];
}

export class Hearing {
  readonly inbox: Feed<InboxMessage>;
  readonly reports: Feed<ReportsMessage>;
  readonly #uid: string;
  /** The pods that serve, known before any run starts. */
  readonly #pods = new Map<string, { team: string; heardAt: number }>();
  /** Reports from before the takeover still count, but are no sign that their pod lives. */
  #heartbeatsFrom = Infinity;

  constructor(kafka: KafkaConnection, signal: AbortSignal, uid: string, { offsets }: Books) {
    const { inbox, reports } = weddingTopics(kafka.prefix, uid);
    this.#uid = uid;
    this.inbox = new Feed(new PartitionReader(kafka, signal, inbox.name), inboxMessage, offsets.inbox);
    this.reports = new Feed(new PartitionReader(kafka, signal, reports.name), reportsMessage, offsets.reports);
  }

  async listen(arrived: () => void): Promise<void> {
    this.#heartbeatsFrom = await this.reports.reader.end();
    void this.inbox.follow(INBOX_WAIT, arrived);
    void this.reports.follow(REPORTS_WAIT, arrived);
  }

  take(state: RunState | undefined): Heard {
    const heard: Heard = { inputs: [], dead: [] };
    if (Date.now() - this.reports.freshAt > DEAF_AFTER) heard.inputs.push({ type: 'deaf', channel: 'kafka' });
    this.#takeReports(state, heard);
    this.#takeInbox(state, heard);
    return heard;
  }

  /** The teams that have too few pods for their workers. */
  awaitedTeams(rules: Rules): string[] {
    const pods = [...this.#presentPods().values()];
    return rules.teams
      .filter((team) => pods.filter((pod) => pod.team === team.name).length < podsOf(team, rules))
      .map(({ name }) => name);
  }

  /** Signs the known pods in to a run that has just started. */
  rollCall(rules: Rules): Input[] {
    return [...this.#presentPods()].map(([pod, { team }]) => attendance({ pod, team, state: 'serving' }, rules));
  }

  #presentPods(): Map<string, { team: string }> {
    for (const [pod, { heardAt }] of this.#pods) if (Date.now() - heardAt > POD_PATIENCE) this.#pods.delete(pod);
    return this.#pods;
  }

  #takeReports(state: RunState | undefined, { inputs, dead }: Heard): void {
    const delivery = this.reports.take(this.#uid);
    dead.push(...delivery.dead);
    for (const { offset, message } of delivery.messages) {
      if (message.run === state?.record.header.id) for (const report of message.reports) inputs.push(report);
      if (offset < this.#heartbeatsFrom && message.state !== 'gone') continue;
      if (message.state === 'serving') this.#pods.set(message.pod, { team: message.team, heardAt: Date.now() });
      else this.#pods.delete(message.pod);
      if (state && !state.externalTeams.has(message.team)) inputs.push(attendance(message, state.record.rules));
    }
  }

  #takeInbox(state: RunState | undefined, { inputs, dead }: Heard): void {
    const delivery = this.inbox.take(this.#uid);
    dead.push(...delivery.dead);
    for (const { message } of delivery.messages) {
      const { run, events, rejected, guestsLeft, receipts } = message;
      if (run !== state?.record.header.id) {
        const letter = {
          kind: 'unreadable',
          cause: 'its run is over',
          at: Date.now(),
          wedding: this.#uid,
          run,
        } as const;
        for (const event of events) dead.push({ ...letter, id: letterId(run, event.id), event });
        continue;
      }
      inputs.push({ type: 'events', events }, ...rejected.map((some): Input => ({ type: 'rejections', ...some })));
      if (receipts) inputs.push({ type: 'cue-receipts', receipts });
      if (guestsLeft) inputs.push({ type: 'guests-left' });
    }
  }
}

function attendance({ pod, team, state }: Pick<ReportsMessage, 'pod' | 'team' | 'state'>, rules: Rules): Input {
  if (state === 'gone') return { type: 'leave', host: pod };
  const seats = state === 'serving' ? rules.workersPerPod : 0;
  return { type: 'attend', host: { id: pod, team, seats, patience: [POD_PATIENCE, POD_PATIENCE] } };
}
