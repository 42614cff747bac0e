import type { ReactNode } from 'react';
import { Group, Panel, Separator, useDefaultLayout } from 'react-resizable-panels';

interface SplitProps {
  /** The name under which the divider's place is remembered. */
  id: string;
  left: ReactNode;
  /** Without it, the left side takes the whole width. */
  right: ReactNode;
  /** A narrow strip that stands in for the left side while that is folded. */
  rail?: ReactNode;
  leftSize: number | `${number}%`;
  minLeft: number;
  minRight: number;
}

const PANE = { display: 'flex', flexDirection: 'column', overflow: 'hidden' } as const;

export function Split({ id, left, right, rail, leftSize, minLeft, minRight }: SplitProps): ReactNode {
  const [leftId, rightId] = [`${id}-left`, `${id}-right`];
  const { defaultLayout, onLayoutChanged } = useDefaultLayout({
    id,
    panelIds: [...(rail ? [] : [leftId]), ...(right ? [rightId] : [])],
  });
  return (
    <div className="split">
      {rail}
      <Group
        defaultLayout={defaultLayout}
        onLayoutChanged={onLayoutChanged}
        style={{ flex: 1, minWidth: 0, height: 'auto' }}
      >
        {!rail && (
          <Panel id={leftId} defaultSize={leftSize} minSize={minLeft} style={PANE}>
            {left}
          </Panel>
        )}
        {!rail && right && <Separator className="split-handle" aria-label="Resize" />}
        {right && (
          <Panel id={rightId} minSize={minRight} style={PANE}>
            {right}
          </Panel>
        )}
      </Group>
    </div>
  );
}
