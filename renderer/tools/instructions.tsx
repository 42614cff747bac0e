import { Flag } from 'lucide-react';
import type { ReactNode } from 'react';
import { explainFlag } from '../../shared/flags/flag';
import type { SessionReport } from '../../shared/measure/report';
import { formatBytes, formatExactBytes } from '../../shared/text/format';
import { revealInvisible } from '../../shared/text/invisible';
import { Badge, FlaggedText } from '../../shared/views/parts';
import { AtModel, type Reader } from '../message/at-model';
import type { SessionProps } from '../state/library';
import './flags.css';

export interface EntryProps {
  report: SessionReport;
  selected: boolean;
  onSelect: () => void;
}

export function InstructionsEntry({ report, selected, onSelect }: EntryProps): ReactNode {
  return (
    <button type="button" className="row instructions-entry" aria-current={selected} onClick={onSelect}>
      <span className="truncate tool-name">Server instructions</span>
      {report.instructionFlags.length > 0 && <Flag className="flag" aria-label="flagged" />}
      <span className="number small declared">{formatBytes(report.instructionsBytes)}</span>
    </button>
  );
}

export function InstructionsDetail({ session, report }: SessionProps): ReactNode {
  return (
    <AtModel session={session} subject={{ kind: 'instructions' }}>
      {(reader) => <Instructions report={report} reader={reader} />}
    </AtModel>
  );
}

function Instructions({ report, reader }: { report: SessionReport; reader?: Reader }): ReactNode {
  const { instructions, instructionsBytes, instructionFlags: flags } = report;
  const text = instructions ?? '';
  const end = reader?.kept[0]?.[0]?.end ?? 0;
  return (
    <section className="scroll instructions" aria-label="Server instructions" tabIndex={0}>
      <div className="row wrap">
        <h2>Server instructions</h2>
        <Badge tone="declared">{formatExactBytes(instructionsBytes)}</Badge>
      </div>
      <p className="small muted">
        Sent once, on connecting, for the host to give to its model. They are not part of the declared size.
      </p>
      {flags.length > 0 && (
        <ul aria-label="Flags raised">
          {[...new Set(flags.map(({ flag }) => flag))].map((flag) => (
            <li key={flag} className="row small muted">
              <Badge tone="flag" icon={Flag}>
                {flag}
              </Badge>
              {explainFlag(flag)}
            </li>
          ))}
        </ul>
      )}
      {reader ? (
        <p className="prose">
          <span className="model-reads">{revealInvisible(text.slice(0, end))}</span>
          <span className="model-skips">{revealInvisible(text.slice(end))}</span>
        </p>
      ) : (
        <FlaggedText text={text} flags={flags} />
      )}
    </section>
  );
}
