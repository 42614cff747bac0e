import { GitCompareArrows, History, Radar, RotateCw, Square } from 'lucide-react';
import type { ReactNode } from 'react';
import type { SessionReport } from '../../shared/measure/report';
import { asksForSignIn } from '../../shared/protocol/unauthorized';
import { formatCommandLine } from '../../shared/servers/command-line';
import type { ConnectionView } from '../../shared/servers/connection-view';
import { countOf } from '../../shared/text/format';
import { meaningOf } from '../../shared/text/glossary';
import { revealInline } from '../../shared/text/invisible';
import { Badge } from '../../shared/views/parts';
import { bridge, shortcut } from '../bridge';
import { StartingFor } from '../message/starting';
import { openDialog } from '../state/dialogs';
import { hostOf, useConnection, type SessionProps } from '../state/library';
import { showView } from '../state/navigation';
import { Button, IconButton } from '../ui/button';
import { Spinner } from '../ui/empty-state';
import { attempt } from '../ui/notices';
import { shortLabel } from '../ui/short-label';
import { formatDateTime } from '../ui/time';
import { CapabilitiesBadge } from './capability-status';
import { SaveSwitch } from './save-switch';
import { SessionMenu } from './session-menu';
import { SessionName } from './session-name';
import { SignedInBadge } from './sign-in-status';

export function SessionHeader({ session, report, against }: SessionProps & { against?: string }): ReactNode {
  const connection = useConnection(session);
  const running = connection && connection.phase !== 'closed';
  const details = revealInline(detailsOf(report));
  return (
    <header className="view-header session-header">
      <div className="row grow">
        <h1 className="truncate" title={revealInline(report.header.label)}>
          {shortLabel(report.header.label)}
        </h1>
        <SessionName session={session} />
        <StateBadge report={report} connection={connection} />
        <SignedInBadge session={session} report={report} />
        {connection && <CapabilitiesBadge offer={connection.offer} />}
        <p className="truncate small muted session-details" title={details}>
          {details}
        </p>
      </div>
      {running && <ProbeButton connection={connection} />}
      {connection ? (
        <RestartButton
          connection={connection}
          isNextStep={!running && !asksForSignIn(report.failure?.reason ?? '')}
        />
      ) : (
        <Button
          icon={History}
          aria-description={`${meaningOf('replay')} (${shortcut('Shift+R')})`}
          onClick={() => openDialog({ name: 'replay', session })}
        >
          Replay
        </Button>
      )}
      {connection && <SaveSwitch key={connection.id} connection={connection} />}
      {running && (
        <IconButton
          icon={Square}
          data-solid
          label="Stop"
          title={`Stop (${shortcut('.')})`}
          disabled={connection.phase === 'stopping'}
          onClick={() => attempt(bridge.stopServer({ connection: connection.id }))}
        />
      )}
      <IconButton
        icon={GitCompareArrows}
        label="Compare"
        onClick={() => showView({ name: 'compare', a: against, b: session })}
      />
      <SessionMenu session={session} report={report} />
    </header>
  );
}

function detailsOf({ header, server, client, era, state }: SessionReport): string {
  const protocol = server?.protocol ?? (era === 'modern' && server ? client?.protocol : null);
  return [
    state !== 'live' && formatDateTime(header.started_at),
    hostOf(header.origin, client?.name),
    server?.name && [server.name, server.version].filter(Boolean).join(' '),
    protocol && `MCP ${protocol}`,
    header.demo ? 'the built-in demo' : (header.url ?? (header.command && formatCommandLine(header.command))),
  ]
    .filter(Boolean)
    .join(' · ');
}

function StateBadge({
  report,
  connection,
}: {
  report: SessionReport;
  connection?: ConnectionView;
}): ReactNode {
  if (connection?.restarting) {
    return (
      <Badge>
        <Spinner /> restarting
      </Badge>
    );
  }
  if (asksForSignIn(report.failure?.reason ?? '')) return <Badge>needs sign-in</Badge>;
  if (report.failure) return <Badge tone="failure">failed</Badge>;
  if (report.starting)
    return (
      <Badge>
        <Spinner /> <StartingFor since={report.header.started_at} />
      </Badge>
    );
  if (report.state !== 'live') return <Badge>{report.state}</Badge>;
  if (connection && connection.phase !== 'ready') {
    return (
      <Badge>
        <Spinner /> {connection.phase === 'closed' ? 'stopping' : connection.phase}
      </Badge>
    );
  }
  return (
    <Badge tone="live">
      <span className="dot" /> live
    </Badge>
  );
}

function ProbeButton({ connection }: { connection: ConnectionView }): ReactNode {
  const { id, batch, phase, callsToRepeat } = connection;
  if (batch) {
    return (
      <Button onClick={() => attempt(bridge.cancelBatch({ connection: id }))}>
        <Spinner /> {batch.done} of {batch.total} · Cancel
      </Button>
    );
  }
  return (
    <Button
      look="primary"
      icon={Radar}
      // The pointer is still here when a probe ends, and the explanation would hide its figures.
      aria-description={callsToRepeat > 0 ? undefined : `${meaningOf('probe')} (${shortcut('Shift+P')})`}
      disabled={phase !== 'ready'}
      onClick={() => openDialog({ name: 'probe', connection: id })}
    >
      Probe
    </Button>
  );
}

function RestartButton({
  connection: { id, callsToRepeat },
  isNextStep,
}: {
  connection: ConnectionView;
  isNextStep: boolean;
}): ReactNode {
  const repeats = callsToRepeat > 0 ? ` and repeat ${countOf(callsToRepeat, 'call')}` : '';
  return (
    <Button
      look={isNextStep ? 'primary' : 'plain'}
      icon={RotateCw}
      title={`Start the server again${repeats} (${shortcut('R')})`}
      onClick={() => attempt(bridge.restartServer({ connection: id }))}
    >
      Restart
    </Button>
  );
}
