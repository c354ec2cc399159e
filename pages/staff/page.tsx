import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { idleUntil, isIdle, nextIdle } from '../../domain/staff/routine.ts';
import { formatDuration } from '../../domain/time.ts';
import type { Me } from '../../services/coordinator/routes/accounts.ts';
import type { Assignment } from '../../services/organizer/work.ts';
import type { WorkerView } from '../../services/organizer/workers.ts';
import { call } from '../shared/api.ts';
import { Action } from '../shared/controls.tsx';
import { useFetched, useFollowed } from '../shared/follow.ts';
import { Frame, Panel, titled } from '../shared/layout.tsx';
import { recall, remember, signOut } from '../shared/session.ts';
import { stopwatch, useWeddingTime } from '../shared/time.tsx';
import { canRing, rest, stayAlert } from './attention.ts';
import { Job } from './job.tsx';

function Routine({ worker: { routine, offset }, now }: { worker: WorkerView; now: number }): JSX.Element {
  const words = isIdle(routine, offset, now)
    ? `On call for another ${stopwatch(idleUntil(routine, offset, now) - now)}`
    : `Regular duties. On call again in ${stopwatch(nextIdle(routine, offset, now) - now)}`;
  return (
    <Panel title="Your routine">
      <p>{routine.working === 0 ? 'On call for your whole shift.' : words}</p>
      {routine.working > 0 && (
        <p class="soft">
          {formatDuration(routine.working)} on regular duties, then {formatDuration(routine.idle)} on call.
        </p>
      )}
    </Panel>
  );
}

interface ShiftProps {
  name: string;
  team: string;
  onEnd: () => void;
}

function Shift({ name, team, onEnd }: ShiftProps): JSX.Element {
  const { value, at, error } = useFollowed<Assignment>(
    (last, signal) => call('POST', '/attend', { body: { team, seen: last?.version }, signal }),
    () => 0,
  );
  const speed = value?.clock.speed ?? 1;
  const now = useWeddingTime(value?.now ?? 0, at, speed);
  const { job, worker } = error?.isPassing === false ? {} : (value ?? {});

  // After a reload, the first touch anywhere turns the sound back on.
  useEffect(() => {
    addEventListener('click', stayAlert);
    return () => {
      removeEventListener('click', stayAlert);
      rest();
    };
  }, []);

  const menu = (
    <Action kind="quiet" act={async () => onEnd()}>
      End shift
    </Action>
  );
  return (
    <Frame title={name} error={error} menu={menu}>
      {value && !canRing() && <button class="large">Turn the sound on</button>}
      {job && <Job key={job.id} job={job} now={now} speed={speed} />}
      {worker && !job && (
        <section class="card calm" role="status">
          <h2>All quiet</h2>
          <p class="soft">You are signed in to {titled(team)}. Keep this page open: it rings when you are needed.</p>
        </section>
      )}
      {worker && <Routine worker={worker} now={now} />}
    </Frame>
  );
}

export function StaffPage(): JSX.Element {
  const { value: me, error } = useFetched(() => call<Me>('GET', '/me'));
  const [team, setTeam] = useState(() => recall<string>('shift'));
  useEffect(() => remember('shift', team), [team]);
  const name = me?.name ?? 'Your shift';
  const teams = me?.team ? [me.team] : (me?.teams ?? []);

  function end(): void {
    setTeam(undefined);
    // If this is lost, the missing heartbeats say the same.
    void call('POST', '/leave', { body: { team } }).catch(() => {});
  }
  function start(chosen: string): void {
    stayAlert();
    setTeam(chosen);
  }

  if (team && teams.includes(team)) return <Shift name={name} team={team} onEnd={end} />;
  const menu = (
    <button class="quiet" onClick={signOut}>
      Sign out
    </button>
  );
  return (
    <Frame title={name} error={error} menu={menu}>
      <section class="card calm">
        <h2>Ready?</h2>
        <p class="soft">Turn your volume up. During your shift the screen stays on, and each job rings.</p>
        {teams.map((each) => (
          <button key={each} class="primary large" onClick={() => start(each)}>
            Start my shift in {titled(each)}
          </button>
        ))}
      </section>
    </Frame>
  );
}
