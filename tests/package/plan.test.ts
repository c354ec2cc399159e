import { expect, test } from 'vitest';
import { marryMe } from './command.ts';

const WEDDING = `
apiVersion: marryme.dev/v1alpha1
kind: Wedding
metadata: { name: test, labels: { outdoors: "no" } }
spec:
  duration: 1h
  teams: [{ name: security, available: 3 }]
  simulations: [{ name: evening, generate: { events: 100 } }]
`;

const plan = (...args) => marryMe(['plan', '-f', '-', '--weddings', '1', ...args], WEDDING);

test.each(['yaml', 'json'])('the %s manifest gives the stress that was asked for', (format) => {
  const { status, stdout, stderr } = plan('--max-stress', '3%', '-o', format);
  expect(status, stderr).toBe(0);
  expect(stderr).toMatch(/ = \d+: stress [^]*95th percentile/);
  expect(stdout).toContain('"no"');
  const [run] = JSON.parse(marryMe(['simulate', '-f', '-', '-o', 'json'], stdout).stdout).runs;
  expect(run.stress).toBeLessThanOrEqual(3);
  expect(stderr).toContain(`${run.workers.length} workers: mean stress ${run.stress} of 100`);
});

test('the table splits a given staff', () => {
  const { stdout } = plan('--workers', '12');
  expect(stdout).toMatch(/^12 workers: mean stress [^]*STRESS WITH ONE FEWER[^]*ROSTER/);
});

test.each([
  [[], 'say what to plan for'],
  [['--max-stress', '0.01'], 'with its sign'],
  [['--max-stress', '101%'], 'such as 1%'],
  [['--max-stress', 'low'], 'such as 1%'],
  [['--workers', '2.5'], 'whole number'],
  [['--workers', '50001'], 'at most 50,000'],
  [['--workers', '5', '--at-least', 'waiter=2'], 'did you mean "waiters"?'],
  [['--workers', '5', '--at-least', 'waiters'], 'TEAM=N'],
  [['--workers', '5', '--at-least', 'waiters=3', '--at-least', 'catering=3'], 'more people than --workers'],
  [['--workers', '5', '--max-stress', '5'], 'cannot be used with'],
  [['--max-stress', '0', '--shifts', 'together'], 'no staff keeps mean stress within 0'],
])('%j is refused with a reason', (args, reason) => {
  const { status, stdout, stderr } = plan(...args);
  expect([status, stdout]).toEqual([1, '']);
  expect(stderr).toContain(reason);
});
