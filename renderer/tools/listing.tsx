import { useMemo, type ReactNode } from 'react';
import type { SessionReport } from '../../shared/measure/report';
import { formatBytes, formatExactBytes } from '../../shared/text/format';
import { isTerm } from '../../shared/text/glossary';
import { revealInline } from '../../shared/text/invisible';
import { asRewritten, type Range } from '../../shared/views/kept-ranges';
import { Badge, LinkButton, More, Term } from '../../shared/views/parts';
import { AtModel, type Reader } from '../message/at-model';
import { ExcerptView } from '../message/excerpt-view';
import type { SessionProps } from '../state/library';
import { showTools } from '../state/workbench';
import type { EntryProps } from './instructions';

const MAX_TOOLS = 500;

export function ListingEntry({ report, selected, onSelect }: EntryProps): ReactNode {
  return (
    <button type="button" className="row instructions-entry" aria-current={selected} onClick={onSelect}>
      <span className="truncate tool-name">Whole tool list</span>
      <span className="number small declared">{formatBytes(report.declared?.bytes ?? 0)}</span>
    </button>
  );
}

export function ListingDetail({ session, report }: SessionProps): ReactNode {
  return (
    <AtModel session={session} subject={{ kind: 'listing' }}>
      {(reader) => <Listing report={report} reader={reader} />}
    </AtModel>
  );
}

function Listing({ report, reader }: { report: SessionReport; reader?: Reader }): ReactNode {
  const tools = report.tools.filter(({ definition }) => definition);
  const sent = new Map(reader?.tools?.map((tool) => [tool.tool, tool]));
  return (
    <section className="scroll instructions" aria-label="Whole tool list" tabIndex={0}>
      <div className="row wrap">
        <h2>Whole tool list</h2>
        <Badge tone="declared">{formatExactBytes(report.declared?.bytes ?? 0)} declared</Badge>
      </div>
      <p className="small muted">
        Below is what each host sends its model up front. Choose one to see how it sends each tool.
      </p>
      <table className="table small sent-tools">
        <thead>
          <tr>
            <th>{reader ? `Name in ${reader.name}` : 'Tool'}</th>
            {reader && <th>Sent</th>}
            {reader && (
              <th className="number">
                <Term of="at the model">At the model</Term>
              </th>
            )}
            <th className="number">
              <Term of="on the wire">On the wire</Term>
            </th>
          </tr>
        </thead>
        <tbody>
          {tools.slice(0, MAX_TOOLS).map(({ name, bytes }, index) => {
            const tool = sent.get(name);
            return (
              <tr key={index}>
                <td className="mono">
                  <LinkButton onClick={() => showTools(report.header.label, 'all', name)}>
                    {revealInline(tool?.name ?? name)}
                  </LinkButton>
                </td>
                {reader && (
                  <td className={tool?.tone}>
                    {tool &&
                      (isTerm(tool.fate) ? (
                        <Term of={tool.fate} also={tool.why} />
                      ) : (
                        <span title={tool.why}>{tool.fate}</span>
                      ))}
                  </td>
                )}
                {reader && <td className="number model">{tool && formatBytes(tool.bytes)}</td>}
                <td className="number declared">{formatBytes(bytes)}</td>
              </tr>
            );
          })}
        </tbody>
      </table>
      <More count={tools.length - MAX_TOOLS} />
    </section>
  );
}

/** `kept` counts in the definition as a host writes it. */
export function Definition({ json, kept }: { json: string; kept?: Range[] }): ReactNode {
  const isMarked = kept !== undefined;
  const text = useMemo(() => (isMarked ? asRewritten(json) : json), [json, isMarked]);
  const excerpt = { text, bytes: text.length, truncated: false };
  return <ExcerptView label="Definition" excerpt={excerpt} format="json" kept={kept} />;
}
