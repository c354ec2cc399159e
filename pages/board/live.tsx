import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { WeddingView } from '../../services/coordinator/routes/weddings.ts';
import type { Board } from '../../services/organizer/board.ts';
import { below } from '../shared/address.ts';
import { type ApiError, call } from '../shared/api.ts';
import { Action, Form } from '../shared/controls.tsx';
import { Figures } from '../shared/figures.tsx';
import { useFollowed } from '../shared/follow.ts';
import { Frame, Panel, Sheet } from '../shared/layout.tsx';
import { PlannerMenu } from '../shared/menu.tsx';
import { stopwatch, timeOfDay, useWeddingTime } from '../shared/time.tsx';
import { Cues } from './cues.tsx';
import { Devices } from './devices.tsx';
import { Queue } from './queue.tsx';
import { Teams } from './teams.tsx';

/** Between two readings of a busy board. */
const REST = 200;

const isOpen = (seen: Board | WeddingView | undefined): seen is Board => seen !== undefined && 'version' in seen;

const readBoard = (last: Board | WeddingView | undefined, signal: AbortSignal): Promise<Board | WeddingView> =>
  call<Board>('GET', isOpen(last) ? `/board?seen=${last.version}` : '/board', { signal }).catch((error: ApiError) => {
    if (error.status !== 409) throw error;
    return call<WeddingView>('GET', '', { signal });
  });

const Alerts = ({ board: { alerts, run } }: { board: Board }): JSX.Element => (
  <Panel title="Alerts">
    {alerts.length === 0 && <p class="soft">Nothing needs your attention.</p>}
    <div role="log" aria-label="Latest alerts" class="alerts" tabIndex={alerts.length > 0 ? 0 : undefined}>
      {alerts.toReversed().map(({ kind, subject, text, at }) => (
        <p key={`${kind} ${subject}`}>
          <small>{timeOfDay(run.clock, at)}</small> <span>{text}</span>
        </p>
      ))}
    </div>
  </Panel>
);

function Running({ board, at }: { board: Board; at: number }): JSX.Element {
  const now = useWeddingTime(board.now, at, board.run.clock.speed);
  const [ending, setEnding] = useState(false);
  return (
    <>
      <Figures run={board.run} />
      <div class="columns">
        <div>
          <Queue board={board} now={now} />
          <Cues board={board} now={now} />
        </div>
        <div>
          <Alerts board={board} />
          <Devices board={board} now={now} />
          <Teams board={board} now={now} />
        </div>
      </div>
      <div class="spread closing">
        <p class="soft">Running for {stopwatch(now)}</p>
        <button class="danger" onClick={() => setEnding(true)}>
          End the wedding
        </button>
      </div>
      {ending && (
        <Sheet title="End the wedding?" onClose={() => setEnding(false)}>
          <Form submit={() => call('POST', `/end?run=${board.run.id}`)}>
            <p>Guests can no longer report, and what is still open is closed. This cannot be undone.</p>
            <button class="danger large">End it now</button>
          </Form>
        </Sheet>
      )}
    </>
  );
}

function Closed({ wedding: { requested, run } }: { wedding: WeddingView }): JSX.Element {
  if (run && run.id === (requested?.id ?? run.id)) {
    return (
      <>
        <Figures run={run} />
        <section class="card calm">
          <h2>The wedding has ended</h2>
          <a href={below('/reports')}>Read its report</a>
        </section>
      </>
    );
  }
  const startsAt = requested?.spec.live?.startsAt;
  return (
    <section class="card calm">
      <h2>Not started yet</h2>
      {startsAt && (
        <p class="soft">
          It starts by itself on {new Date(startsAt).toLocaleString([], { dateStyle: 'full', timeStyle: 'short' })}.
        </p>
      )}
      {requested?.spec.live && (
        <Action kind="primary" act={() => call('POST', '/start')}>
          Start the wedding now
        </Action>
      )}
    </section>
  );
}

export function LivePage(): JSX.Element {
  const { value, at, error } = useFollowed(readBoard, (seen) => (isOpen(seen) ? REST : 4 * REST));
  return (
    <Frame wide title="Board" error={error} menu={<PlannerMenu here="Live" />}>
      {isOpen(value) ? <Running board={value} at={at} /> : value && <Closed wedding={value} />}
    </Frame>
  );
}
