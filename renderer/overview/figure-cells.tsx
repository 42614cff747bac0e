import type { ReactNode } from 'react';
import type { OverviewServer, OverviewTool } from '../../shared/overview/overview';
import type { Total } from '../../shared/overview/selection';
import {
  cutCount,
  cutsText,
  definitionsNote,
  definitionsText,
  resultsText,
  unknownText,
} from '../../shared/overview/wording';
import { shortTokens } from '../../shared/tokens/estimate';
import { countOf, formatBytes, formatCount } from '../../shared/text/format';
import { LinkButton } from '../../shared/views/parts';

/** What all the rows of one host's table share. */
export interface Columns {
  /** The tokens that fill a bar. */
  scale: number;
  /** Our own client's table, which has no model. */
  own: boolean;
  hasRule: boolean;
}

interface CellProps extends Columns {
  row: OverviewServer | OverviewTool;
  /** Its calls would be in a recording. */
  watched: boolean;
  onOpen: (only?: Total['only']) => void;
}

export const NONE = <span className="muted">–</span>;

export const BASIS_WORDS = { transcript: 'observed', rule: 'predicted', mixed: 'partly predicted' };

/** The figures of a server or of a tool. Each total opens the calls that it sums. */
export function FigureCells(props: CellProps): ReactNode {
  const { row, own, watched, onOpen } = props;
  const calls = own ? row.calls : row.model.calls;
  const cut = cutCount(row);
  return (
    <>
      {!own && <ResultsCell {...props} />}
      {!own && <DefinitionsCell {...props} />}
      <WireCell {...props} />
      <td className="number">
        {calls > 0 ? (
          <LinkButton title="Show these calls" onClick={() => onOpen(own ? 'delivered' : undefined)}>
            {formatCount(calls)}
          </LinkButton>
        ) : own || watched || row.model.basis ? (
          <span className="muted">0</span>
        ) : (
          NONE
        )}
        {row.errors > 0 && (
          <p className="small">
            <LinkButton className="failure" onClick={() => onOpen('errors')}>
              {countOf(row.errors, 'error')}
            </LinkButton>
          </p>
        )}
      </td>
      {!own && (
        <td className="number muted">
          {cut ? (
            <LinkButton className="flag" title={cutsText(row)} onClick={() => onOpen('cut')}>
              {formatCount(cut)}
            </LinkButton>
          ) : (
            (cut ?? NONE)
          )}
        </td>
      )}
    </>
  );
}

function ResultsCell({ row, watched, scale, hasRule, onOpen }: CellProps): ReactNode {
  const { model, definitions, unknown } = row;
  const part = (tokens: number | null | undefined, className?: string): ReactNode =>
    tokens ? <span className={className} style={{ width: `${(100 * tokens) / scale}%` }} /> : null;
  const basis = model.calls > 0 && model.basis && BASIS_WORDS[model.basis];
  const hint = [
    basis &&
      `${formatBytes(model.bytes!)} from ${countOf(model.calls - unknown.calls, 'reply', 'replies')}, ${basis}`,
    basis && row.sampled && 'Tokens are sampled',
    hasRule && unknown.calls > 0 && unknownText(row),
  ];
  return (
    <td className="number" title={hint.filter(Boolean).join('. ')}>
      <div className="overview-size">
        <span className="overview-bar" aria-hidden>
          {part(model.tokens)}
          {part(definitions?.tokens, 'overview-definitions')}
        </span>
        {basis ? (
          <LinkButton className="overview-model" onClick={() => onOpen()}>
            {resultsText(row, watched)}
          </LinkButton>
        ) : (
          <span className="small muted">{resultsText(row, watched)}</span>
        )}
      </div>
      {basis && 'server' in row && <p className="small muted">{basis}</p>}
    </td>
  );
}

function DefinitionsCell({ row }: CellProps): ReactNode {
  const { definitions } = row;
  if (!definitions) return <td className="number small muted">{definitionsText(row) ?? NONE}</td>;
  const note = definitionsNote(definitions, 'server' in row ? row.tool_count : 1);
  const deferral = `. Deferred definitions are sent only when the model asks for them. All loaded: ${shortTokens(definitions.loaded_tokens)} tokens`;
  return (
    <td className="number" title={`Predicted${definitions.deferred_tools > 0 ? deferral : ''}`}>
      <p className="overview-model">{definitionsText(row)}</p>
      {('server' in row || definitions.switched_off_tools > 0) && (
        <p className="small muted overview-note">{note || 'predicted'}</p>
      )}
    </td>
  );
}

function WireCell({ row, own, watched, onOpen }: CellProps): ReactNode {
  return (
    <td className="number">
      {row.calls > 0 ? (
        <LinkButton
          className="delivered"
          title={`In ${countOf(row.calls, 'recorded result')}`}
          onClick={() => onOpen('delivered')}
        >
          {formatBytes(row.delivered_bytes)}
        </LinkButton>
      ) : !own && !watched && 'server' in row ? (
        <span className="small muted" title="Its calls do not pass through Weighbridge">
          not watched
        </span>
      ) : (
        NONE
      )}
      {row.declared_bytes !== null && (own || 'server' in row) && (
        <p className="small declared">{formatBytes(row.declared_bytes)} list</p>
      )}
    </td>
  );
}
