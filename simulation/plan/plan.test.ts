import { describe, expect, test } from 'vitest';
import { parseManifest } from '../../domain/spec/manifest.ts';
import { resolveRules } from '../../domain/spec/rules.ts';
import { resolveSimulation } from '../../domain/spec/simulations.ts';
import { guestsOf } from '../guests/guests.ts';
import { sum } from '../statistics.ts';
import { cautions } from './cautions.ts';
import { staffedManifest } from './manifest.ts';
import { planStaff } from './plan.ts';
import { play } from './staff.ts';
import { renderPlan } from './table.ts';
import { unseenWeddings, weddingsToSearch } from './weddings.ts';

const SMALL = {
  duration: '1h',
  standardTeams: false,
  teams: [
    { name: 'bar', routine: 'intermittent', handles: ['spill', 'thirst'] },
    { name: 'floor', routine: 'standard', handles: ['spill', 'fall'] },
    { name: 'door', handles: ['stranger'] },
  ],
};

/** One recorded wedding, unless `generated`. */
function request(spec, goal, { generated = false, events = 100 } = {}) {
  const rules = resolveRules(spec);
  const simulation = resolveSimulation({ name: 'test', generate: { events } });
  const recorded = resolveSimulation({ name: 'test', eventsFrom: { configMap: 'guests', key: 'events.json' } });
  const given = [{ simulation: generated ? simulation : recorded, guests: guestsOf(simulation, rules) }];
  return { rules, given, goal, seeds: 3 };
}

const staffOf = ({ rules }) => rules.teams.map(({ workers }) => workers);

/** The least stress of any split of so many people among three teams. */
function leastStress({ rules, given: [wedding] }, people) {
  const upTo = (most) => Array.from({ length: most + 1 }, (_, index) => index);
  const splits = upTo(people).flatMap((a) => upTo(people - a).map((b) => [a, b, people - a - b]));
  return Math.min(...splits.map((staff) => play(rules, staff, wedding).stress));
}

describe('a limit on stress', () => {
  test.each([
    [{ share: 0.05 }, 5],
    [{ marks: 20 }, 20],
    [{ marks: 0 }, 0],
  ])('of %o is met by a staff that no smaller one matches', (maxStress, allowed) => {
    const asked = request(SMALL, { maxStress });
    const plan = planStaff(asked);
    const staff = staffOf(plan);
    expect(play(asked.rules, staff, asked.given[0]).stress).toBe(plan.searched.stress);
    expect(plan.searched.stress).toBeLessThanOrEqual(allowed);
    expect(leastStress(asked, sum(staff) - 1)).toBeGreaterThan(allowed);
    expect(plan.margins[0].more).toBe(play(asked.rules, staff.with(0, staff[0] + 1), asked.given[0]).stress);
  });

  test('of 100% needs nobody, and says what that leaves undone', () => {
    const plan = planStaff(request(SMALL, { maxStress: { share: 1 } }));
    expect(staffOf(plan)).toEqual([0, 0, 0]);
    expect([...cautions(plan)]).toEqual(['Nobody on this staff handles spill, thirst, fall, stranger.']);
  });

  test('is met when each event needs two teams', () => {
    const steps = [
      { name: 'mop', team: 'bar' },
      { name: 'check', team: 'door', needs: ['mop'] },
    ];
    const spec = { ...SMALL, handlingTime: '1m', playbooks: { spill: steps } };
    expect(planStaff(request(spec, { maxStress: { marks: 0 } })).searched.stress).toBe(0);
  });

  test.each([
    [{ shifts: 'together' }, /Nobody Idle in time[^]*--shifts staggered/],
    [{ eventTypes: { fall: { handlingTime: '20m' } } }, /Handling took too long: \d+ \(fall\)[^]*Shorten/],
  ])('that no staff can meet with %o is explained', (change, explanation) => {
    expect(() => planStaff(request({ ...SMALL, ...change }, { maxStress: { marks: 1 } }))).toThrow(explanation);
  });
});

test.each([0, 3, 8, 12])('%i people are split as well as they can be', (workers) => {
  const asked = request(SMALL, { workers });
  const plan = planStaff(asked);
  expect(sum(staffOf(plan))).toBe(workers);
  expect(plan.searched.stress).toBe(leastStress(asked, workers));
});

test.each([{ maxStress: { share: 0.05 } }, { workers: 8 }])('a team that others stand in for, given %o', (goal) => {
  const spec = { ...SMALL, teams: [...SMALL.teams, { name: 'runners', routine: 'standard', handles: ['stranger'] }] };
  const free = planStaff(request(spec, goal));
  expect(staffOf(free)[3]).toBe(0);
  expect([...cautions(free)][0]).toMatch(/nobody in runners, and leaves that work to door.*--at-least runners=N/);
  expect(staffOf(planStaff({ ...request(spec, goal), atLeast: { Runners: 3 } }))[3]).toBe(3);
});

test.each([true, false])('the forecast rests on weddings not searched on (generated: %s)', (generated) => {
  const asked = request(SMALL, { workers: 10 }, { generated });
  const plan = planStaff(asked);
  const unseen = [...unseenWeddings(asked.given, asked.rules)];
  const days = [...weddingsToSearch(asked.given, asked.rules, 3), ...unseen].map(({ guests }) => guests.events);
  expect(new Set(days.map((events) => JSON.stringify(events))).size).toBe(days.length);
  expect(days.flat().filter(({ at }) => at < 0 || at > asked.rules.duration)).toEqual([]);

  const stresses = unseen.map((wedding) => play(asked.rules, staffOf(plan), wedding).stress).sort((a, b) => a - b);
  expect(plan.unseen).toEqual({ weddings: 100, events: 100, stress: sum(stresses) / 100, percentile95: stresses[94] });
});

test('the roster says when each worker is Idle', () => {
  const plan = planStaff(request({ ...SMALL, teams: [SMALL.teams[1]] }, { workers: 2 }));
  expect(renderPlan(plan)).toMatch(/floor +5m in every 25m +00:08, 00:20\n/);
});

test('the manifest of a live Wedding keeps everything but the sizes', () => {
  const spec = { live: {}, teams: [{ name: 'Clean up', available: 3, staff: 'external' }] };
  const manifest = parseManifest({
    apiVersion: 'marryme.dev/v1alpha1',
    kind: 'Wedding',
    metadata: { name: 'a' },
    spec,
  });
  const plan = planStaff(request(spec, { workers: 9 }));
  const staffed = parseManifest(staffedManifest(manifest, plan.rules));
  expect(resolveRules(staffed.spec)).toEqual(plan.rules);
  expect(staffed.spec.live).toEqual({});
  expect(staffed.spec.teams[1]).toEqual({ name: 'Clean up', staff: 'external', workers: staffOf(plan)[1] });
});
