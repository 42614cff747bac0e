import { Eye, EyeOff, Scale } from 'lucide-react';
import type { ReactNode } from 'react';
import { OWN_HOST, type OverviewHost } from '../../shared/overview/overview';
import { knownTokens } from '../../shared/overview/rank';
import { basisText, resultsText } from '../../shared/overview/wording';
import { countOf } from '../../shared/text/format';
import { revealInline } from '../../shared/text/invisible';
import { LinkButton, Term } from '../../shared/views/parts';
import { bridge } from '../bridge';
import { openDialog } from '../state/dialogs';
import { useLibrary } from '../state/library';
import { attempt } from '../ui/notices';
import { Button } from '../ui/button';
import { Spinner } from '../ui/empty-state';
import { BASIS_WORDS } from './figure-cells';
import { ServerRows } from './server-rows';

export function HostCard({ host }: { host: OverviewHost }): ReactNode {
  const weighing = useLibrary((state) => state.weighing);
  const entries = host.servers.flatMap(({ entry }) => (entry && !entry.disabled ? [entry] : []));
  // A URL is watched by its own switch, since it may need a sign-in.
  const commands = entries.filter(
    ({ transport, watched, managed }) => (transport === 'stdio' || watched) && !managed,
  );
  const watch = commands.some(({ watched }) => !watched);
  const own = host.host === OWN_HOST;
  const scale = Math.max(1, ...host.servers.map(knownTokens));
  return (
    <section className="stack overview-host" aria-label={revealInline(host.host)}>
      <div className="row">
        <div className="grow">
          <h2 className="truncate">{revealInline(host.host)}</h2>
          <p className="small muted">
            {countOf(host.servers.length, 'server')}
            {host.model.calls > 0 && host.model.basis && (
              <>
                {' · '}
                <LinkButton
                  className="overview-model"
                  onClick={() => openDialog({ name: 'calls', host: host.host, total: {} })}
                >
                  {resultsText(host, true)} of results, {BASIS_WORDS[host.model.basis]}
                  {host.sampled && ', sampled'}
                </LinkButton>
              </>
            )}
          </p>
        </div>
        {weighing && entries.some(({ id }) => weighing.waiting.includes(id)) ? (
          <Button onClick={() => attempt(bridge.cancelWeighing({}))}>
            <Spinner /> {weighing.total - weighing.waiting.length} of {weighing.total} · Cancel
          </Button>
        ) : (
          entries.length > 0 && (
            <Button
              icon={Scale}
              title="Launch each server, list its tools and stop it. No tool is called"
              disabled={weighing !== null}
              onClick={() =>
                openDialog({ name: 'weigh', ids: host.servers.flatMap(({ entry }) => entry?.id ?? []) })
              }
            >
              Weigh all
            </Button>
          )
        )}
        {commands.length > 0 && (
          <Button
            icon={watch ? Eye : EyeOff}
            onClick={() =>
              openDialog({
                name: 'watch',
                watch,
                ids: commands.filter(({ watched }) => watched !== watch).map(({ id }) => id),
              })
            }
          >
            {watch ? 'Watch all' : 'Watch none'}
          </Button>
        )}
      </div>
      <table className="table overview-table">
        <thead>
          <tr>
            <th>Server</th>
            {!own && (
              <>
                <th className="number overview-results">
                  <Term
                    of="at the model"
                    also="In tokens, errors included. The paler part of the bar is the definitions."
                  >
                    At the model
                  </Term>
                </th>
                <th className="number overview-figure">
                  <Term of="definitions" also="In tokens.">
                    Definitions
                  </Term>
                </th>
              </>
            )}
            <th className="number overview-figure">
              <Term of="on the wire" also="Successful results, and under them the tool list.">
                On the wire
              </Term>
            </th>
            <th className="number overview-calls">{own ? 'Results' : 'Calls'}</th>
            {!own && (
              <th className="number overview-cut">
                <Term of="cut" also="Results saved to a file or dropped count too.">
                  Cut
                </Term>
              </th>
            )}
            {!own && (
              <th className="number overview-count" title="Tools that this host never called in the period">
                Unused
              </th>
            )}
            <th className="overview-watch">
              <Term of="watch">Watch</Term>
            </th>
            <td className="overview-more" />
          </tr>
        </thead>
        <tbody>
          {host.servers.map((server) => (
            <ServerRows
              key={server.entry?.id ?? server.server}
              host={host.host}
              server={server}
              scale={scale}
              own={own}
              hasRule={host.rule !== null}
              busy={server.entry !== null && weighing?.waiting[0] === server.entry.id}
            />
          ))}
        </tbody>
      </table>
      <p className="small muted prose">{revealInline(basisText(host))}</p>
    </section>
  );
}
