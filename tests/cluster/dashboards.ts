// What the dashboards must show after a run. These checks share the run of wedding.test.ts.
import { expect, it } from 'vitest';
import type { EventRecord } from '../../domain/history/event-record.ts';
import type { RunReport } from '../../domain/history/report.ts';
import { describeGrafana } from './grafana.ts';
import { forward, kubectl, namespace } from './kubernetes.ts';
import { type Line, type View, ask, readPanels } from '../panels.ts';
import { installChart } from './platform.ts';
import { eventually, reportOf } from './weddings.ts';

/** tests/services/cue-panels.test.ts gives these their data. */
const NEED_A_BROKER = ['platform/Cue lateness', 'platform/Brokers connected'];

async function viewOf({ wedding, clock }: RunReport): Promise<View> {
  const variables = { namespace, wedding: wedding.name, run: '.+' };
  return { address: await forward('marry-me-prometheus', 9090), from: clock.startsAt - 10_000, variables };
}

const last = ({ values }: Line): number | undefined => values.at(-1);
const peak = (lines: Line[]): number => Math.max(...lines.flatMap(({ values }) => values));
const lastBy = (label: string, lines: Line[]): object =>
  Object.fromEntries(lines.map((line) => [line.labels[label], last(line)]));

async function stressShown(view: View): Promise<object> {
  const panels = await readPanels(view);
  const lines = (title: string): Line[] => panels[`stress/${title}`]![0]!;
  const figures = [
    'Stress',
    'Rejected',
    'Events',
    'Happy guests',
    'Stressed guests',
    'Stress over time',
    'Stress by run',
  ];
  return {
    ...Object.fromEntries(figures.map((title) => [title, lines(title).map(last)])),
    ...Object.fromEntries(
      ['team', 'priority', 'type', 'cause'].map((label) => [label, lastBy(label, lines(`Misses by ${label}`))]),
    ),
    guests: lastBy('mood', lines('Guests')),
    row: panels['stress/Runs']!.flat().map(last),
  };
}

function stressReported({ stress, guests, events, rejected, workers, clock }: RunReport): object {
  const missed = events.filter(({ status }) => ['late', 'expired', 'failed'].includes(status));
  const missesBy = (key: (event: EventRecord) => unknown): object =>
    Object.fromEntries([...Map.groupBy(missed, key)].map(([value, same]) => [value, same.length]));
  const started = expect.closeTo(clock.startsAt, 0);
  return {
    Stress: [stress],
    Rejected: [rejected.length],
    Events: [events.length],
    'Happy guests': [guests.happy],
    'Stressed guests': [guests.stressed],
    'Stress over time': [stress],
    'Stress by run': [stress],
    team: missesBy(({ teams }) => teams[0]),
    priority: missesBy(({ priority }) => priority),
    type: missesBy(({ event_type: type }) => type),
    cause: missesBy(({ cause }) => cause),
    guests,
    row: [started, workers.length, events.length, stress, stress / events.length, rejected.length, guests.stressed],
  };
}

/** Follows the test that ran this Wedding: once, for 45 s or so, with the standard teams and too many guests. */
export function describeDashboards(wedding: string): void {
  it("shows sensible data on every panel of the dashboards, and the report's exact stress", async () => {
    const report = (await reportOf(wedding))!;
    const view = await viewOf(report);
    await eventually(() => stressShown(view)).toEqual(stressReported(report));
    await eventually(async () => (await readPanels(view))['platform/Unrecorded messages']!.flat().map(last)).toEqual([
      0,
    ]);

    const panels = await readPanels(view);
    const isSound = (lines: Line[]): boolean =>
      peak(lines) >= 0 && lines.every(({ values }) => Math.min(...values) >= 0);
    expect(Object.keys(panels).filter((title) => !panels[title]!.every(isSound))).toEqual(NEED_A_BROKER);

    const lines = (title: string): Line[] => panels[title]!.flat();
    const { teams, timeframes } = report.rules;
    for (const title of ['Idle workers', 'Working workers', 'Waiting by team', 'Ready pods']) {
      const shown = lines(`teams/${title}`).map(({ labels }) => labels.team);
      expect(new Set(shown), title).toEqual(new Set(teams.map(({ name }) => name)));
    }
    const states = lines('teams/Workers');
    const headcounts = states[0]!.values.map((_, point) => states.reduce((sum, { values }) => sum + values[point]!, 0));
    expect(new Set(headcounts)).toEqual(new Set([report.workers.length]));
    for (const [priority, timeframe] of Object.entries(timeframes)) {
      const [median, slowest, limit] = panels[`teams/Wait at ${priority} priority`]!.map(peak);
      expect(limit).toBe(timeframe / 1000);
      expect(median).toBeLessThanOrEqual(slowest!);
      expect(slowest).toBeLessThanOrEqual(limit!);
    }
    for (const title of [
      'teams/Waiting by priority',
      'teams/Worker reports',
      'platform/Intake',
      'platform/Reconciles',
    ]) {
      expect(peak(lines(title)), title).toBeGreaterThan(0);
    }
    expect(lines('platform/Services down').map(last)).toEqual([0]);
    const scraped = lines('platform/Memory').map(({ labels }) => labels.component);
    expect(scraped).toEqual(
      expect.arrayContaining(['coordinator', 'recorder', 'publisher', 'operator', 'organizer', 'team']),
    );

    // The curve has points on its way up, and the real figures raise the alert.
    const [curve] = lines('stress/Stress over time');
    expect(new Set(curve!.values).size).toBeGreaterThan(3);
    expect(curve!.values).toEqual(curve!.values.toSorted((one, other) => one - other));
    expect(await ask(view, 'ALERTS{alertname="MarryMeStressRising", wedding="$wedding"}', false)).toHaveLength(1);
  });

  it('neither forgets nor doubles the stress when two new recorders replace the one', async () => {
    const report = (await reportOf(wedding))!;
    const view = await viewOf(report);
    const exporters = async (): Promise<unknown[]> =>
      (await ask(view, 'marryme_stress{wedding="$wedding"}')).map(({ labels }) => labels.pod);
    const former = await exporters();
    expect(former).toHaveLength(1);
    await kubectl('delete', 'pods', '--selector=app.kubernetes.io/component=recorder');
    await installChart(['--set=recorder.replicas=2']);
    await eventually(async () => (await exporters()).map((pod) => former.includes(pod))).toEqual([false, false]);
    await eventually(() => stressShown(view)).toEqual(stressReported(report));
    await installChart();
  });

  describeGrafana(wedding, NEED_A_BROKER);
}
