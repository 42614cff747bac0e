import { ChevronDown, ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { create } from 'zustand';
import { meaningOf } from '../../shared/text/glossary';
import type { ModelText, Subject } from '../../shared/views/host-reading';
import { Term } from '../../shared/views/parts';
import { useQuery } from '../state/use-query';
import { Segmented } from '../ui/tabs';
import { HostRows } from './host-rows';
import { PredictedText } from './reader/result-reader';
import './at-model.css';

interface HostChoice {
  host: string | null;
  shows: 'marked' | 'text';
  open: boolean;
}

/** One choice for the whole window, so that an author can follow a host from result to result. */
const useChoice = create<HostChoice>(() => ({ host: null, shows: 'marked', open: true }));

const REST_MS = 1000;

export interface Reader extends ModelText {
  host: string;
  name: string;
}

interface AtModelProps {
  session: string;
  subject: Subject;
  /** The subject itself, given what the chosen host's model reads of it. */
  children: (reader: Reader | undefined) => ReactNode;
}

/** Puts a row for each host under a result, a definition, the listing or the instructions. */
export function AtModel({ session, subject, children }: AtModelProps): ReactNode {
  const { host, shows, open } = useChoice();
  const { data, error, loading } = useQuery('getHostReadings', { session, subject }, REST_MS);
  const readings = loading ? undefined : data;
  const chosen = open ? readings?.known.find((reading) => reading.host === host) : undefined;
  const text = useQuery('getModelText', chosen ? { session, subject, host: chosen.host } : null, REST_MS);
  const reader =
    chosen && text.data && !text.loading ? { ...text.data, host: chosen.host, name: chosen.name } : undefined;
  const failure = error ?? text.error;
  const Chevron = open ? ChevronDown : ChevronRight;
  return (
    <>
      <div className="fill">
        {!chosen || shows === 'marked' ? (
          children(reader)
        ) : !reader ? null : reader.excerpt.bytes === 0 ? (
          <p className="muted result-note">{reader.name}’s model gets no text.</p>
        ) : (
          <PredictedText
            key={reader.host}
            label={`What ${reader.name}’s model reads`}
            excerpt={reader.excerpt}
          />
        )}
      </div>
      {readings !== null && (
        <section className="at-model" aria-label="At the model">
          <header className="row">
            <button
              type="button"
              className="row eyebrow"
              aria-expanded={open}
              aria-description={meaningOf('at the model')}
              onClick={() => useChoice.setState({ open: !open })}
            >
              <Chevron /> At the model
            </button>
            {chosen ? (
              <Segmented
                label="What to show"
                value={shows}
                onChange={(value) => useChoice.setState({ shows: value })}
                choices={[
                  {
                    value: 'marked',
                    label: 'Marked',
                    meaning: 'What was sent, with the part that this model reads marked.',
                  },
                  { value: 'text', label: 'Its text', meaning: 'The text that this model is given.' },
                ]}
              />
            ) : (
              <span className="small muted truncate">
                {readings || failure ? (
                  <Term
                    of="host"
                    also="Each row is predicted from that host’s rule. † marks a rule that is documented, not measured."
                  >
                    predicted for each host
                  </Term>
                ) : (
                  'predicting…'
                )}
              </span>
            )}
          </header>
          {open && failure && <p className="small failure">{failure}</p>}
          {open && readings && (
            <HostRows
              readings={readings}
              chosen={chosen?.host}
              onChoose={(next) => useChoice.setState({ host: next })}
            />
          )}
        </section>
      )}
    </>
  );
}
