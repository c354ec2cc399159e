import { describe, expect, test } from 'vitest';
import { MINUTE } from '../time.ts';
import { createDispatcher } from './policies.ts';

const TIMEFRAMES = { high: 5 * MINUTE, medium: 10 * MINUTE, low: 15 * MINUTE };
const ALWAYS = { name: 'always', working: 0, idle: 60 * MINUTE };
const STANDARD = { name: 'standard', working: 20 * MINUTE, idle: 5 * MINUTE };

const worker = (id, more = {}) => ({
  id,
  team: id.split('-')[0],
  routine: ALWAYS,
  offset: 0,
  external: false,
  freeAt: 0,
  present: true,
  ...more,
});

/** A dispatcher, and the little that a run does around it. Times are in minutes. */
function desk(workers, policy = 'deadline') {
  const dispatcher = createDispatcher({ policy }, workers);
  let serial = 0;
  const set = (member, changes) => dispatcher.update(Object.assign(member, changes));
  return {
    set,
    remove: (job) => dispatcher.remove(job),
    explain: (job) => dispatcher.explain(job),
    add(name, priority, { at = 0, ...more } = {}) {
      const readyAt = at * MINUTE;
      const plain = { teams: ['a'], duration: 3 * MINUTE, patient: false, nextSteps: [], avoid: [] };
      const job = {
        name,
        serial: ++serial,
        priority,
        readyAt,
        deadline: readyAt + TIMEFRAMES[priority],
        ...plain,
        ...more,
      };
      dispatcher.add(job);
      return job;
    },
    plan(minutes) {
      const now = Math.round(minutes * MINUTE);
      const { starts, wakeAt } = dispatcher.plan(now);
      for (const { job, worker: member } of starts) {
        dispatcher.remove(job);
        set(member, { freeAt: member.external ? Infinity : now + job.duration });
      }
      this.wakeAt = wakeAt / MINUTE;
      return starts.map((start) => `${start.job.name}:${start.worker.id}`);
    },
  };
}

describe('the deadline policy', () => {
  test('lets a Low event go first when both can then be saved', () => {
    const run = desk([worker('a-0')]);
    run.add('low', 'low');
    run.add('medium', 'medium', { at: 11 });
    expect(run.plan(11)).toEqual(['low:a-0']);
    expect(run.wakeAt).toBe(14);
    expect(run.plan(14)).toEqual(['medium:a-0']);
    expect(run.wakeAt).toBe(Infinity);
  });

  test('leaves a team to the event that only it can take', () => {
    const run = desk([worker('a-0'), worker('b-0')]);
    run.add('shared', 'high', { teams: ['a', 'b'] });
    run.add('own', 'high');
    expect(run.plan(0).toSorted()).toEqual(['own:a-0', 'shared:b-0']);
  });

  test("keeps a worker's last start for an event that cannot wait", () => {
    const run = desk([worker('a-0', { routine: STANDARD }), worker('a-1', { routine: STANDARD, offset: 18 * MINUTE })]);
    run.add('low', 'low', { at: 22.5 });
    expect(run.plan(22.5)).toEqual([]);
    expect(run.wakeAt * MINUTE).toBeCloseTo(25 * MINUTE - 1);
    run.add('high', 'high', { at: 24 });
    expect(run.plan(24)).toEqual(['high:a-0']);
    expect(run.plan(27)).toEqual(['low:a-1']);
  });

  test.each([
    ['a person', { external: true }, {}],
    ['a step that others wait for', {}, { nextSteps: [{ teams: ['a'], lastStart: 12 * MINUTE }] }],
  ])('never keeps %s waiting', (_, person, step) => {
    const run = desk([worker('a-0', { routine: STANDARD, ...person })]);
    run.add('low', 'low', { at: 23, ...step });
    expect(run.plan(23)).toEqual(['low:a-0']);
  });

  test.each([
    ['stays free for it', [worker('b-0')], []],
    ['starts a job if a colleague is free', [worker('b-0'), worker('b-1')], ['restroom:b-0']],
    [
      'starts a job if a colleague is back in time',
      [worker('b-0'), worker('b-1', { freeAt: 3 * MINUTE })],
      ['restroom:b-0'],
    ],
    ['starts a job if they are a person', [worker('b-0', { external: true })], ['restroom:b-0']],
  ])("a worker whose team has a playbook's next step %s", (_, team, starts) => {
    const run = desk([worker('a-0'), ...team]);
    run.add('fight', 'high', { duration: 2 * MINUTE, nextSteps: [{ teams: ['b'], lastStart: 3 * MINUTE }] });
    expect(run.plan(0)).toEqual(['fight:a-0']);
    run.add('restroom', 'medium', { at: 1, teams: ['b'] });
    expect(run.plan(1)).toEqual(starts);
    if (starts.length > 0) return;
    // Should the step never come, the worker is not kept any longer.
    expect(run.wakeAt).toBe(2);
    expect(run.plan(2)).toEqual(['restroom:b-0']);
  });

  test('saves two short events rather than one long one', () => {
    const run = desk([worker('a-0')]);
    run.add('long', 'high', { duration: 5 * MINUTE });
    run.add('short', 'high', { duration: 2 * MINUTE });
    run.add('shorter', 'high', { duration: MINUTE });
    expect([...run.plan(0), ...run.plan(run.wakeAt)].toSorted()).toEqual(['short:a-0', 'shorter:a-0']);
  });

  test('finds a High event behind a backlog of 100,000', () => {
    const run = desk([worker('a-0')]);
    for (let index = 0; index < 100_000; index++) run.add('low', 'low');
    run.plan(0);
    run.add('high', 'high', { at: 2 });
    expect(run.plan(3)).toEqual(['high:a-0']);
  });
});

describe('the priority policy', () => {
  test('serves by priority, then age, from the first team that has workers', () => {
    const run = desk([worker('a-0'), worker('b-0')], 'priority');
    const teams = ['empty', 'a', 'b'];
    run.add('low', 'low', { teams });
    run.add('older', 'medium', { at: 10, teams });
    run.add('newer', 'medium', { at: 11, teams });
    expect([11, 14, 17].flatMap((now) => run.plan(now))).toEqual(['older:a-0', 'newer:a-0']);
  });
});

describe.each(['deadline', 'priority'])('under %s', (policy) => {
  test('a job goes to someone who has not turned it down, and holds up no other', () => {
    const run = desk([worker('a-0'), worker('a-1')], policy);
    run.add('unwanted', 'high', { avoid: ['a-0', 'a-1'] });
    run.add('fussy', 'high', { avoid: ['a-0'] });
    run.add('plain', 'low');
    expect(run.plan(0).toSorted()).toEqual(['fussy:a-1', 'plain:a-0']);
  });

  test('a late job keeps its place in line, for people only', () => {
    const person = worker('b-0', { external: true, freeAt: Infinity });
    const run = desk([worker('a-0'), person], policy);
    run.add('table', 'low', { teams: ['b'], patient: true });
    run.add('kid', 'high', { teams: ['a', 'b'], patient: true });
    run.add('gone', 'high', { teams: ['b'] });
    expect(run.plan(6)).toEqual([]);
    run.set(person, { freeAt: 0 });
    expect(run.plan(7)).toEqual(['kid:b-0']);
    run.add('brawl', 'high', { at: 20, teams: ['b'], patient: true });
    run.set(person, { freeAt: 0 });
    expect(run.plan(20)).toEqual(['brawl:b-0']);
    run.set(person, { freeAt: 0 });
    expect(run.plan(21)).toEqual(['table:b-0']);
  });

  test('a late job that is withdrawn is not started', () => {
    const person = worker('a-0', { external: true, freeAt: Infinity });
    const run = desk([person], policy);
    const job = run.add('kid', 'high', { patient: true });
    run.plan(6);
    run.remove(job);
    run.set(person, { freeAt: 0 });
    expect(run.plan(7)).toEqual([]);
  });

  test.each([0, 3 * MINUTE])('people take one job at a time, in turn, when it takes %i ms', (duration) => {
    const people = ['a-0', 'a-1', 'a-2'].map((id) => worker(id, { external: true }));
    const run = desk(people, policy);
    const turns = [0, 1, 2, 3].flatMap((at) => {
      run.add('job', 'low', { at, duration });
      const starts = run.plan(at);
      run.plan(at);
      for (const person of people) run.set(person, { freeAt: 0 });
      return starts;
    });
    expect(turns).toEqual(['job:a-0', 'job:a-1', 'job:a-2', 'job:a-0']);
    for (let index = 0; index < 5; index++) run.add('job', 'low', { at: 4, duration });
    expect(run.plan(4)).toHaveLength(3);
  });

  test('jobs that take no time all start at once, spread over the workers', () => {
    const run = desk(
      Array.from({ length: 100 }, (_, index) => worker(`a-${index}`)),
      policy,
    );
    for (let index = 0; index < 5000; index++) run.add('job', 'low', { duration: 0 });
    const starts = run.plan(0);
    const shares = [...new Set(starts)].map((start) => starts.filter((other) => other === start).length);
    expect(shares).toEqual(Array.from({ length: 100 }, () => 50));
  });

  test('an absent worker gets work on returning, and is not called busy', () => {
    const absent = worker('a-0', { freeAt: Infinity, present: false });
    const run = desk([absent], policy);
    const missed = run.add('high', 'high');
    run.add('low', 'low');
    expect([run.plan(0), run.wakeAt]).toEqual([[], Infinity]);
    run.set(absent, { freeAt: 0, present: true });
    expect(run.plan(4)).toEqual(['low:a-0']);
    expect(run.explain(missed)).toBe('nobody_idle');
  });

  test('a person on another job is called busy, even by a dispatcher that has just taken over', () => {
    const run = desk([worker('a-0', { external: true, freeAt: Infinity })], policy);
    expect(run.explain(run.add('high', 'high'))).toBe('everyone_busy');
  });
});
