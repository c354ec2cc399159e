import type { ComponentType, JSX } from 'preact';
import { useState } from 'preact/hooks';
import { below, linkToken, wedding } from './shared/address.ts';
import { call, callApi } from './shared/api.ts';
import { Field, Form } from './shared/controls.tsx';
import { Frame } from './shared/layout.tsx';
import { type Session, currentSession, signIn } from './shared/session.ts';

const Username = (): JSX.Element => (
  <Field label="Username">
    <input name="username" required maxLength={64} autocomplete="username" autocapitalize="none" />
  </Field>
);

async function logIn({ name = wedding, ...body }: Record<string, string | undefined>): Promise<void> {
  const written = name.trim().toLowerCase().replaceAll(/\s+/g, '-');
  signIn(await callApi<Session>('POST', below('/login', written), { body, token: '' }), written);
}

async function showSecret({ secret }: Record<string, string | undefined>): Promise<void> {
  const token = secret!.trim();
  await callApi('GET', '/weddings?limit=1', { token });
  signIn({ token, role: 'admin' }, wedding);
}

export function SignInPage(): JSX.Element {
  const [asAdmin, setAsAdmin] = useState(false);
  return (
    <Frame title="Sign in">
      <div class="card">
        <Form key={asAdmin} submit={asAdmin ? showSecret : logIn}>
          {!asAdmin && !wedding && (
            <Field label="Wedding">
              <input name="name" required autocapitalize="none" />
            </Field>
          )}
          {!asAdmin && <Username />}
          <Field label={asAdmin ? 'Admin secret' : 'Password'}>
            <input name={asAdmin ? 'secret' : 'password'} type="password" required autocomplete="current-password" />
          </Field>
          <button class="primary large">Sign in</button>
        </Form>
      </div>
      <p class="soft centred">Guests need no account: scan the card on your table.</p>
      <p class="centred">
        <button class="quiet" onClick={() => setAsAdmin(!asAdmin)}>
          {asAdmin ? 'Use an account' : 'Use the admin secret'}
        </button>
      </p>
    </Frame>
  );
}

async function register(fields: Record<string, string | undefined>): Promise<void> {
  const body = { ...fields, invitation: linkToken || undefined };
  signIn(await call<Session>('POST', '/register', { body, token: '' }), wedding);
}

export const JoinPage = (): JSX.Element => (
  <Frame title="Welcome">
    <p class="lead">Make your account for this wedding.</p>
    <div class="card">
      <Form submit={register}>
        <Field label="Your name">
          <input name="name" required maxLength={60} autocomplete="name" />
        </Field>
        <Username />
        <Field label="Password (8 characters or more)">
          <input name="password" type="password" required minLength={8} maxLength={256} autocomplete="new-password" />
        </Field>
        <button class="primary large">Join</button>
      </Form>
    </div>
    <p class="soft centred">
      Joined already? <a href={below('')}>Sign in</a>
    </p>
  </Frame>
);

export const SignedIn = ({ roles, page: Page }: { roles: string[]; page: ComponentType }): JSX.Element =>
  roles.includes(currentSession()?.role ?? '') ? <Page /> : <SignInPage />;
