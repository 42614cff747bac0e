import { Flag as FlagIcon, ShieldAlert } from 'lucide-react';
import { useEffect, useMemo, useRef, useState, type ReactNode } from 'react';
import { proseOf } from '../../shared/flags/find-flags';
import { explainFlag, type Flag } from '../../shared/flags/flag';
import type { ToolReport } from '../../shared/measure/report';
import { descriptionOf, isObject } from '../../shared/protocol/tool';
import { riskOf } from '../../shared/safety/safe-call';
import { countOf, formatExactBytes } from '../../shared/text/format';
import { meaningOf } from '../../shared/text/glossary';
import { revealInline } from '../../shared/text/invisible';
import { Badge, FlaggedText, LinkButton } from '../../shared/views/parts';
import { ToolState } from '../check/marks';
import type { SessionProps } from '../state/library';
import { useQuery } from '../state/use-query';
import { useBench } from '../state/workbench';
import { CallForm } from './call-form';
import { CallResult } from './call-result';
import './flags.css';

export interface ToolProps extends SessionProps {
  tool: ToolReport;
}

const HINTS = {
  readOnlyHint: 'read-only',
  destructiveHint: 'destructive',
  idempotentHint: 'idempotent',
  openWorldHint: 'open world',
} as const;
const RECENT_CALLS = 20;

export function ToolDetail({ session, report, tool }: ToolProps): ReactNode {
  const { data: calls } = useQuery('getCalls', { session, tool: tool.name, limit: RECENT_CALLS });
  return (
    <section className="fill tool-detail" aria-label="Tool">
      <div className="tool-bench">
        <ToolSummary label={report.header.label} tool={tool} />
        {calls && (
          <>
            <CallForm
              session={session}
              report={report}
              tool={tool}
              lastArguments={calls[0]?.argumentsJson ?? null}
            />
            <CallResult key={calls[0]?.requestRow} session={session} report={report} calls={calls} />
          </>
        )}
      </div>
    </section>
  );
}

function ToolSummary({ label, tool }: { label: string; tool: ToolReport }): ReactNode {
  const { definition, autoCall, flags } = tool;
  const { scope } = useBench(label);
  const description = definition ? descriptionOf(definition) : '';
  const annotations = isObject(definition?.annotations) ? definition.annotations : {};
  return (
    <header className="tool-summary folding">
      <div className="row wrap">
        <h2 className="mono prose">{revealInline(tool.name)}</h2>
        {definition && <Badge tone="declared">{formatExactBytes(tool.bytes)} declared</Badge>}
        <FlagBadges flags={flags} />
        <ToolState label={label} tool={tool.name} />
        {Object.entries(HINTS)
          .filter(([hint]) => annotations[hint] === true)
          .map(([hint, name]) => (
            <Badge key={hint} meaning={meaningOf(name)}>
              {name}
            </Badge>
          ))}
      </div>
      <Folded startsOpen={scope === 'flagged'}>
        {description ? (
          <FlaggedText text={description} flags={flags.filter(({ where }) => where === 'description')} />
        ) : (
          <p className="muted">
            {definition ? 'No description.' : 'This tool was called, but is not in the tool list.'}
          </p>
        )}
        <FlaggedParameters tool={tool} />
        {!autoCall.allowed && (
          <p className="row small muted">
            <ShieldAlert /> It {riskOf(autoCall.reason)}, so it is called only when you say so:{' '}
            {revealInline(autoCall.reason)}.
          </p>
        )}
      </Folded>
    </header>
  );
}

/** Shows the first few lines, so that a long description does not push the form away. */
function Folded({ startsOpen, children }: { startsOpen: boolean; children: ReactNode }): ReactNode {
  const box = useRef<HTMLDivElement>(null);
  const [open, setOpen] = useState(startsOpen);
  const [overflows, setOverflows] = useState(false);
  useEffect(() => {
    const element = box.current!;
    const observer = new ResizeObserver(() => setOverflows(element.scrollHeight > element.clientHeight + 1));
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return (
    <div className="folded" data-open={open} data-overflows={overflows}>
      <div ref={box} tabIndex={open ? 0 : undefined}>
        {children}
      </div>
      {(open || overflows) && (
        <LinkButton className="small muted" aria-expanded={open} onClick={() => setOpen(!open)}>
          {open ? 'Less' : 'More'}
        </LinkButton>
      )}
    </div>
  );
}

function FlagBadges({ flags }: { flags: readonly Flag[] }): ReactNode {
  return [...new Set(flags.map(({ flag }) => flag))].map((flag) => (
    <Badge key={flag} tone="flag" icon={FlagIcon} meaning={explainFlag(flag)}>
      {flag}
    </Badge>
  ));
}

const MAX_SHOWN = 100;

function FlaggedParameters({ tool: { definition, flags } }: { tool: ToolReport }): ReactNode {
  const texts = useMemo(() => {
    const places = new Set(flags.map(({ where }) => where));
    places.delete('description');
    return definition ? proseOf(definition).texts.filter(({ where }) => places.has(where)) : [];
  }, [definition, flags]);
  if (texts.length === 0) return null;
  return (
    <ul className="flagged-parameters" aria-label="Flagged parameters">
      {texts.slice(0, MAX_SHOWN).map(({ where, text }, index) => (
        <li key={index}>
          <span className="mono small muted prose">{revealInline(where)}</span>
          <FlaggedText text={text} flags={flags.filter((flag) => flag.where === where)} />
        </li>
      ))}
      {texts.length > MAX_SHOWN && <li className="muted">{countOf(texts.length - MAX_SHOWN, 'other')}</li>}
    </ul>
  );
}
