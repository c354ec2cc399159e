// Past runs: one wedding's, or for the admin those of all, deleted ones too.
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { RunSummary } from '../domain/history/report.ts';
import type { RunRecord } from '../domain/history/run-record.ts';
import { MINUTE } from '../domain/time.ts';
import { below, wedding } from './shared/address.ts';
import { type ApiError, callApi, listAll, request } from './shared/api.ts';
import { Action } from './shared/controls.tsx';
import { Figures } from './shared/figures.tsx';
import { useFetched } from './shared/follow.ts';
import { Frame, Panel, Tag, titled } from './shared/layout.tsx';
import { PlannerMenu } from './shared/menu.tsx';

/** A link cannot carry the token, so the file is fetched first. */
async function fetchFile(run: RunSummary, path: string): Promise<string> {
  const signal = AbortSignal.timeout(5 * MINUTE);
  const response = await request('GET', below(`/runs/${run.id}${path}`, run.wedding.name), { signal });
  return URL.createObjectURL(await response.blob());
}

const nameOf = (run: RunSummary): string => `${run.wedding.name}-${run.number}`;

async function downloadEvents(run: RunSummary): Promise<void> {
  const href = await fetchFile(run, '/event-file?format=csv');
  Object.assign(document.createElement('a'), { href, download: `${nameOf(run)}-events.csv` }).click();
  setTimeout(() => URL.revokeObjectURL(href), MINUTE);
}

type CountedRun = RunSummary & Pick<RunRecord, 'byType'>;

/** A run's report or, if it is too large to draw, its totals. */
type Shown = { run: RunSummary; url: string } | { run: CountedRun; url?: undefined };

async function fetchReport(run: RunSummary): Promise<Shown> {
  try {
    return { run, url: await fetchFile(run, '/report.html') };
  } catch (error) {
    if ((error as ApiError).status !== 422) throw error;
    return { run: await callApi<CountedRun>('GET', below(`/runs/${run.id}`, run.wedding.name)) };
  }
}

function Totals({ run }: { run: CountedRun }): JSX.Element {
  const labels = new Map(run.rules.eventTypes.map(({ name, label }) => [name, label]));
  const row = ([key, [accepted, handled]]: [string, [number, number]]): JSX.Element => {
    const [priority, type] = key.split('/') as [string, string];
    return (
      <li key={key}>
        <div>
          {labels.get(type) ?? titled(type)} <Tag kind={priority}>{priority}</Tag>
        </div>
        {handled} of {accepted} handled
      </li>
    );
  };
  const mostFirst = Object.entries(run.byType).toSorted(([, [one]], [, [other]]) => other - one);
  return (
    <>
      <Figures run={run} />
      <Panel title="Events by type" aside={<small>Most first</small>}>
        <p class="soft">
          This run is too large to draw here.{' '}
          <code>
            marry-me report {run.wedding.name} {run.number} -o html
          </code>{' '}
          gives its charts and waiting times.
        </p>
        <ul class="rows">{mostFirst.map(row)}</ul>
      </Panel>
    </>
  );
}

export function ReportsPage(): JSX.Element {
  const { value: runs, error } = useFetched(() => listAll<RunSummary>(`${wedding && below('')}/runs?limit=1000`));
  const [shown, show] = useState<Shown>();
  useEffect(() => () => shown?.url && URL.revokeObjectURL(shown.url), [shown]);

  const row = (run: RunSummary): JSX.Element => (
    <li key={run.id}>
      <div>
        <h3>
          {!wedding && <a href={below('/board', run.wedding.name)}>{run.wedding.name}</a>} {titled(run.name)}{' '}
          {run.state === 'running' && <Tag kind="low">running</Tag>}
        </h3>
        <p class="soft">
          {new Date(run.clock.startsAt).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' })} · stress{' '}
          {run.stress} · {run.totals.handled + run.totals.late} of {run.totals.accepted} handled · {run.totals.rejected}{' '}
          rejected
        </p>
      </div>
      <Action kind="quiet" label={`Download events of ${nameOf(run)}`} act={() => downloadEvents(run)}>
        Download events
      </Action>
      <Action label={`Report of ${nameOf(run)}`} act={async () => show(await fetchReport(run))}>
        Report
      </Action>
    </li>
  );

  return (
    <Frame wide title="Reports" error={error} menu={<PlannerMenu here="Reports" />}>
      {shown ? (
        <>
          <div class="spread">
            <button class="quiet" autofocus onClick={() => show(undefined)}>
              ← All runs
            </button>
            {shown.url && (
              <a href={shown.url} download={`${nameOf(shown.run)}.html`}>
                Save this report
              </a>
            )}
          </div>
          {shown.url === undefined ? (
            <Totals run={shown.run} />
          ) : (
            <iframe title="The report" src={shown.url} sandbox="allow-same-origin" />
          )}
        </>
      ) : (
        <Panel title="Runs" aside={<small>Latest first</small>}>
          {runs?.length === 0 && <p class="soft">Nothing has run yet.</p>}
          <ul class="rows runs">{runs?.toReversed().map(row)}</ul>
        </Panel>
      )}
    </Frame>
  );
}
