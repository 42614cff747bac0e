import { Fragment, type ReactNode } from 'react';
import type {
  CallFigures,
  CallIdentity,
  PairedCall,
  ServerComparison,
  UnpairedCall,
} from '../compare/comparison';
import { formatByteChange } from '../compare/growth';
import { formatTokenChange, OTHER_PATHS, PATHS_BASIS, type PathChange } from '../compare/path-changes';
import { describeCallChange, describeRepeat, describeUnpaired } from '../replay/session-change';
import { formatCount, formatExactBytes, formatMs } from '../text/format';
import { revealInline } from '../text/invisible';
import { changeClass } from './figures-table';
import { Badge, Card, LinkButton, More } from './parts';

interface PairedCallsProps {
  calls: ServerComparison['calls'];
  trusted: boolean;
  omitted: number;
  onMore?: () => void;
  onOpen?: (call: PairedCall) => void;
}

export function PairedCalls({ calls, trusted, omitted, onMore, onOpen }: PairedCallsProps): ReactNode {
  const paired = calls?.paired ?? [];
  const note = !calls
    ? 'Not compared: a side has no arguments'
    : paired.length === 0
      ? 'None: no call has the same tool and arguments on both sides'
      : 'Same tool and arguments. Sizes leave out the envelope';
  return (
    <Card title="Paired calls" aside={note}>
      {paired.length > 0 && (
        <table className="table calls-table">
          <thead>
            <tr>
              <th>Call</th>
              <th className="number">A</th>
              <th className="number">B</th>
              <th className="number">Change</th>
            </tr>
          </thead>
          <tbody>
            {paired.map((call) => (
              <Fragment key={call.tool + call.arguments_sha256}>
                <tr data-change={call.change}>
                  <td className="truncate">
                    {onOpen ? (
                      <LinkButton className="mono" title="Show both results" onClick={() => onOpen(call)}>
                        {revealInline(call.tool)}
                      </LinkButton>
                    ) : (
                      <code>{revealInline(call.tool)}</code>
                    )}{' '}
                    <span className="small muted">{describeRepeat(call)}</span> <Arguments call={call} />
                  </td>
                  <Figures figures={call.a} compared={call.growth?.a} />
                  <Figures figures={call.b} compared={call.growth?.b} />
                  <td className="number">
                    <span className={toneOf(call, trusted)}>{describeCallChange(call)}</span>
                  </td>
                </tr>
                <PathRows paths={call.paths ?? []} />
              </Fragment>
            ))}
          </tbody>
        </table>
      )}
      <More count={omitted} onMore={onMore} />
      {!onOpen && paired.some(({ paths }) => paths?.length) && <p className="small muted">{PATHS_BASIS}</p>}
    </Card>
  );
}

function toneOf(
  { change, collapsed, content_differs, schema_breach, growth }: PairedCall,
  trusted: boolean,
): string | undefined {
  if (change === 'now-fails' || schema_breach) return 'failure';
  if (collapsed) return 'flag';
  if (change === 'same' && content_differs) return undefined;
  return changeClass(growth?.bytes ?? 0, trusted && change === 'shrank');
}

function Arguments({ call }: { call: CallIdentity }): ReactNode {
  const text = revealInline(call.arguments_preview ?? `#${call.arguments_sha256.slice(0, 8)}`);
  return (
    <code className="muted" title={text}>
      {text}
    </code>
  );
}

function Figures({ figures, compared }: { figures: CallFigures; compared?: number }): ReactNode {
  const { outcome, returned_bytes, ms } = figures;
  if (outcome !== 'succeeded' || returned_bytes === null) {
    return (
      <td className="number">
        <Badge tone={outcome === 'errored' ? 'failure' : 'neutral'}>{outcome}</Badge>
      </td>
    );
  }
  return (
    <td
      className="number"
      title={`${formatExactBytes(returned_bytes)} on the wire${ms === null ? '' : `, ${formatMs(ms)}`}`}
    >
      {formatExactBytes(compared ?? returned_bytes)}
    </td>
  );
}

interface UnpairedCallsProps {
  calls: ServerComparison['calls'];
  omitted: { only_a: number; only_b: number };
  onMore?: () => void;
}

export function UnpairedCalls({ calls, omitted, onMore }: UnpairedCallsProps): ReactNode {
  if (!calls || calls.only_a.length + calls.only_b.length === 0) return null;
  const column = (side: string, unpaired: UnpairedCall[], more: number): ReactNode => (
    <div>
      <h3 className="eyebrow">
        Calls made only in {side} · {formatCount(unpaired.length + more)}
      </h3>
      <table className="table calls-table">
        <tbody>
          {unpaired.map((call, index) => (
            <tr key={index}>
              <td className="truncate">
                <code>{revealInline(call.tool)}</code>{' '}
                <span className="small muted">{describeUnpaired(call)}</span> <Arguments call={call} />
              </td>
              <Figures figures={call} />
            </tr>
          ))}
        </tbody>
      </table>
      <More count={more} onMore={onMore} />
    </div>
  );
  return (
    <Card title="Not comparable" aside="The other side made these calls less often, or never">
      <div className="two-columns">
        {column('A', calls.only_a, omitted.only_a)}
        {column('B', calls.only_b, omitted.only_b)}
      </div>
    </Card>
  );
}

/** Rows for a table whose columns are a name, A, B and the change. */
function PathRows({ paths }: { paths: PathChange[] }): ReactNode {
  const size = (bytes: number): string => (bytes === 0 ? 'not there' : formatExactBytes(bytes));
  return paths.map((change) => {
    const path = revealInline(change.path);
    return (
      <tr key={path} className="path-row small" title={PATHS_BASIS}>
        <td className="truncate" title={path}>
          {change.path === OTHER_PATHS ? <span className="muted">{path}</span> : <code>{path}</code>}
        </td>
        <td className="number muted">{size(change.a)}</td>
        <td className="number muted">{size(change.b)}</td>
        <td className="number">
          {formatByteChange(change.bytes)}
          {change.tokens !== null && <span className="muted">, {formatTokenChange(change)} tokens</span>}
        </td>
      </tr>
    );
  });
}
