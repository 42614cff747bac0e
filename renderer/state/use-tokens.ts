import type { FrameTokens, ToolTokens } from '../../shared/tokens/estimate';
import { useCall } from './use-call';

const REST_MS = 1000;

/** Undefined until they are counted, and when there is no listing. */
export function useToolTokens(session: string): ToolTokens | undefined {
  const { data, loading } = useCall('getToolTokens', { session }, REST_MS);
  return (!loading && data) || undefined;
}

/** Undefined until they are counted, and when the frame is not stored whole. */
export function useFrameTokens(session: string, row: number | null): FrameTokens | undefined {
  const { data, loading } = useCall('getFrameTokens', row === null ? null : { session, row }, REST_MS);
  return (!loading && data) || undefined;
}
