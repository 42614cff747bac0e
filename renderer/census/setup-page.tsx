import { FolderOpen, Play } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { CatalogueSource } from '../../shared/census/setup';
import { countOf } from '../../shared/text/format';
import { revealInline, revealInvisible } from '../../shared/text/invisible';
import { Callout, Term } from '../../shared/views/parts';
import { bridge } from '../bridge';
import { changeSetup, showCensus, useCensus } from '../state/census';
import { useQuery } from '../state/use-query';
import { Button } from '../ui/button';
import { Awaiting } from '../ui/empty-state';
import { Field } from '../ui/field';
import { attempt } from '../ui/notices';
import { Segmented, type Choice } from '../ui/tabs';
import { PastCensuses } from './past-censuses';
import { PlannedCommands } from './planned-commands';

const SOURCES: Choice<CatalogueSource['kind']>[] = [
  { value: 'quick', label: 'Quick set' },
  { value: 'built-in', label: 'All built-in servers' },
  { value: 'hosts', label: 'My hosts’ servers' },
  { value: 'file', label: 'A file…' },
];

async function chooseSource(kind: CatalogueSource['kind']): Promise<void> {
  if (kind !== 'file') return changeSetup({ source: { kind } });
  const path = await bridge.chooseCatalogue({});
  if (path) changeSetup({ source: { kind, path } });
}

async function chooseRoot(): Promise<void> {
  const root = await bridge.chooseFolder({});
  if (root) changeSetup({ root });
}

async function openCensus(): Promise<void> {
  const census = await bridge.openCensus({});
  if (census) showCensus(census);
}

export function SetupPage(): ReactNode {
  const setup = useCensus((state) => state.setup);
  const isBusy = useCensus(({ running }) => running !== null);
  const [refusals, setRefusals] = useState(0);
  const { data: plan, error, loading } = useQuery('planCensus', { setup }, 100, [setup, refusals]);
  const running = plan?.filter(({ notStarted }) => !notStarted).length ?? 0;
  const start = async (): Promise<void> => {
    try {
      showCensus(await bridge.startCensus({ setup, shown: plan!.map(({ commandLine }) => commandLine) }));
    } catch (refusal) {
      setRefusals(refusals + 1);
      throw refusal;
    }
  };
  return (
    <>
      <header className="view-header">
        <h1 className="grow">
          <Term of="census">Census</Term>
        </h1>
        <Button icon={FolderOpen} onClick={() => attempt(openCensus())}>
          Open a census.jsonl
        </Button>
      </header>
      <div className="scroll">
        <div className="page census">
          <section className="card" aria-label="New census">
            <div>
              <h2>New census</h2>
              <p className="small muted">
                Starts each server in turn, lists its tools, makes the catalogue’s calls or safe ones, and
                stops it.
              </p>
            </div>
            <div className="row">
              <Segmented
                label="Catalogue"
                choices={SOURCES}
                value={setup.source.kind}
                onChange={(kind) => attempt(chooseSource(kind))}
              />
              {setup.source.kind === 'file' && (
                <Button
                  look="quiet"
                  icon={FolderOpen}
                  title={`${revealInline(setup.source.path)}: choose another`}
                  onClick={() => attempt(chooseSource('file'))}
                >
                  <span className="truncate census-file">
                    {revealInline(setup.source.path.split(/[/\\]/).at(-1)!)}
                  </span>
                </Button>
              )}
            </div>
            <div className="row census-fields">
              <Field label="Only">
                <input
                  data-find
                  className="input"
                  spellCheck={false}
                  placeholder="Names, separated by commas"
                  value={setup.only}
                  onChange={(event) => changeSetup({ only: event.target.value })}
                />
              </Field>
              <Field label="Root folder">
                <input
                  className="input"
                  spellCheck={false}
                  placeholder="What file servers read. Empty for a sample"
                  value={setup.root ?? ''}
                  onChange={(event) => changeSetup({ root: event.target.value || undefined })}
                />
              </Field>
              <Button icon={FolderOpen} aria-label="Choose a folder" onClick={() => attempt(chooseRoot())} />
            </div>
            {error !== undefined ? (
              <Callout tone="failure">
                <p className="prose">{revealInvisible(error)}</p>
              </Callout>
            ) : !plan ? (
              <Awaiting what="the catalogue" />
            ) : (
              <PlannedCommands servers={plan} />
            )}
            <div className="row">
              <Button
                look="primary"
                icon={Play}
                disabled={isBusy || loading || running === 0}
                onClick={() => attempt(start())}
              >
                {running > 0 ? `Run ${countOf(running, 'server')}` : 'Run'}
              </Button>
              {isBusy && <span className="small muted">A census is running. Wait for it, or cancel it.</span>}
            </div>
          </section>
          <PastCensuses />
        </div>
      </div>
    </>
  );
}
