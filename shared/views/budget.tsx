import { ChevronRight } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { tintOf, TOOL_PARTS, type ListingAnatomy } from '../anatomy/listing-anatomy';
import { REPEAT_TITLES, type ListingRepeat } from '../anatomy/listing-repeats';
import { describeSavings, summariseSavings } from '../findings/model-savings';
import { FINDING_TITLES, type SessionFindings } from '../findings/session-findings';
import { countOf, formatBytes, formatCount, formatExactBytes } from '../text/format';
import { meaningOf } from '../text/glossary';
import { revealInline } from '../text/invisible';
import { Badge, Card, Term } from './parts';
const TONES = { failure: 'failure', warning: 'flag', saving: 'delivered' } as const;

/** A button where there is something to open. */
function Row(
  props: Pick<ComponentProps<'button'>, 'className' | 'title' | 'children'> & { onClick?: () => void },
): ReactNode {
  return props.onClick ? <button type="button" {...props} /> : <div {...props} />;
}

interface FindingRowsProps {
  findings: SessionFindings['findings'];
  /** A detail may quote a result, so a page that is passed on has none. */
  withDetails?: boolean;
  onOpen?: (row: number) => void;
}

export function FindingRows({ findings, withDetails, onOpen }: FindingRowsProps): ReactNode {
  return (
    <div className="budget-rows">
      {findings.map(
        ({ seq, kind, severity, tool, text, advice, detail, savedBytes, modelSavings, row }, index) => (
          <Row
            key={index}
            className="finding-row"
            title={onOpen && 'Open the frame'}
            onClick={onOpen && (() => onOpen(row))}
          >
            <span>
              <Badge tone={TONES[severity]}>{FINDING_TITLES[kind]}</Badge>
            </span>
            <span>
              {tool !== null && <span className="mono finding-tool">{revealInline(tool)} </span>}
              <span className="muted">{revealInline(text)}</span>{' '}
              {withDetails && detail && <span className="mono">{revealInline(detail)}</span>}
              {advice && <span className="finding-advice">{advice}</span>}
            </span>
            <span className="number finding-saving">
              {savedBytes !== null && (
                <>
                  <span title={formatExactBytes(savedBytes)}>
                    <span className="small muted">would save</span> {formatBytes(savedBytes)}{' '}
                    <span className="small muted" aria-description={meaningOf('on the wire')}>
                      on the wire
                    </span>
                  </span>
                  <span title={describeSavings(modelSavings)}>
                    <span className="finding-model">{summariseSavings(modelSavings)}</span>{' '}
                    <span className="small muted" aria-description={meaningOf('at the model')}>
                      at the model
                    </span>
                  </span>
                </>
              )}
            </span>
            {onOpen ? (
              <ChevronRight className="muted" />
            ) : (
              <span className="number small muted">frame {seq}</span>
            )}
          </Row>
        ),
      )}
    </div>
  );
}

interface ListingPartsProps {
  anatomy: ListingAnatomy;
  /** The heaviest of its tools, or all. */
  tools: ListingAnatomy['tools'];
  onOpen?: (tool: string) => void;
  children: ReactNode;
}

export function ListingParts({ anatomy, tools, onOpen, children }: ListingPartsProps): ReactNode {
  const legend = (
    <div className="row wrap" style={{ gap: '2px 14px' }}>
      {TOOL_PARTS.map(({ key, title, tint }) => (
        <LegendItem key={key} mark={<span className="dot" style={{ color: tintOf(tint) }} />}>
          {title}, {formatBytes(anatomy.totals[key])}
        </LegendItem>
      ))}
      <LegendItem mark={null}>
        <Term of="envelope">envelope, {formatBytes(anatomy.envelope)}</Term>
      </LegendItem>
    </div>
  );
  return (
    <Card title="Where the declared bytes go" aside={legend}>
      <div className="budget-rows">
        {tools.map((tool) => (
          <Row
            key={tool.name}
            className="listing-row"
            title={TOOL_PARTS.map(({ key, title }) => `${title}: ${formatExactBytes(tool[key])}`).join('\n')}
            onClick={onOpen && (() => onOpen(tool.name))}
          >
            <span className="mono truncate">{revealInline(tool.name)}</span>
            <span className="listing-bar" aria-hidden>
              {TOOL_PARTS.map(({ key, tint }) => (
                <span
                  key={key}
                  style={{ width: `${(100 * tool[key]) / tools[0]!.bytes}%`, background: tintOf(tint) }}
                />
              ))}
            </span>
            <span className="number">
              {!onOpen && (
                <span className="small muted">
                  {TOOL_PARTS.map(({ key }) => formatBytes(tool[key])).join(' · ')} ·{' '}
                </span>
              )}
              {formatBytes(tool.bytes)}
            </span>
          </Row>
        ))}
      </div>
      {children}
    </Card>
  );
}

export function ListingRepeats({
  anatomy: { repeats, bytes: declaredBytes },
  shown,
}: {
  anatomy: ListingAnatomy;
  shown: ListingRepeat[];
}): ReactNode {
  if (repeats.length === 0) return null;
  const bytes = repeats.reduce((sum, { repeatedBytes }) => sum + repeatedBytes, 0);
  return (
    <table className="table listing-repeats">
      <thead>
        <tr>
          <th colSpan={2}>
            Repeated across tools: {formatBytes(bytes)}, {((100 * bytes) / declaredBytes).toFixed(1)}% of the
            list
          </th>
          <th className="number">Copies</th>
          <th className="number">Beyond the first</th>
        </tr>
      </thead>
      <tbody>
        {shown.map(({ kind, text, count, tools, repeatedBytes }, index) => (
          <tr key={index}>
            <td className="muted">{REPEAT_TITLES[kind]}</td>
            <td className="mono truncate" title={revealInline(text)}>
              {revealInline(text)}
            </td>
            <td className="number" title={`In ${countOf(tools, 'tool')}`}>
              {formatCount(count)}
            </td>
            <td className="number">{formatBytes(repeatedBytes)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function LegendItem({ mark, children }: { mark: ReactNode; children: ReactNode }): ReactNode {
  return (
    <span className="row small muted" style={{ gap: 5, flex: 'none' }}>
      {mark}
      {children}
    </span>
  );
}
