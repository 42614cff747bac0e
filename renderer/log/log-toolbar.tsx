import type { ReactNode } from 'react';
import type { LogLine } from '../../shared/measure/views';
import { LOG_LEVELS } from '../../shared/protocol/revisions';
import { bridge } from '../bridge';
import { useServerSettings } from '../state/edit-loop';
import { useConnection } from '../state/library';
import { SearchField } from '../ui/field';
import { attempt } from '../ui/notices';

const SOURCES = { all: 'All lines', log: 'Log messages', stderr: 'Stderr' };

export interface LogFilter {
  text: string;
  source: keyof typeof SOURCES;
}

export function filterLog(lines: LogLine[], filter: LogFilter): LogLine[] {
  const words = filter.text.toLowerCase().split(/\s+/);
  return lines.filter(({ source, level = '', text }) => {
    const line = `${source} [${level}] ${text}`.toLowerCase();
    return (
      (filter.source === 'all' || filter.source === source) && words.every((word) => line.includes(word))
    );
  });
}

interface LogToolbarProps {
  session: string;
  filter: LogFilter;
  onFilter: (filter: LogFilter) => void;
}

export function LogToolbar({ session, filter, onFilter }: LogToolbarProps): ReactNode {
  const connection = useConnection(session);
  return (
    <div className="row log-toolbar">
      <SearchField
        label="Filter the log"
        value={filter.text}
        onChange={(text) => onFilter({ ...filter, text })}
      />
      <select
        className="input"
        aria-label="Lines to show"
        value={filter.source}
        onChange={({ target }) => onFilter({ ...filter, source: target.value as LogFilter['source'] })}
      >
        {Object.entries(SOURCES).map(([source, name]) => (
          <option key={source} value={source}>
            {name}
          </option>
        ))}
      </select>
      {connection && <LevelChooser label={connection.label} />}
    </div>
  );
}

function LevelChooser({ label }: { label: string }): ReactNode {
  const chosen = useServerSettings(label)?.log_level;
  const choose = (value: string): void =>
    attempt(bridge.setLogLevel({ label, level: LOG_LEVELS.find((level) => level === value) }));
  return (
    <label
      className="row"
      title="The server is asked for log messages of this level and above. Stderr is not affected."
    >
      <span className="small muted">Server’s log level</span>
      <select className="input" value={chosen ?? ''} onChange={({ target }) => choose(target.value)}>
        <option value="">Not set</option>
        {LOG_LEVELS.map((level) => (
          <option key={level}>{level}</option>
        ))}
      </select>
    </label>
  );
}
