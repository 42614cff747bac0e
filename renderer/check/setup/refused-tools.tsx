import type { ReactNode } from 'react';
import type { CheckTool, QuestionSet } from '../../../shared/ipc/check-calls';
import { countOf, formatCount } from '../../../shared/text/format';
import { revealInline } from '../../../shared/text/invisible';
import { changeQuestions } from './setup-state';

interface RefusedToolsProps {
  label: string;
  tools: CheckTool[];
  set: QuestionSet;
}

export function RefusedTools({ label, tools, set }: RefusedToolsProps): ReactNode {
  const refused = tools.filter(({ refusal }) => refusal !== null);
  if (refused.length === 0) return null;
  const marked = refused.filter(({ name }) => set.read_only_tools.includes(name)).length;
  const mark = (tool: string, isReadOnly: boolean): void =>
    changeQuestions(label, ({ read_only_tools: marks }) => ({
      read_only_tools: isReadOnly ? [...marks, tool] : marks.filter((name) => name !== tool),
    }));
  return (
    <details>
      <summary>
        The safe-call rule refuses {countOf(refused.length, 'tool')}
        {marked > 0 && `; you marked ${formatCount(marked)} as read-only`}
      </summary>
      <p className="small muted">
        The model sees these, but its calls to them never reach the server. Mark one only if it changes
        nothing: it is then called with whatever arguments the model gives.
      </p>
      <ul className="setup-refused">
        {refused.map(({ name, refusal }) => (
          <li key={name}>
            <label className="row">
              <input
                type="checkbox"
                aria-label={`${revealInline(name)} is read-only`}
                checked={set.read_only_tools.includes(name)}
                onChange={(event) => mark(name, event.target.checked)}
              />
              <code className="truncate">{revealInline(name)}</code>
              <span className="grow truncate small muted">{revealInline(refusal!)}</span>
            </label>
          </li>
        ))}
      </ul>
    </details>
  );
}
