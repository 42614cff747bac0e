import type { ReactNode } from 'react';
import { Group, Panel, Separator, useDefaultLayout } from 'react-resizable-panels';

interface SplitProps {
  /** The name under which the divider's place is remembered. */
  id: string;
  left: ReactNode;
  /** Without it, the left side takes the whole width. */
  right: ReactNode;
  leftSize: number | `${number}%`;
  minLeft: number;
  minRight: number;
}

const PANE = { display: 'flex', flexDirection: 'column', overflow: 'hidden' } as const;

export function Split({ id, left, right, leftSize, minLeft, minRight }: SplitProps): ReactNode {
  const [leftId, rightId] = [`${id}-left`, `${id}-right`];
  const { defaultLayout, onLayoutChanged } = useDefaultLayout({
    id,
    panelIds: right ? [leftId, rightId] : [leftId],
  });
  return (
    <Group defaultLayout={defaultLayout} onLayoutChanged={onLayoutChanged} style={{ flex: 1, minHeight: 0 }}>
      <Panel id={leftId} defaultSize={leftSize} minSize={minLeft} style={PANE}>
        {left}
      </Panel>
      {right && (
        <>
          <Separator className="split-handle" aria-label="Resize" />
          <Panel id={rightId} minSize={minRight} style={PANE}>
            {right}
          </Panel>
        </>
      )}
    </Group>
  );
}
