import { execSync } from 'node:child_process';
import { readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { ROOT, marryMe, scratchFolder } from './command.ts';

const AFTERNOON = 'examples/event-files/afternoon.json';
const VENUE_LOG = 'examples/event-files/venue-log.csv';
const HEAD = 'apiVersion: marryme.dev/v1alpha1\nkind: Wedding\nmetadata: { name: test }\n';
const FROM_FILE = `${HEAD}spec: { simulations: [{ name: recorded, eventsFrom: { configMap: guests, key: log } }] }\n`;

function runsOf(args, input) {
  const { status, stdout, stderr } = marryMe(['simulate', '-o', 'json', ...args], input);
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout).runs;
}

function saved(name, content) {
  const path = join(scratchFolder(), name);
  writeFileSync(path, content);
  return path;
}

test('with no arguments it reports on the standard wedding', () => {
  const { stdout, stderr } = marryMe(['simulate']);
  expect(stdout.split('\n')[1]).toMatch(/^rehearsal +\d+ of 1,000 \(/);
  expect(stdout).toContain('32 workers: security 10, clean-up 4, catering 4, officiant 4, waiters 10');
  expect(stderr).toBe('');
});

test('the five simulations go from calm to overwhelming, as the docs say', () => {
  const runs = runsOf(['-f', 'k8s/five-simulations.yaml']);
  const shares = runs.map(({ stress, events }) => stress / events.length);
  expect(shares).toEqual(shares.toSorted((a, b) => a - b));
  expect(runs).toHaveLength(5);
  const docs = readFileSync(join(ROOT, 'docs/simulating.md'), 'utf8');
  for (const [index, { name }] of runs.entries()) {
    const stated = Number(new RegExp(`^\\| \`${name}\` .*?(\\d+)%`, 'm').exec(docs)[1]);
    expect(Math.abs(stated - 100 * shares[index]), name).toBeLessThanOrEqual(1);
  }
});

test('the figure for the usual rule is what --policy priority scores', () => {
  const [usual] = runsOf(['-f', 'k8s/garden.yaml', '--policy', 'priority']);
  expect(runsOf(['-f', 'k8s/garden.yaml'])[0].usualRuleStress).toBe(usual.stress);
});

test('options vary the staff without a manifest', () => {
  const [{ workers }] = runsOf(['--workers-per-team', '3', '--shifts', 'together']);
  expect(workers.map(({ offset }) => offset)).toEqual(Array.from({ length: 15 }, () => 0));
});

test('each file is a run named after it', () => {
  const events = readFileSync(join(ROOT, AFTERNOON), 'utf8');
  const runs = runsOf(['--events', AFTERNOON, saved('packed.json.gz', gzipSync(events)), '--events', '-'], events);
  expect(runs.map(({ name }) => name)).toEqual(['afternoon', 'packed', 'stdin']);
  expect(runs[1].events).toEqual(runs[0].events);
});

test("a venue's log reads the same through options and through a ConfigMap", () => {
  const columns = ['--column', 'Logged=timestamp', '--column', 'Incident=event_type', '--starts-at', '19:00'];
  const [direct] = runsOf(['-f', 'examples/event-files/venue.yaml', '--events', VENUE_LOG, ...columns]);
  expect(direct.events.at(-1)).toMatchObject({ event_type: 'brawl', priority: 'high', at: 345 * 60_000 });

  const wedding = `${readFileSync(join(ROOT, 'examples/event-files/venue.yaml'), 'utf8')}
  standardTeams: yes
  simulations:
    - name: recorded
      eventsFrom: { configMap: guests, key: log, startsAt: 19:00, columns: { Logged: timestamp, Incident: event_type } }
`;
  const log = gzipSync(readFileSync(join(ROOT, VENUE_LOG))).toString('base64');
  const configMap = { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'guests' }, binaryData: { log } };
  const list = JSON.stringify({ kind: 'List', items: [configMap] });
  expect(runsOf(['-f', '-'], `---\n${list}\n---\n${wedding}---\n`)[0].events).toEqual(direct.events);
  expect(runsOf(['-f', '-', '-f', saved('list.json', list)], wedding)[0].events).toEqual(direct.events);
});

test('a live Wedding is rehearsed with simulated staff', () => {
  const [run] = runsOf(['-f', '-'], `${HEAD}spec: { live: {}, teams: [{ name: security, staff: external }] }`);
  expect(run.events.some(({ team, status }) => team === 'security' && status === 'handled')).toBe(true);
});

test('warnings go to standard error, and leave the result whole', () => {
  const args = ['simulate', '-f', '-', '--events', saved('a.csv', 'type,priority\nbrawl,high\nbrawl,x'), '-o', 'json'];
  const { stdout, stderr } = marryMe([...args, '--skip-bad-rows'], `${HEAD}spec: { handlingTime: 6m }`);
  expect(JSON.parse(stdout).runs).toMatchObject([{ stress: 1, rejected: [{ position: 2 }] }]);
  expect(stderr).toMatch(/^warning: The handling time \(6m\) exceeds.*\nwarning: a: 1 of 2 events were rejected/);
});

test.each([
  ['-f -', `${HEAD}spec: { guest: 5 }`, 'spec: unknown field "guest"; did you mean "guests"?'],
  ['-f -', `${HEAD}spec:\n\tguests: 5`, 'line 5'],
  ['-f -', `${HEAD}spec: &loop { teams: *loop }`, 'is not valid YAML or JSON'],
  ['-f -', `${HEAD}---\n${HEAD}`, 'holds 2 Weddings'],
  ['-f -', '', 'holds no object with "kind: Wedding"'],
  ['-f -', FROM_FILE, 'pass the event file with --events'],
  [`-f ${AFTERNOON}`, '', 'holds events, not a Wedding'],
  ['-f nowhere.yaml', '', 'cannot read nowhere.yaml: no such file or directory'],
  ['-f k8s', '', 'it is a folder'],
  ['-f - --events -', '', 'standard input can be read only once'],
  [`--events ${VENUE_LOG}`, '', '--column HEADER=event_type'],
  ['--column Incident=event_typ', '', 'did you mean "event_type"?'],
  ['--starts-at 17:00', '', 'pass one with --events'],
  ['--starts-at teatime', '', 'such as 17:00'],
  ['--workers-per-team 2.5', '', 'a whole number'],
  ['-o pdf', '', 'table, json, csv, html'],
])('simulate %s fails with a message (%#)', (args, input, message) => {
  const { status, stdout, stderr } = marryMe(['simulate', ...args.split(' ')], input);
  expect(stderr).toContain(message);
  expect(stderr).not.toMatch(/^\s+at .*:\d+:\d+/m);
  expect({ status, stdout }).toEqual({ status: 1, stdout: '' });
});

test('a file of any size past the limit is refused', () => {
  const path = saved('huge.json', '');
  truncateSync(path, 2 ** 33);
  expect(marryMe(['simulate', '--events', path]).stderr).toContain('is larger than the limit of 64 MiB');
});

test.each(['\r\n', '\r'])('a manifest may end its lines with %j', (lineEnd) => {
  const wedding = readFileSync(join(ROOT, 'examples/event-files/venue.yaml'), 'utf8');
  expect(runsOf(['-f', '-'], wedding.replaceAll('\n', lineEnd))).toEqual(runsOf(['-f', '-'], wedding));
});

test('a reader that stops early is no fault', () => {
  const command = `set -o pipefail; '${process.execPath}' dist/marry-me.js simulate -o json | head -c 10`;
  expect(execSync(command, { cwd: ROOT, shell: 'bash', encoding: 'utf8' })).toBe('{"wedding"');
});
