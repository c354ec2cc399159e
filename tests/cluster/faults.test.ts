import { expect, it } from 'vitest';
import { auditRun } from '../audit.ts';
import { kubectl } from './kubernetes.ts';
import { usePlatform } from './platform.ts';
import { applyRecording, completed, eventsPass, objectsOf, reportOf, selectorOf, statusOf } from './weddings.ts';

usePlatform();

/** Ten valets in two pods, and two blocked cars in each minute of the wedding, which is a real second. */
function blockedCars(minutes) {
  const teams = [{ name: 'valets', workers: 10, handles: ['blocked_car'] }];
  const events = Array.from({ length: 2 * minutes }, (_, index) => ({
    id: `car-${index}`,
    event_type: 'blocked_car',
    priority: ['high', 'medium', 'low'][index % 3],
    description: 'A car is blocked in',
    timestamp: Math.floor(index / 2),
  }));
  return { spec: { duration: `${minutes}m`, standardTeams: false, teams }, events };
}

async function expectOneOutcomeEach(name, events) {
  const { stress, runs } = await completed(name);
  const report = await reportOf(name);
  expect(runs).toMatchObject([{ state: 'Completed', events: events.length }]);
  expect(report.events.map(({ id }) => id).toSorted()).toEqual(events.map(({ id }) => id).toSorted());
  expect(auditRun(report)).toEqual([]);
  const ending = (outcome) => report.events.filter(({ status }) => status === outcome).length;
  expect([report.stress, ending('expired'), ending('handled')]).toEqual([stress, stress, events.length - stress]);
  await kubectl('delete', 'wedding', name);
  return report;
}

it("ends in a complete report after losing a team pod, the organizer and the guests' pod in mid-run", async () => {
  const { spec, events } = blockedCars(25);
  await applyRecording('losses', spec, events);
  await eventsPass('losses', 10);

  const lost = [];
  for (const component of ['team', 'organizer', 'guests']) lost.push((await objectsOf('losses', 'pods', component))[0]);
  await kubectl('delete', ...lost, '--force', '--grace-period=0');
  expect(await statusOf('losses')).toHaveProperty('activeRun');

  await expectOneOutcomeEach('losses', events);
});

it('earns no mark from a rolling restart of every service', async () => {
  const { spec, events } = blockedCars(45);
  // Timeframes that a slow machine cannot miss: a mark here means that work was dropped.
  await applyRecording('restart', { ...spec, priorities: { high: '2h', medium: '3h', low: '4h' } }, events);
  await eventsPass('restart', 10);

  const before = await kubectl('get', 'pods', '--output=name', selectorOf('restart'));
  const services = '--selector=app.kubernetes.io/component in (operator,coordinator,recorder,organizer,team)';
  await kubectl('rollout', 'restart', 'deployments', services);
  await kubectl('rollout', 'status', 'deployments', services);
  const restarted = await objectsOf('restart', 'pods', 'team');
  expect(restarted.filter((pod) => !before.includes(pod)).length).toBeGreaterThan(0);

  expect(await expectOneOutcomeEach('restart', events)).toMatchObject({ stress: 0 });
});
