/** The path of an Electron executable, which is fetched first if there is none. */
export function ensureElectron(): Promise<string>;
