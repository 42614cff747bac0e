import { useMemo, type ReactNode } from 'react';
import { proseOf } from '../../shared/flags/tool-prose';
import type { ToolReport } from '../../shared/measure/report';
import { countOf } from '../../shared/text/format';
import { revealInline } from '../../shared/text/invisible';
import { FlaggedText } from '../ui/flagged-text';
import './flags.css';

const MAX_SHOWN = 100;

export function FlaggedParameters({ tool: { definition, flags } }: { tool: ToolReport }): ReactNode {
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
