// The frame of every page, and the boxes in it.
import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useId, useRef } from 'preact/hooks';
import { wedding } from './address.ts';
import type { ApiError } from './api.ts';

interface Titled {
  title: string;
  children?: ComponentChildren;
}

/** Names from the spec, such as `clean-up` or `rose-garden`, as a heading. */
export const titled = (name: string): string => name.charAt(0).toUpperCase() + name.slice(1).replaceAll('_', ' ');

export const weddingTitle = wedding.split('-').map(titled).join(' ');

interface FrameProps extends Titled {
  wide?: boolean;
  menu?: ComponentChildren;
  error?: ApiError;
}

export function Frame({ title, wide, menu, error, children }: FrameProps): JSX.Element {
  useEffect(() => void (document.title = `${title} · ${weddingTitle || 'Marry Me'}`), [title]);
  return (
    <div class={wide ? 'frame wide' : 'frame'}>
      <header>
        <div>
          <p class="eyebrow">{weddingTitle || 'Marry Me'}</p>
          <h1>{title}</h1>
        </div>
        {menu}
      </header>
      <main>
        <p role="status" class="notice">
          {error && (error.isPassing ? 'Reconnecting… What you see may be out of date.' : error.message)}
        </p>
        {children}
      </main>
    </div>
  );
}

export function Panel({ title, aside, children }: Titled & { aside?: ComponentChildren }): JSX.Element {
  const id = useId();
  return (
    <section class="card" aria-labelledby={id}>
      <div class="spread">
        <h2 id={id}>{title}</h2>
        {aside}
      </div>
      {children}
    </section>
  );
}

/** A modal dialog, which rises from the bottom of a phone. */
export function Sheet({ title, onClose, children }: Titled & { onClose: () => void }): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useEffect(() => dialog.current!.showModal(), []);
  return (
    <dialog ref={dialog} onClose={onClose} aria-labelledby={id}>
      <div class="spread">
        <h2 id={id}>{title}</h2>
        <button class="quiet" onClick={() => dialog.current!.close()}>
          Close
        </button>
      </div>
      {children}
    </dialog>
  );
}

export const Tag = ({ kind, children }: { kind: string; children: ComponentChildren }): JSX.Element => (
  <span class={`tag ${kind}`}>{children}</span>
);
