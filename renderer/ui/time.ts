import { useEffect, useState } from 'react';

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

export function useNow(): number {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), MINUTE / 4);
    return () => clearInterval(timer);
  }, []);
  return now;
}

export function formatAge(isoTime: string, now: number): string {
  const age = now - Date.parse(isoTime);
  if (age < MINUTE) return 'just now';
  if (age < HOUR) return `${Math.floor(age / MINUTE)} min ago`;
  if (age < DAY) return `${Math.floor(age / HOUR)} h ago`;
  return new Date(isoTime).toLocaleDateString(undefined, { month: 'short', day: 'numeric' });
}

export function formatDateTime(isoTime: string): string {
  return new Date(isoTime).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'medium' });
}

/** Time since a session began: `0:01.204`, `1:02:03.004`. */
export function formatClock(ms: number): string {
  const pad = (value: number, digits: number): string => String(Math.floor(value)).padStart(digits, '0');
  const minutes = ms < HOUR ? pad(ms / MINUTE, 1) : `${pad(ms / HOUR, 1)}:${pad((ms / MINUTE) % 60, 2)}`;
  return `${minutes}:${pad((ms / 1000) % 60, 2)}.${pad(ms % 1000, 3)}`;
}
