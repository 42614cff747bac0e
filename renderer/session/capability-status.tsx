import type { ReactNode } from 'react';
import { revisionHas } from '../../shared/protocol/revisions';
import { capabilityNames, type ClientCapabilities } from '../../shared/servers/client-capabilities';
import type { ConnectionView } from '../../shared/servers/connection-view';
import { clip } from '../../shared/text/format';
import { revealInline } from '../../shared/text/invisible';
import { Badge, Callout, LinkButton } from '../../shared/views/parts';
import { openDialog } from '../state/dialogs';
import { useConnection } from '../state/library';
import { useQuery } from '../state/use-query';

export function CapabilitiesBadge({ offer }: { offer: ClientCapabilities }): ReactNode {
  const names = capabilityNames(offer);
  return (
    <>
      {offer.protocol && (
        <Badge title="The protocol revision that you chose for this server.">asks {offer.protocol}</Badge>
      )}
      {names.length > 0 && (
        <Badge title="Client capabilities on offer. The server may list other tools because of them.">
          + {names.join(', ')}
        </Badge>
      )}
    </>
  );
}

/** Where the server and what it was offered do not meet. */
export function MissedCapabilities({ session }: { session: string }): ReactNode {
  const connection = useConnection(session);
  const { data: report, loading } = useQuery(
    'getReport',
    connection?.offer.protocol ? { session } : null,
    1000,
  );
  if (!connection) return null;
  const { protocol } = connection.offer;
  const answered = report?.era === 'legacy' ? report.server?.protocol : undefined;
  const remarks = missesOf(connection);
  if (report && !loading) {
    if (report.failure && !report.declared)
      remarks.push(`The server did not open with revision ${protocol}, which you chose.`);
    else if (answered && answered !== protocol)
      remarks.push(
        `You chose revision ${protocol}, and the server answered with ${revealInline(clip(answered, 40))}.`,
      );
  }
  if (remarks.length === 0) return null;
  return (
    <div className="session-warnings">
      <Callout>
        <p>
          {remarks.join(' ')} See{' '}
          <LinkButton onClick={() => openDialog({ name: 'capabilities', connection: connection.id })}>
            Protocol and capabilities…
          </LinkButton>
        </p>
      </Callout>
    </div>
  );
}

function missesOf({ missed, offer: { protocol } }: ConnectionView): string[] {
  return missed.map((name) =>
    name === 'elicitation' && !revisionHas(protocol, name)
      ? `The server asked for elicitation, which revision ${protocol} does not have.`
      : `The server asked for ${name}, which you have not offered.`,
  );
}
