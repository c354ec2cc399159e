import { text } from 'node:stream/consumers';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { resolveRules } from '../../domain/spec/rules.ts';
import { resolveSimulation } from '../../domain/spec/simulations.ts';
import { generate } from '../guests/guests.fixture.ts';
import { runVirtually } from '../virtual-run.ts';
import { RENDERERS, REPORT_FORMATS } from './render.ts';
import { MISCHIEF, liveRun, smallRun } from './report.fixture.ts';

const render = (format, ...runs) => text(RENDERERS[format]({ wedding: 'garden', runs }));
const rowsOf = (table) => table.split('\n').map((line) => line.split(/ {2,}/));

function generatedRun(events, spec = {}) {
  const simulation = resolveSimulation({ name: 'generated' });
  const guests = generate({ events }, spec);
  return runVirtually({ wedding: 'garden', number: 1, simulation, rules: resolveRules(spec), guests });
}

test('the table opens with one row a run', async () => {
  const rows = rowsOf(await render('table', { ...smallRun(), usualRuleStress: 2 }, liveRun()));
  expect(rows[1]).toEqual(['small', '1 of 5 (20.0%)', '2 of 5 (40.0%)', '1', '199', '1 of 200 (0.5%)']);
  expect(rows[2].slice(0, 3)).toEqual(['the-day (running)', '3 of 5 (60.0%)', '-']);
});

test('the table gives outcomes, waits, causes and what stands behind them', async () => {
  const rows = rowsOf(await render('table', smallRun()));
  expect(rows).toContainEqual(['security', '4', '4', '0', '0 of 4 (0.0%)', '45s', '3m', '3m']);
  expect(rows).toContainEqual(['valets', '1', '0', '1', '1 of 1 (100.0%)', '-', '-', '-']);
  expect(rows).toContainEqual(['Brawl', '3', '3', '0', '0 of 3 (0.0%)', '1m', '3m', '3m']);
  expect(rows).toContainEqual(['Nobody Idle in time', '1 of 1 (100.0%)', 'valets (1)', expect.any(String)]);
  expect(rows).toContainEqual(['Staff', '1 worker: security 1, valets 0']);
});

test('a live run gains a column for each outcome that it has', async () => {
  const rows = rowsOf(await render('table', liveRun()));
  const [header, all] = ['TYPE', 'All events'].map((name) => rows.find(([first]) => first === name).slice(1, 8));
  expect(header).toEqual(['TOTAL', 'HANDLED', 'EXPIRED', 'LATE', 'FAILED', 'CANCELLED', 'OPEN']);
  expect(all).toEqual(['5', '0', '1', '1', '1', '1', '1']);
});

test('the JSON is the report', async () => {
  const runs = [smallRun(), liveRun(), generatedRun(0)];
  expect(JSON.parse(await render('json', ...runs))).toEqual({ wedding: 'garden', runs });
});

test('the CSV has a row for every event, rejected or not', async () => {
  expect(parse(await render('csv', smallRun()), { bom: true, columns: true })).toMatchObject([
    { run: 'small', id: '1', status: 'handled', worker: 'security-0', stress: '0' },
    { started: '00:03', finished: '00:06', wait_seconds: '180' },
    { status: 'expired', stress: '1', cause: 'nobody_idle', description: `'${MISCHIEF}` },
    { playbook: 'hush handled (security-0), pour handled (security-0)' },
    { id: '5' },
    { status: 'rejected', error: expect.stringMatching(/^event 6: event_type: unknown/) },
  ]);
});

test("users' text stays text in a terminal and on the page", async () => {
  expect(await render('table', smallRun())).toContain('<script>');
  expect(await render('table', smallRun())).not.toContain('\u001b');
  expect(await render('html', { ...smallRun(), name: MISCHIEF, input: MISCHIEF })).not.toContain('<script');
});

test("the page draws each job and step on its worker's lane", async () => {
  expect((await render('html', smallRun())).match(/<rect class="job"/g)).toHaveLength(5);
  expect((await render('html', liveRun())).match(/<rect class="(job|late)"/g)).toHaveLength(3);
});

test('the page stays light with many events and workers', async () => {
  const page = await render('html', generatedRun(20_000, { teams: [{ name: 'security', workers: 500 }] }));
  expect(page).toContain('50 shown of 500 workers');
  expect(page.length).toBeLessThan(300_000);
});

test.each(REPORT_FORMATS)('%s has no holes with no runs, no events or a run that is not over', async (format) => {
  for (const runs of [[], [generatedRun(0)], [liveRun()]]) {
    expect(await render(format, ...runs)).not.toMatch(/NaN|undefined|Infinity|\[object/);
  }
});

test.each(['json', 'csv'])('%s is the same however the events are paged', async (format) => {
  const whole = [smallRun(), liveRun()];
  const runs = whole.map((run) => ({ ...run, events: [] }));
  const eventsOf = (run) => {
    const { events } = whole[runs.indexOf(run)];
    return [[], events.slice(0, 2), [], events.slice(2)];
  };
  expect(await text(RENDERERS[format]({ wedding: 'garden', runs }, eventsOf))).toBe(await render(format, ...whole));
});
