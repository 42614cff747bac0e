import { CircleAlert } from 'lucide-react';
import { Component, type ReactNode } from 'react';
import { messageOf } from '../../shared/errors';
import { Button } from '../ui/button';
import { EmptyState } from '../ui/empty-state';

/** Keeps a fault in one view from blanking the window while servers run. */
export class ErrorBoundary extends Component<{ children: ReactNode }, { error: string | null }> {
  override state: { error: string | null } = { error: null };

  static getDerivedStateFromError(error: unknown): { error: string } {
    return { error: messageOf(error) };
  }

  override render(): ReactNode {
    if (this.state.error === null) return this.props.children;
    const retry = <Button onClick={() => this.setState({ error: null })}>Try again</Button>;
    return (
      <EmptyState icon={CircleAlert} title="This view could not be drawn" actions={retry}>
        {this.state.error}. Servers and recordings are not affected.
      </EmptyState>
    );
  }
}
