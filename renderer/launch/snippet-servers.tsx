import { Pencil, Play } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import { maskCommand, maskUrl, secretValuesOf } from '../../shared/secrets';
import { formatCommandLine } from '../../shared/servers/command-line';
import { placeholdersIn } from '../../shared/servers/paste/placeholders';
import type { ServerSpec } from '../../shared/servers/server-spec';
import { revealInline, revealInvisible } from '../../shared/text/invisible';
import { Callout } from '../../shared/views/parts';
import { Button } from '../ui/button';

export interface PastedServer {
  name: string;
  spec: ServerSpec;
  problem: string | null;
}

interface SnippetServersProps {
  servers: PastedServer[];
  /** While a launch is under way, or the list is of an earlier text. */
  disabled: boolean;
  onEdit: (server: PastedServer) => void;
  onLaunch: (server: PastedServer) => void;
}

export const isReady = ({ spec, problem }: PastedServer): boolean =>
  problem === null && placeholdersIn(spec).length === 0;

/** What was understood of a paste, before any of it starts. */
export function SnippetServers({ servers, disabled, onEdit, onLaunch }: SnippetServersProps): ReactNode {
  return (
    <ul className="pasted-servers" aria-label="Servers in the snippet">
      {servers.map((server, index) => {
        const name = revealInline(server.name);
        const verb = server.spec.kind === 'http' ? 'Connect' : 'Launch';
        return (
          <li key={index}>
            <div className="row">
              <strong className="grow truncate">{name}</strong>
              <Button
                look={isReady(server) ? undefined : 'primary'}
                icon={Pencil}
                aria-label={`Edit ${name}`}
                disabled={disabled}
                onClick={() => onEdit(server)}
              >
                Edit
              </Button>
              <Button
                look={isReady(server) ? 'primary' : undefined}
                icon={Play}
                aria-label={`${verb} ${name}`}
                disabled={disabled || server.problem !== null}
                onClick={() => onLaunch(server)}
              >
                {verb}
              </Button>
            </div>
            <dl>
              {factsOf(server.spec).map(([term, lines]) => (
                <Fragment key={term}>
                  <dt className="muted">{term}</dt>
                  <dd className="mono prose">{lines.map(revealInline).join('\n')}</dd>
                </Fragment>
              ))}
            </dl>
            {server.problem && <Callout tone="flag">{revealInvisible(server.problem)}</Callout>}
            <Placeholders spec={server.spec} />
          </li>
        );
      })}
    </ul>
  );
}

export function Placeholders({ spec }: { spec: ServerSpec }): ReactNode {
  const found = placeholdersIn(spec);
  if (found.length === 0) return null;
  return (
    <Callout tone="flag">
      {found.map((text, index) => (
        <Fragment key={text}>
          {index > 0 && (index === found.length - 1 ? ' and ' : ', ')}
          <code>{revealInline(text)}</code>
        </Fragment>
      ))}
      {found.length === 1
        ? ' looks like a placeholder. Put in your own value.'
        : ' look like placeholders. Put in your own values.'}
    </Callout>
  );
}

/** Secrets are hidden, since they may have come from the user's own environment. */
function factsOf(spec: ServerSpec): [string, string[]][] {
  if (spec.kind === 'demo') return [];
  const secrets = secretValuesOf(spec);
  const shown = (value: string): string =>
    placeholdersIn({ kind: 'stdio', command: [value], env: {} }).length > 0 ||
    !secrets.some((secret) => value.includes(secret))
      ? value
      : '***';
  const pairs = (table: Record<string, string>, between: string): string[] =>
    Object.entries(table).map(([name, value]) => name + between + shown(value));
  const facts: [string, string[]][] =
    spec.kind === 'http'
      ? [
          ['URL', [maskUrl(spec.url)]],
          ['Headers', pairs(spec.headers, ': ')],
        ]
      : [
          ['Command', [formatCommandLine(maskCommand(spec.command, secrets))]],
          ['Variables', pairs(spec.env, '=')],
          ['Folder', spec.cwd ? [spec.cwd] : []],
        ];
  return facts.filter(([, lines]) => lines.length > 0);
}
