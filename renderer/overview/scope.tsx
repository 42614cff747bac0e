import type { ReactNode } from 'react';
import { create } from 'zustand';
import { FIRST_SPAN_MS, type Overview } from '../../shared/overview/overview';
import { revealInline } from '../../shared/text/invisible';

const DAY_MS = 86_400_000;
const SPANS = new Map([
  [DAY_MS, 'Last 24 hours'],
  [7 * DAY_MS, 'Last 7 days'],
  [30 * DAY_MS, 'Last 30 days'],
  [90 * DAY_MS, 'Last 90 days'],
]);

/** What Overview is narrowed to. A null means all. */
export interface Scope {
  sinceMs: number | null;
  host: string | null;
  project: string | null;
}

/** It outlives the view, so that the way back from a frame or a conversation leads to the same figures. */
export const useScope = create<Scope>(() => ({ sinceMs: FIRST_SPAN_MS, host: null, project: null }));

export function spanName(sinceMs: number | null): string {
  return SPANS.get(sinceMs ?? 0) ?? 'All time';
}

export function folderName(path: string): string {
  return revealInline(path.split(/[/\\]/).findLast(Boolean) ?? path);
}

export function ScopeChoosers({ overview }: { overview: Overview | undefined }): ReactNode {
  const { sinceMs, host, project } = useScope();
  const projects = overview?.project_names ?? [];
  const names = projects.map(folderName);
  const isUnique = (name: string): boolean => names.indexOf(name) === names.lastIndexOf(name);
  return (
    <>
      <Chooser
        label="Host"
        all="All hosts"
        values={overview?.host_names ?? []}
        value={host}
        nameOf={revealInline}
        onChange={(chosen) => useScope.setState({ host: chosen })}
      />
      {(projects.length > 0 || project !== null) && (
        <Chooser
          label="Project"
          all="All projects"
          values={projects}
          value={project}
          nameOf={(path) => (isUnique(folderName(path)) ? folderName(path) : revealInline(path))}
          onChange={(chosen) => useScope.setState({ project: chosen })}
        />
      )}
      <Chooser
        label="Period"
        all="All time"
        values={[...SPANS.keys()]}
        value={sinceMs}
        nameOf={spanName}
        onChange={(chosen) => useScope.setState({ sinceMs: chosen })}
      />
    </>
  );
}

interface ChooserProps<Value> {
  label: string;
  /** The name of null. */
  all: string;
  values: Value[];
  value: Value | null;
  nameOf: (value: Value) => string;
  onChange: (value: Value | null) => void;
}

function Chooser<Value extends string | number>(props: ChooserProps<Value>): ReactNode {
  const { label, all, value, nameOf, onChange } = props;
  // What is chosen stays on offer, even when another choice leaves nothing of it.
  const values = [...new Set(value === null ? props.values : [...props.values, value])];
  return (
    <select
      className="input overview-chooser"
      aria-label={label}
      value={value ?? ''}
      onChange={({ target }) => onChange(values.find((each) => String(each) === target.value) ?? null)}
    >
      <option value="">{all}</option>
      {values.map((each) => (
        <option key={each} value={each}>
          {nameOf(each)}
        </option>
      ))}
    </select>
  );
}
