import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { SECOND } from '../../domain/time.ts';
import type { JobView } from '../../services/organizer/work.ts';
import { call } from '../shared/api.ts';
import { Action, Field, Form } from '../shared/controls.tsx';
import { Sheet, Tag, titled } from '../shared/layout.tsx';
import { Countdown } from '../shared/time.tsx';
import { ring } from './attention.ts';

const RING_EVERY = 4 * SECOND;

export function Job({ job, now, speed }: { job: JobView; now: number; speed: number }): JSX.Element {
  const [stuck, setStuck] = useState(false);
  const say = (word: string, body?: object): Promise<unknown> => call('POST', `/jobs/${job.id}/${word}`, { body });
  const isNew = job.status === 'assigned';
  const notes = Object.entries(job.step?.results ?? {}).filter(([, result]) => typeof result === 'string');

  useEffect(() => {
    if (!isNew) return undefined;
    ring();
    const timer = setInterval(ring, RING_EVERY);
    return () => clearInterval(timer);
  }, [isNew]);

  return (
    <section class={`card job ${isNew ? 'new' : ''}`} aria-label="Your job">
      <div class="spread">
        <Tag kind={job.priority}>{titled(job.priority)} priority</Tag>
        <Countdown left={job.deadline - now} />
      </div>
      <div role="alert">
        <h2>{job.label}</h2>
        {job.step && <p class="soft">Your part: {titled(job.step.name)}</p>}
        <p class="where">{job.location ?? 'No place given'}</p>
      </div>
      {job.description && <p class="quote">{job.description}</p>}
      {notes.map(([step, note]) => (
        <p key={step} class="quote">
          {titled(step)}: {note as string}
        </p>
      ))}
      <Form submit={({ result }) => (isNew ? say('accept') : say('done', { result }))}>
        {isNew ? (
          <p class="soft centred">
            Goes to someone else in {Math.max(0, Math.round((job.acceptBy! - now) / speed / SECOND))} s
          </p>
        ) : (
          <Field label="Note (optional)">
            <input name="result" maxLength={1000} autocomplete="off" />
          </Field>
        )}
        <button key={job.status} class="primary large">
          {isNew ? 'Accept' : 'Done'}
        </button>
        <Action kind="large" act={async () => (isNew ? say('decline') : setStuck(true))}>
          Can’t
        </Action>
      </Form>
      {stuck && (
        <Sheet title="What now?" onClose={() => setStuck(false)}>
          <Form submit={({ error = 'could not be fixed', word }) => say(word!, { error, permanent: true })}>
            <button name="word" value="decline" class="primary large">
              Pass it to someone else
            </button>
            <Field label="Or say why nobody can fix it">
              <textarea name="error" maxLength={1000} rows={2} />
            </Field>
            <button name="word" value="fail" class="danger large">
              It can’t be fixed
            </button>
          </Form>
        </Sheet>
      )}
    </section>
  );
}
