import type { ReactNode } from 'react';
import { ATTEMPTED_FATES, FATE_WORDING } from '../census/fate';
import type { CensusSummary } from '../census/summary';
import { countOf, formatCount } from '../text/format';
import { revealInline } from '../text/invisible';
import { Card } from './parts';

interface Props {
  summary: CensusSummary;
  /** What a reader of the published page needs besides. */
  children?: ReactNode;
}

export function Reconciliation({ summary, children }: Props): ReactNode {
  const { attempted, fates, calls, toolsDeclared, toolsRefused } = summary;
  return (
    <Card title="What became of each server, call and tool">
      <div className="census-sums">
        <Sum
          name="Servers attempted"
          total={attempted}
          parts={ATTEMPTED_FATES.map((fate) => [FATE_WORDING[fate].label, fates[fate]])}
        />
        <Sum
          name="Calls attempted"
          total={calls.attempted}
          parts={[
            ['Succeeded', calls.succeeded],
            ['Errored', calls.errored],
            ['Unanswered', calls.timedOut],
          ]}
        />
        <Sum
          name="Tools declared"
          total={toolsDeclared}
          parts={[
            ['Refused by the safe-call rule', toolsRefused],
            ['Not refused', toolsDeclared - toolsRefused],
          ]}
        />
      </div>
      {fates['not-launched'] > 0 && (
        <p className="small muted">
          Not launched, and so not attempted: {formatCount(fates['not-launched'])}.
        </p>
      )}
      {children}
    </Card>
  );
}

function Sum({ name, total, parts }: { name: string; total: number; parts: [string, number][] }): ReactNode {
  return (
    <table className="table">
      <tbody>
        <tr>
          <td>
            <strong>{name}</strong>
          </td>
          <td className="number">
            <strong>{formatCount(total)}</strong>
          </td>
        </tr>
        {parts.map(([part, count]) => (
          <tr key={part}>
            <td className="muted">{part}</td>
            <td className="number">{formatCount(count)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function WhatWasRun({ summary: { runs, servers }, children }: Props): ReactNode {
  return (
    <Card title="What was run">
      {runs.map(({ command, where, servers: count }) => (
        <div key={where + command}>
          <p className="mono prose">{revealInline(command)}</p>
          <p className="small muted">{revealInline(`${countOf(count, 'server')} with ${where}`)}</p>
        </div>
      ))}
      <details>
        <summary className="small muted">Each server’s command and installed version</summary>
        <table className="table">
          <tbody>
            {servers.map(({ server, launch }) => (
              <tr key={server}>
                <td>{revealInline(server)}</td>
                <td className={launch.version ? '' : 'muted'}>
                  {revealInline(launch.version ?? 'not known')}
                </td>
                <td>
                  <p className="mono prose">{revealInline(launch.command)}</p>
                  <p className="small muted">{revealInline(launch.details)}</p>
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </details>
      {children}
    </Card>
  );
}
