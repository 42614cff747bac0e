const MAX_LENGTH = 64;

/** Both APIs take 1 to 64 letters, digits, underscores and hyphens. */
export function legalName(name: string): string {
  return name.replace(/[^\w-]/gu, '_').slice(0, MAX_LENGTH) || '_';
}

/** A legal name that is not in `taken`, and is then added to it. */
export function claimName(name: string, taken: Set<string>): string {
  const base = legalName(name);
  let candidate = base;
  for (let count = 2; taken.has(candidate); count++)
    candidate = `${base.slice(0, MAX_LENGTH - `_${count}`.length)}_${count}`;
  taken.add(candidate);
  return candidate;
}
