// Reads what the recorder stored. Every value in a filter is a validated string or number, never a request's object.
import type { EventRecord } from '../../domain/history/event-record.ts';
import { type RunSummary, summarizeRun } from '../../domain/history/report.ts';
import { type RunRecord, loadRun } from '../../domain/history/run-record.ts';
import type { DeadLetter } from '../shared/dead-letters.ts';
import { log, messageOf } from '../shared/log.ts';
import { type Page, type Paging, pageOf } from '../shared/paging.ts';
import { WITHOUT_LISTS, deadLetterOf, eventKeys, unpackPayloads } from '../shared/store/documents.ts';
import { EVENTS_BY_KIND, type Store } from '../shared/store/store.ts';
import { unavailable } from './http/problem.ts';

const NAME = 'record.header.wedding.name';
const START = 'record.header.clock.startsAt';
/** A filter that cannot fill one page from this many counts as rare. */
const NEARBY_PAGES = 20;
const STREAMED_PAGE = 500;

/** Weddings that shared a name over time share its history, unless `uid` picks one. */
export interface Owner {
  name?: string;
  uid?: string;
}

export type EventFilter = Partial<
  Pick<EventRecord, 'status' | 'priority' | 'event_type' | 'guest' | 'team' | 'worker'>
>;

/** What comes after a document, in order of a time and then of id. */
const following = (field: string, time: number, id: string): object => ({
  [field]: { $gte: time },
  $or: [{ [field]: { $gt: time } }, { _id: { $gt: id } }],
});

const ownedBy = ({ name, uid }: Owner): object => ({ [NAME]: name, 'record.header.wedding.uid': uid });

export class Archive {
  readonly #store: Store;

  constructor(store: Store) {
    this.#store = store;
  }

  /** Oldest first. The cursor is a run's id. */
  async runs(owner: Owner, { limit, after }: Paging<string>): Promise<Page<RunSummary>> {
    const last = after === undefined ? undefined : (await this.run(owner, after))?.header;
    const later = last && following(START, last.clock.startsAt, last.id);
    const query = this.#store.runs.find({ ...ownedBy(owner), ...later }).select(WITHOUT_LISTS);
    const found = await this.#read(() =>
      query
        .sort(`${START} _id`)
        .limit(limit + 1)
        .lean(),
    );
    return pageOf(
      found.map(({ record }) => summarizeRun(loadRun(record))),
      limit,
      ({ id }) => id,
    );
  }

  /** The latest run that has this id, number or name, or the very latest. */
  async run(owner: Owner, which = 'latest'): Promise<RunRecord | undefined> {
    const number = /^\d{1,9}$/.test(which) ? [{ 'record.header.number': Number(which) }] : [];
    const named = which === 'latest' ? {} : { $or: [{ _id: which }, { 'record.header.name': which }, ...number] };
    const found = await this.#read(() =>
      this.#store.runs
        .findOne({ ...ownedBy(owner), ...named })
        .sort(`-${START}`)
        .lean(),
    );
    return found ? loadRun(found.record) : undefined;
  }

  async event(run: string, id: string): Promise<EventRecord | undefined> {
    const found = await this.#read(() => this.#store.events.find({ run, 'record.id': id }).lean());
    return found.map(({ record }) => unpackPayloads(record)).at(-1);
  }

  /** In order of acceptance. */
  async events(run: RunRecord, filter: EventFilter, { limit, after = 0 }: Paging<number>): Promise<Page<EventRecord>> {
    const { id } = run.header;
    const matching = Object.fromEntries(Object.entries(filter).map(([field, value]) => [`record.${field}`, value]));
    const nearby = after + NEARBY_PAGES * limit;
    // No one plan suits every filter: a common one fills its page from the next events, a rare one needs the index.
    const mayBeRare = filter.guest === undefined && nearby < run.totals.accepted;
    const found = await this.#firstEvents(
      { ...matching, _id: eventKeys(id, after, mayBeRare ? nearby : undefined) },
      limit + 1,
    );
    if (mayBeRare && found.length <= limit) {
      const further = { ...matching, run: id, _id: eventKeys(id, nearby) };
      found.push(...(await this.#firstEvents(further, limit + 1 - found.length, EVENTS_BY_KIND)));
    }
    return pageOf(found, limit, ({ serial }) => serial);
  }

  /** Every event of a run, a page at a time. */
  async *allEvents(run: string): AsyncGenerator<EventRecord[]> {
    for (let after = 0; ;) {
      const events = await this.#firstEvents({ _id: eventKeys(run, after) }, STREAMED_PAGE);
      if (events.length > 0) yield events;
      if (events.length < STREAMED_PAGE) return;
      after = events.at(-1)!.serial;
    }
  }

  /** Oldest first. The cursor is a letter's id. */
  async deadLetters(
    filter: Partial<Pick<DeadLetter, 'wedding' | 'kind'>>,
    { limit, after }: Paging<string>,
  ): Promise<Page<DeadLetter>> {
    const last = after === undefined ? undefined : await this.deadLetter(after);
    const later = last && following('letter.at', last.at, last.id);
    const query = this.#store.deadLetters.find({
      'letter.wedding': filter.wedding,
      'letter.kind': filter.kind,
      ...later,
    });
    const found = await this.#read(() =>
      query
        .sort('letter.at _id')
        .limit(limit + 1)
        .lean(),
    );
    return pageOf(found.map(deadLetterOf), limit, ({ id }) => id);
  }

  async deadLetter(id: string): Promise<DeadLetter | undefined> {
    const found = await this.#read(() => this.#store.deadLetters.findById(id).lean());
    return found ? deadLetterOf(found) : undefined;
  }

  async #firstEvents(filter: object, limit: number, hint?: typeof EVENTS_BY_KIND): Promise<EventRecord[]> {
    const query = this.#store.events.find(filter).sort('_id').limit(limit);
    const found = await this.#read(() => (hint ? query.hint(hint) : query).lean());
    return found.map(({ record }) => unpackPayloads(record));
  }

  #read<Result>(query: () => PromiseLike<Result>): Promise<Result> {
    return this.#store
      .use(async () => query())
      .catch((error: unknown) => {
        log.warn({ cause: messageOf(error) }, 'cannot read MongoDB');
        throw unavailable('MongoDB cannot be reached; events are still taken and dispatched');
      });
  }
}
