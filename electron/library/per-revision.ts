import type { OpenSession } from './open-session';

/** Remembers an answer until its session changes or is let go. A failure is not kept. */
export function perRevision<Answer>(
  compute: (session: OpenSession) => Answer | Promise<Answer>,
): (session: OpenSession) => Promise<Answer> {
  const answers = new WeakMap<OpenSession, { revision: number; answer: Promise<Answer> }>();
  return (session) => {
    const { revision } = session;
    const known = answers.get(session);
    if (known?.revision === revision) return known.answer;
    const answer = Promise.resolve(compute(session));
    answers.set(session, { revision, answer });
    answer.catch(() => answers.delete(session));
    return answer;
  };
}
