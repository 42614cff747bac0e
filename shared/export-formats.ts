export const EXPORT_FORMAT_NAMES = ['recording', 'jsonl', 'csv', 'html'] as const;

export type ExportFormat = (typeof EXPORT_FORMAT_NAMES)[number];

export const EXPORT_FORMATS: Record<
  ExportFormat,
  { title: string; extension: string; holdsBodies: boolean }
> = {
  recording: { title: 'Recording', extension: 'wbrec', holdsBodies: true },
  jsonl: { title: 'JSON Lines', extension: 'jsonl', holdsBodies: true },
  csv: { title: 'CSV of Calls', extension: 'csv', holdsBodies: false },
  html: { title: 'HTML Report', extension: 'html', holdsBodies: false },
};
