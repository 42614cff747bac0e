import type { SessionReport } from '../../shared/measure/report';

export interface SessionProps {
  session: string;
  report: SessionReport;
}
