import type { RecordingHeader } from '../../shared/recording/records';
import { maskCommand, maskText, maskUrl } from '../../shared/secrets';
import { SecretFinder } from '../../shared/secrets/finder';
import { maskName, maskWith } from '../../shared/secrets/mask';
import { isSecretSetting } from '../../shared/secrets/values';
import type { AppendedRecord } from './batch';

export function maskHeader(header: RecordingHeader, secretValues: string[]): RecordingHeader {
  const command = header.command && maskCommand(header.command, secretValues);
  const url = header.url && maskText(maskUrl(header.url), secretValues);
  const finder = new SecretFinder(secretValues);
  const changed = url !== header.url || command?.some((word, index) => word !== header.command?.[index]);
  return {
    ...header,
    label: maskName(finder, header.label),
    package: header.package && maskName(finder, header.package),
    project: header.project && maskName(finder, header.project),
    command,
    url,
    launch_masked: changed ? true : header.launch_masked,
  };
}

/** Headers that hold credentials are dropped even when nothing is masked. */
export function maskRecord(record: AppendedRecord, finder: SecretFinder | undefined): AppendedRecord {
  const mask = (text: string): string => (finder ? maskWith(finder, text) : text);
  if (record.type === 'gap') return record;
  if (record.type === 'note') {
    const { text, client } = record;
    const named =
      client && Object.entries(client).map(([key, value]: [string, string]) => [key, mask(value)] as const);
    return { ...record, text: mask(text), client: named && Object.fromEntries(named) };
  }
  if (record.type === 'exit') return { ...record, error: record.error && mask(record.error) };
  const headers = Object.entries(record.headers ?? {}).filter(
    ([name, value]) => name === 'www-authenticate' || !isSecretSetting(name, String(value)),
  );
  return {
    ...record,
    path: record.path && mask(record.path),
    withheld: record.withheld?.map(mask),
    headers:
      record.headers && Object.fromEntries(headers.map(([name, value]) => [name, mask(String(value))])),
  };
}
