// Two taps: what happened, and how soon.
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Priority } from '../../domain/spec/fields.ts';
import type { Me } from '../../services/coordinator/routes/accounts.ts';
import { Field, Form } from '../shared/controls.tsx';
import { useFollowed } from '../shared/follow.ts';
import { Frame, Sheet } from '../shared/layout.tsx';
import { currentSession, recall, remember } from '../shared/session.ts';
import { SignInPage } from '../sign-in.tsx';
import { Progress } from './progress.tsx';
import { type Report, VISIT_LENGTH, card, comeIn, newId } from './reports.ts';

type Choice = Me['eventTypes'][number];

const URGENCY: Record<Priority, string> = { high: 'Right now', medium: 'Soon', low: 'When you can' };
const CLOSED = { waiting: 'The wedding has not started yet.', ended: 'The wedding is over. Thank you for coming.' };

/** Earlier reports stand below the choices. */
const ON_TOP = 2;

interface DetailsProps {
  choice: Choice;
  location?: string;
  onSend: (details: Partial<Report['draft']>) => void;
  onClose: () => void;
}

const Details = ({ choice, location, onSend, onClose }: DetailsProps): JSX.Element => (
  <Sheet title={choice.label} onClose={onClose}>
    <Form submit={async (details) => onSend(details)}>
      <Field label="Where?">
        <input name="location" maxLength={128} defaultValue={location} />
      </Field>
      <Field label="Anything to add? (optional)">
        <textarea name="description" maxLength={2000} rows={2} />
      </Field>
      {choice.priority ? (
        <button class="primary large">Send</button>
      ) : (
        <fieldset>
          <legend>How soon do you need us?</legend>
          {Object.entries(URGENCY).map(([priority, words]) => (
            <button
              key={priority}
              name="priority"
              value={priority}
              class={priority === 'high' ? 'primary large' : 'large'}
            >
              {words}
            </button>
          ))}
        </fieldset>
      )}
    </Form>
  </Sheet>
);

function Reporting(): JSX.Element {
  const { value: me, error } = useFollowed(comeIn, ({ state }) => (state === 'waiting' ? 5000 : 60_000));
  const [reports, setReports] = useState(() =>
    (recall<Report[]>('reports') ?? []).filter(({ madeAt }) => Date.now() - madeAt < VISIT_LENGTH),
  );
  const [choice, setChoice] = useState<Choice>();
  useEffect(() => remember('reports', reports), [reports]);

  function add(details: Partial<Report['draft']>): void {
    const draft = { ...details, id: newId(), event_type: choice!.name };
    setReports((before) => [{ draft, label: choice!.label, token: me!.token, madeAt: Date.now() }, ...before]);
    setChoice(undefined);
    scrollTo({ top: 0 });
  }
  const update = (sent: Report): void =>
    setReports((before) => before.map((report) => (report.draft.id === sent.draft.id ? sent : report)));

  const list = (label: string, some: Report[], closely: boolean): JSX.Element => (
    <ul aria-label={label}>
      {some.map((report) => (
        <Progress key={report.draft.id} report={report} closely={closely} onSent={update} />
      ))}
    </ul>
  );

  return (
    <Frame title="How can we help?" error={error} menu={me?.location && <span class="place">{me.location}</span>}>
      {list('Your latest reports', reports.slice(0, ON_TOP), true)}
      {me && (
        <p class="lead">
          {me.state === 'running' ? 'Tap what happened, and the right person will come.' : CLOSED[me.state]}
        </p>
      )}
      {me?.state === 'running' && error?.isPassing !== false && (
        <div class="choices">
          {me.eventTypes.map((type) => (
            <button key={type.name} onClick={() => setChoice(type)}>
              {type.label}
            </button>
          ))}
        </div>
      )}
      {list('Your earlier reports', reports.slice(ON_TOP), false)}
      {choice && <Details choice={choice} location={me?.location} onSend={add} onClose={() => setChoice(undefined)} />}
    </Frame>
  );
}

export const GuestPage = (): JSX.Element => (card || currentSession() ? <Reporting /> : <SignInPage />);
