// Buttons and forms that call the API, and show what went wrong.
import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';

let toastTimer: ReturnType<typeof setTimeout> | undefined;

function toast(text: string): void {
  const element = document.getElementById('toast')!;
  element.textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (element.textContent = ''), 6000);
}

interface ActionProps {
  act: () => Promise<unknown>;
  kind?: string;
  /** For a screen reader, where the button's text says too little. */
  label?: string;
  children: ComponentChildren;
}

/** Runs one at a time, and keeps what went wrong. */
function useAttempt(): [attempt: (act: () => Promise<unknown>) => void, busy: boolean, failure?: Error] {
  const [{ busy, failure }, setState] = useState<{ busy: boolean; failure?: Error }>({ busy: false });
  function attempt(act: () => Promise<unknown>): void {
    if (busy) return;
    setState({ busy: true });
    act().then(
      () => setState({ busy: false }),
      (error: Error) => setState({ busy: false, failure: error }),
    );
  }
  return [attempt, busy, failure];
}

/** A button that calls the API. */
export function Action({ act, kind, label, children }: ActionProps): JSX.Element {
  const [attempt, busy, failure] = useAttempt();
  useEffect(() => failure && toast(failure.message), [failure]);
  return (
    <button type="button" class={kind} aria-label={label} aria-disabled={busy} onClick={() => attempt(act)}>
      {children}
    </button>
  );
}

interface FormProps {
  /** Gets the fields that are filled in, and the pressed button's. */
  submit: (fields: Record<string, string | undefined>) => Promise<unknown>;
  children: ComponentChildren;
}

export function Form({ submit, children }: FormProps): JSX.Element {
  const [attempt, busy, failure] = useAttempt();
  function onSubmit(event: SubmitEvent): void {
    event.preventDefault();
    const pressed = event.submitter as HTMLButtonElement | null;
    const fields = [...new FormData(event.target as HTMLFormElement), [pressed?.name, pressed?.value]];
    attempt(() => submit(Object.fromEntries(fields.filter(([name, value]) => name && value))));
  }
  return (
    <form onSubmit={onSubmit} aria-busy={busy}>
      {children}
      <p role="alert" class="failure">
        {failure?.message}
      </p>
    </form>
  );
}

export const Field = ({ label, children }: { label: string; children: ComponentChildren }): JSX.Element => (
  <label>
    <span>{label}</span>
    {children}
  </label>
);
