import { Pin, PinOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { groupBy } from '../../shared/collections';
import { describeHostChange } from '../../shared/replay/model-change';
import {
  describeDifferences,
  describeNoFindings,
  describeReach,
  worstTone,
  type SessionChange,
} from '../../shared/replay/session-change';
import { revealInline } from '../../shared/text/invisible';
import { changeClass, ChangeText } from '../../shared/views/figures-table';
import { LinkButton, Term } from '../../shared/views/parts';
import { bridge } from '../bridge';
import { useConnection, useLibrary, type SessionProps } from '../state/library';
import { showView } from '../state/navigation';
import { useQuery } from '../state/use-query';
import { IconButton } from '../ui/button';
import { attempt } from '../ui/notices';
import { formatDateTime } from '../ui/time';

const MODEL_REST_MS = 1000;

/** The same change as each host's model would see it, which may be more, less or none. */
export function ChangeAtModel({ session, change }: { session: string; change: SessionChange }): ReactNode {
  const { against, findings, totals, otherCauses } = change;
  const differs = Object.keys(findings).length > 0 || Boolean(totals.growth?.bytes);
  const { data, error, loading } = useQuery(
    'getModelChange',
    differs ? { session, against } : null,
    MODEL_REST_MS,
  );
  if (!differs) return null;
  const trusted = totals.trusted && otherCauses.length === 0;
  const hosts = loading ? [] : (data ?? []).map(describeHostChange);
  return (
    <section className="change-at-model small" aria-label="Tokens at the model">
      <span>
        <Term of="at the model" also="The change in tokens is predicted from each host’s rule.">
          Tokens at the model
        </Term>
      </span>
      {hosts.length === 0 && <span className="muted">{loading ? 'predicting…' : (error ?? 'unknown')}</span>}
      {[...groupBy(hosts, ({ note }) => note)]
        .sort(([a], [b]) => a.localeCompare(b))
        .map(([note, alike]) => (
          <span key={note} className="row">
            {note && <span className={alike[0]!.isWhole ? undefined : 'flag'}>{note}:</span>}
            {alike.map(({ name, tokens, figure, isWhole, basis }) => (
              <span key={name} tabIndex={0} aria-description={`Predicted. ${basis}`}>
                <span className="muted">{name}</span>{' '}
                <span className={changeClass(tokens, trusted && isWhole)}>{figure}</span>
              </span>
            ))}
          </span>
        ))}
    </section>
  );
}

export function ChangeStrip({
  session,
  report,
  change,
}: SessionProps & { change: SessionChange }): ReactNode {
  const { against, pinned, declared, coverage, totals, findings } = change;
  const other = useLibrary(({ sessions }) => sessions?.find(({ id }) => id === against));
  const isReplay = useConnection(session)?.replayOf === against;
  const summary = describeDifferences(findings);
  return (
    <section className="change-strip small" aria-label="Change">
      <span className="muted" title={other && formatDateTime(other.startedAt)}>
        vs {pinned ? 'pinned' : isReplay ? 'original' : 'previous'} run
      </span>
      {declared && (
        <span>
          <span className="declared">{declared.basis === 'tools' ? 'Definitions' : 'Declared'}</span>{' '}
          <ChangeText growth={declared} trusted={totals.trusted} same="same size" />
        </span>
      )}
      <span>
        <span className={coverage.complete ? (coverage.compared > 0 ? 'delivered' : 'muted') : 'flag'}>
          {describeReach(coverage)}
        </span>{' '}
        {totals.growth && (
          <ChangeText
            growth={totals.growth}
            trusted={totals.trusted && change.otherCauses.length === 0}
            same={summary || coverage.by_size_alone > 0 ? 'same total' : undefined}
          />
        )}
      </span>
      <LinkButton
        className={`truncate ${worstTone(findings) ?? ''}`}
        title={revealInline(change.verdict)}
        onClick={() => showView({ name: 'compare', a: against, b: session })}
      >
        {summary || describeNoFindings(change)}
      </LinkButton>
      {!other?.external && (
        <IconButton
          icon={pinned ? PinOff : Pin}
          label={
            pinned ? 'Unpin, and compare with the previous run' : 'Pin that run, and keep comparing with it'
          }
          onClick={() =>
            attempt(bridge.pinSession({ label: report.header.label, session: pinned ? null : against }))
          }
        />
      )}
    </section>
  );
}
