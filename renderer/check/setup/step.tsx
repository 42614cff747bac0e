import { Check } from 'lucide-react';
import type { ReactNode } from 'react';

interface StepProps {
  number: number;
  title: string;
  isDone: boolean;
  actions?: ReactNode;
  children: ReactNode;
}

export function Step({ number, title, isDone, actions, children }: StepProps): ReactNode {
  return (
    <section className="card" aria-label={title}>
      <div className="row">
        <span className="setup-number" data-done={isDone}>
          {isDone ? <Check role="img" aria-label="Done" /> : number}
        </span>
        <h2 className="grow">{title}</h2>
        {actions}
      </div>
      {children}
    </section>
  );
}
