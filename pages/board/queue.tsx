import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { type EventRecord, type Work, isOpen } from '../../domain/history/event-record.ts';
import { openEvents } from '../../domain/history/run-record.ts';
import type { Board } from '../../services/organizer/board.ts';
import { call } from '../shared/api.ts';
import { Field, Form } from '../shared/controls.tsx';
import { Panel, Sheet, Tag, titled } from '../shared/layout.tsx';
import { Countdown } from '../shared/time.tsx';

const labelOf = ({ labels }: Board, { event_type }: EventRecord): string => labels[event_type] ?? titled(event_type);

function standing(board: Board, { status, worker }: Work): string {
  const name = board.workers.find(({ id }) => id === worker)?.name ?? worker;
  if (status === 'assigned') return `Offered to ${name}`;
  if (status === 'handling') return `${name} is on it`;
  return status === 'handled' ? 'Done' : 'Waiting';
}

function Manage({ board, event, onClose }: { board: Board; event: EventRecord; onClose: () => void }): JSX.Element {
  const path = `/events/${encodeURIComponent(event.id)}`;
  const done = new Set(event.steps?.filter((step) => !isOpen(step)).map(({ name }) => name));
  const steps = event.steps?.filter((step) => isOpen(step) && step.needs.every((need) => done.has(need)));
  const free = board.workers.filter(
    ({ status, team }) => (status === 'idle' || status === 'on_duties') && (steps || event.teams.includes(team)),
  );
  return (
    <Sheet title={labelOf(board, event)} onClose={onClose}>
      {event.description && <p class="quote">{event.description}</p>}
      <Form submit={(body) => call('POST', `${path}/reassign`, { body }).then(onClose)}>
        {steps && (
          <Field label="Step">
            <select name="step">
              {steps.map(({ name }) => (
                <option key={name}>{name}</option>
              ))}
            </select>
          </Field>
        )}
        <Field label="Give it to">
          <select name="worker">
            <option value="">The next who can</option>
            {free.map(({ id, name = id, team }) => (
              <option key={id} value={id}>
                {name} ({team})
              </option>
            ))}
          </select>
        </Field>
        <button class="primary large">Reassign</button>
      </Form>
      {event.status !== 'handling' && (
        <Form submit={() => call('DELETE', path).then(onClose)}>
          <button class="danger large">Cancel the event</button>
        </Form>
      )}
    </Sheet>
  );
}

export function Queue({ board, now }: { board: Board; now: number }): JSX.Element {
  const [chosen, choose] = useState<string>();
  const managed = board.events.find(({ id }) => id === chosen);
  const unseen = openEvents(board.run.totals) - board.events.length;
  return (
    <Panel title="Queue" aside={<small>Nearest deadline first</small>}>
      {board.events.length === 0 && <p class="soft">Nobody is waiting.</p>}
      <ul class="rows queue">
        {board.events.map((event) => (
          <li key={event.serial}>
            <Countdown left={event.deadline - now} />
            <div>
              <h3>
                {labelOf(board, event)} <Tag kind={event.priority}>{event.priority}</Tag>
              </h3>
              <p class="soft">
                {event.location && `${event.location} · `}
                {!event.steps && <span class={event.status}>{standing(board, event)}</span>}
                {!event.steps && event.status === 'waiting' && ` for ${event.teams.join(' or ')}`}
                {event.steps &&
                  `${event.steps.filter((step) => !isOpen(step)).length} of ${event.steps.length} steps done`}
              </p>
              {event.steps?.map((step) => (
                <p key={step.name} class="soft">
                  {titled(step.name)}: <span class={step.status}>{standing(board, step)}</span>
                </p>
              ))}
              {event.description && <p class="quote">{event.description}</p>}
            </div>
            <button class="quiet" aria-label={`Manage ${labelOf(board, event)}`} onClick={() => choose(event.id)}>
              Manage
            </button>
          </li>
        ))}
      </ul>
      {unseen > 0 && <p class="soft">And {unseen} more with later deadlines.</p>}
      {managed && <Manage board={board} event={managed} onClose={() => choose(undefined)} />}
    </Panel>
  );
}
