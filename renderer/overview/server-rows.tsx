import { ChevronDown, ChevronRight, List, Power } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { OverviewServer } from '../../shared/overview/overview';
import type { Total } from '../../shared/overview/selection';
import { asksForSignIn } from '../../shared/protocol/unauthorized';
import { countOf, describeSpread } from '../../shared/text/format';
import { revealInline } from '../../shared/text/invisible';
import { Badge, LinkButton } from '../../shared/views/parts';
import { bridge } from '../bridge';
import { WatchControl } from '../hosts/watch-control';
import { openDialog } from '../state/dialogs';
import { useLibrary } from '../state/library';
import { showSession, showView } from '../state/navigation';
import { askToSignIn } from '../state/sign-in';
import { IconButton } from '../ui/button';
import { Spinner } from '../ui/empty-state';
import { Menu, MenuItem } from '../ui/menu';
import { attempt } from '../ui/notices';
import { FigureCells, type Columns } from './figure-cells';
import { folderName } from './scope';
import { offerTrim, UnusedCell } from './unused-tools';

interface ServerRowsProps extends Columns {
  host: string;
  server: OverviewServer;
  busy: boolean;
}

async function signInAndWeigh({ entry, session }: OverviewServer): Promise<void> {
  if (!(await askToSignIn(entry ? { entry: entry.id } : { session: session! })) || !entry) return;
  const servers = (await bridge.findHostServers({})).flatMap((config) => config.servers);
  // Only a URL is weighed unasked: a command is shown before it runs.
  const shown = servers.filter(({ id, transport }) => id === entry.id && transport === 'http');
  await bridge.weighServers({ shown: shown.map(({ id, target }) => ({ id, target })) });
}

/** A server's row, and under it those of its tools once it is expanded. */
export function ServerRows({ host, server, busy, ...columns }: ServerRowsProps): ReactNode {
  const [expanded, setExpanded] = useState(false);
  const { session, definitions_changed: changed, entry } = server;
  const name = revealInline(server.server);
  // Beside figures, why there is no listing matters less, and gets one line.
  const isAside = server.reason !== null && !server.failed && !changed && server.model.calls > 0;
  const failure = useLibrary(({ sessions }) => sessions?.find(({ id }) => id === session)?.failure);
  const wantsSignIn = server.failed && asksForSignIn(failure ?? '');
  const row = { server: server.server, entry: entry?.id ?? null };
  const cells = { ...columns, watched: server.watched };
  const open = (total: Total): void => openDialog({ name: 'calls', host, total: { row, ...total } });
  return (
    <>
      <tr>
        <th scope="row">
          <div className="row overview-name">
            <IconButton
              icon={expanded ? ChevronDown : ChevronRight}
              label={`Tools of ${name}`}
              aria-expanded={expanded}
              disabled={server.tools.length === 0}
              onClick={() => setExpanded(!expanded)}
            />
            <div className="grow">
              <p className="row">
                {session ? (
                  <LinkButton className="truncate" onClick={() => showSession(session)}>
                    {name}
                  </LinkButton>
                ) : (
                  <span className="truncate" title={name}>
                    {name}
                  </span>
                )}
                {entry?.project && (
                  <span className="truncate small muted" title={revealInline(entry.project)}>
                    {folderName(entry.project)}
                  </span>
                )}
                {server.failed && !wantsSignIn && <Badge tone="failure">failed</Badge>}
                {busy && <Spinner />}
              </p>
              <p
                className={`small muted ${isAside ? 'truncate' : 'prose'}`}
                title={isAside ? revealInline(server.reason!) : undefined}
              >
                {wantsSignIn ? (
                  <>
                    It wants you to{' '}
                    <LinkButton
                      aria-label={`Sign in to ${name}`}
                      onClick={() => attempt(signInAndWeigh(server))}
                    >
                      sign in
                    </LinkButton>
                  </>
                ) : isAside && !entry ? (
                  'Not in a config'
                ) : server.reason ? (
                  revealInline(server.reason)
                ) : (
                  countOf(server.tool_count, 'tool')
                )}
                {changed && (
                  <>
                    {' · '}
                    <LinkButton
                      className="declared"
                      onClick={() => showView({ name: 'compare', ...changed })}
                    >
                      definitions changed
                    </LinkButton>
                  </>
                )}
              </p>
            </div>
          </div>
        </th>
        <FigureCells row={server} onOpen={(only) => open({ only })} {...cells} />
        {!columns.own && <UnusedCell server={server} />}
        <td className="overview-watch">{entry && <WatchControl name={server.server} entry={entry} />}</td>
        <td className="overview-more">
          {!columns.own && (
            <Menu label={`More for ${name}`}>
              <MenuItem icon={List} onSelect={() => open({})}>
                Calls and export…
              </MenuItem>
              {entry && (
                <MenuItem icon={Power} onSelect={() => offerTrim(entry.id)}>
                  Switch tools off or on…
                </MenuItem>
              )}
            </Menu>
          )}
        </td>
      </tr>
      {expanded &&
        server.tools.map((tool) => (
          <tr key={tool.tool} className="overview-tool" title={describeSpread(tool.delivered)}>
            <td className="truncate mono" title={revealInline(tool.tool)}>
              {revealInline(tool.tool)}
            </td>
            <FigureCells row={tool} onOpen={(only) => open({ tool: tool.tool, only })} {...cells} />
            {!columns.own && (
              <td className="number muted">{server.unused?.tools.includes(tool.tool) && 'unused'}</td>
            )}
            <td colSpan={2} />
          </tr>
        ))}
    </>
  );
}
