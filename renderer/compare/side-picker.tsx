import { FolderOpen } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ListedSession } from '../../shared/measure/session-list';
import { countOf } from '../../shared/text/format';
import { revealInline } from '../../shared/text/invisible';
import { bridge } from '../bridge';
import { useLibrary } from '../state/library';
import { isInCensus } from '../state/census';
import { attempt } from '../ui/notices';
import { useQuery } from '../state/use-query';
import { useSessionNames } from '../state/session-names';
import { Button } from '../ui/button';
import { formatDateTime } from '../ui/time';
import { useFileDrop } from '../state/use-file-drop';

interface SidePickerProps {
  side: 'A' | 'B';
  role: string;
  value: string | undefined;
  onChange: (id: string) => void;
}

export function SidePicker({ side, role, value, onChange }: SidePickerProps): ReactNode {
  const sessions = useLibrary((state) => state.sessions) ?? [];
  const { data: files = [] } = useQuery('listBaselineFiles', {});
  const drop = useFileDrop(([file]) => file && onChange(file.id));
  return (
    <div className="side-picker row" {...drop}>
      <span className="side-letter">{side}</span>
      <select
        className="input grow"
        aria-label={`Side ${side}`}
        value={value ?? ''}
        onChange={(event) => onChange(event.target.value)}
      >
        <option value="" disabled>
          Choose the run {role}…
        </option>
        <SessionOptions label="Sessions" sessions={sessions.filter((session) => !isInCensus(session))} />
        <optgroup label="Baselines">
          {files.map(({ id, name }) => (
            <option key={id} value={id}>
              {revealInline(name)}
            </option>
          ))}
        </optgroup>
        <SessionOptions label="Sessions of censuses" sessions={sessions.filter(isInCensus)} />
      </select>
      <Button
        icon={FolderOpen}
        aria-label={`Open a file as ${side}`}
        title="Open a recording, a baseline or a gate file, or drop one here"
        onClick={() => attempt(bridge.chooseFile({}).then((file) => file && onChange(file.id)))}
      />
    </div>
  );
}

function SessionOptions({ label, sessions }: { label: string; sessions: ListedSession[] }): ReactNode {
  const names = useSessionNames((state) => state.names);
  if (sessions.length === 0) return null;
  return (
    <optgroup label={label}>
      {sessions.map(({ id, label, startedAt, delivered }) => (
        <option key={id} value={id}>
          {revealInline(label)} · {names.has(id) && `${names.get(id)} · `}
          {formatDateTime(startedAt)} · {countOf(delivered.n, 'result')}
        </option>
      ))}
    </optgroup>
  );
}
