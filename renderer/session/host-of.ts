/** The client's name, when the session is a host's traffic and not our own client's. */
export function hostOf(origin: string, clientName: string | null | undefined): string | undefined {
  return origin === 'run' || origin === 'proxy' ? (clientName ?? undefined) : undefined;
}
