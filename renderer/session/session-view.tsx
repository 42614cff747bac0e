import { useState, type ReactNode } from 'react';
import type { SessionReport } from '../../shared/measure/report';
import { asksForSignIn, LOGIN_ADVICE } from '../../shared/protocol/unauthorized';
import { formatCount } from '../../shared/text/format';
import { meaningOf } from '../../shared/text/glossary';
import { revealInvisible } from '../../shared/text/invisible';
import { Badge, Callout, LinkButton } from '../../shared/views/parts';
import { BudgetView } from '../budget/budget-view';
import { FramesView } from '../frames/frames-view';
import { ProxyBar } from '../hosts/proxy-dialog';
import { LogView } from '../log/log-view';
import { SignInCard } from '../message/sign-in-card';
import { StartingNote } from '../message/starting';
import { PromptsView, ResourcesView } from '../offers/offers-view';
import { useSessionChange } from '../state/edit-loop';
import { useConnection, type SessionProps } from '../state/library';
import { showTab, useNavigation, type SessionTab } from '../state/navigation';
import { useSignInNeed } from '../state/sign-in';
import { useQuery } from '../state/use-query';
import { ToolsView } from '../tools/tools-view';
import { Awaiting } from '../ui/empty-state';
import { Tabs } from '../ui/tabs';
import { MissedCapabilities } from './capability-status';
import { OtherCauses, ReplayHint } from './change-notes';
import { ChangeAtModel, ChangeStrip } from './change-strip';
import { Headline } from './headline';
import { SessionHeader } from './session-header';
import './session.css';

const TAB_VIEWS: Record<SessionTab, (props: SessionProps) => ReactNode> = {
  frames: FramesView,
  tools: ToolsView,
  budget: BudgetView,
  log: LogView,
  resources: ResourcesView,
  prompts: PromptsView,
};

/** Each answer redraws the whole view, which under heavy traffic holds up its rows. */
const FIGURES_REST_MS = 250;

export function SessionView({ session }: { session: string }): ReactNode {
  const { data, error } = useQuery('getReport', { session }, FIGURES_REST_MS);
  const isReady = useConnection(session)?.phase === 'ready';
  const [report, setReport] = useState(data);
  // After a restart the recording trails the server by a moment. The old figures stand in for an empty view.
  const trails = isReady && report?.declared && data && !data.declared && !data.failure;
  if (data !== report && !trails) setReport(data);
  if (!report) return <Awaiting what="the recording" error={error} />;
  return <LoadedSession session={session} report={report} />;
}

function LoadedSession({ session, report }: SessionProps): ReactNode {
  const wanted = useNavigation((state) => state.tab);
  const groups = useQuery('getOfferGroups', { session }, 300).data;
  const isMissing = (wanted === 'resources' || wanted === 'prompts') && groups?.includes(wanted) === false;
  const tab = isMissing ? 'tools' : wanted;
  const change = useSessionChange(session, report.header.label);
  const wantsSignIn = asksForSignIn(report.failure?.reason ?? '');
  const need = useSignInNeed(session);
  const TabView = TAB_VIEWS[tab];
  // Log shows the failure in full, and so does Tools while it has nothing else to show.
  const failureIsShown = tab === 'log' || (tab === 'tools' && report.tools.length === 0);
  return (
    <>
      <SessionHeader session={session} report={report} against={change?.against} />
      <Headline session={session} report={report} />
      {change && <ChangeStrip session={session} report={report} change={change} />}
      {change && <ChangeAtModel session={session} change={change} />}
      {change && <OtherCauses change={change} />}
      <ReplayHint session={session} report={report} change={change} />
      <ProxyBar session={session} />
      <MissedCapabilities session={session} />
      {(wantsSignIn ? !failureIsShown : need && report.tools.length > 0) && (
        <div className="session-warnings">
          <SignInCard session={session} />
        </div>
      )}
      <Warnings
        report={report}
        withFailure={!failureIsShown && !wantsSignIn}
        hasCard={wantsSignIn || need !== undefined}
      />
      {report.starting && <StartingNote report={report} />}
      <Tabs
        label="Session"
        value={tab}
        onChange={showTab}
        choices={[
          {
            value: 'frames',
            meaning: meaningOf('frame'),
            label: (
              <>
                Frames <Badge>{formatCount(report.frames)}</Badge>
              </>
            ),
          },
          {
            value: 'tools',
            label: (
              <>
                Tools <Badge>{formatCount(report.tools.length)}</Badge>
              </>
            ),
          },
          { value: 'budget', label: 'Budget', meaning: meaningOf('budget') },
          {
            value: 'log',
            label: <>Log {report.failure && !wantsSignIn && <Badge tone="failure">failed</Badge>}</>,
          },
          ...(groups ?? []).map((value) => ({
            value,
            label: value === 'resources' ? 'Resources' : 'Prompts',
          })),
        ]}
      >
        <TabView session={session} report={report} />
      </Tabs>
    </>
  );
}

interface WarningsProps {
  report: SessionReport;
  withFailure: boolean;
  /** The sign-in card says what these would, and has the button. */
  hasCard: boolean;
}

function Warnings({ report, withFailure, hasCard }: WarningsProps): ReactNode {
  const failure = withFailure ? report.failure : null;
  const warnings = report.warnings.filter((warning) => !(hasCard && warning.includes(LOGIN_ADVICE)));
  if (!failure && warnings.length === 0) return null;
  return (
    <div className="session-warnings stack">
      {failure && (
        <Callout tone="failure">
          {revealInvisible(failure.reason)} {failure.hint && revealInvisible(failure.hint)}{' '}
          <LinkButton onClick={() => showTab('log')}>Open the log</LinkButton>
        </Callout>
      )}
      {warnings.length > 0 && (
        <Callout>
          {warnings.map((warning) => (
            <p key={warning}>{revealInvisible(warning)}</p>
          ))}
        </Callout>
      )}
    </div>
  );
}
