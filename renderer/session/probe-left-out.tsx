import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ProbePlan } from '../../shared/safety/probe-plan';
import { formatCount, formatList } from '../../shared/text/format';
import { revealInline } from '../../shared/text/invisible';
import { IconButton } from '../ui/button';

interface LeftOutProps extends Pick<ProbePlan, 'skipped' | 'refused'> {
  onAdd: (tool: string) => void;
}

/** The tools that have no call in the list, each with the reason. */
export function LeftOut({ skipped, refused, onAdd }: LeftOutProps): ReactNode {
  const rows = (entries: ProbePlan['skipped']): ReactNode => (
    <ul className="probe-rows">
      {entries.map(({ tool, reason, missing }) => (
        <li key={tool} className="probe-row left-out">
          <span className="mono truncate" title={revealInline(tool)}>
            {revealInline(tool)}
          </span>
          <span className="muted grow prose">
            {revealInline(missing?.length ? `needs ${formatList(missing)}` : reason)}
          </span>
          <IconButton
            icon={Plus}
            label={`Write a call to ${revealInline(tool)}`}
            onClick={() => onAdd(tool)}
          />
        </li>
      ))}
    </ul>
  );
  return (
    <>
      {skipped.length > 0 && (
        <section aria-label="Skipped">
          <h3 className="eyebrow">Skipped · {formatCount(skipped.length)}</h3>
          {rows(skipped)}
        </section>
      )}
      {refused.length > 0 && (
        <section aria-label="Refused">
          <details>
            <summary>
              <span className="eyebrow">Refused · {formatCount(refused.length)}</span>{' '}
              <span className="small muted">These may not be safe, so Probe leaves them out.</span>
            </summary>
            {rows(refused)}
          </details>
        </section>
      )}
    </>
  );
}
