import { readFileSync } from 'node:fs';
import tls from 'node:tls';
import { systemCertsSync } from 'system-ca';

/** Node has this from 22.15 on, and so has Electron. */
const { getCACertificates } = tls as { getCACertificates?: (store: 'system') => string[] };

let trusted: { key: string; context: tls.SecureContext } | undefined;

/** Trusts Node's authorities, the system's, and those that the environment names. Parsing them is slow, so it is kept. */
export function trustedContext(): tls.SecureContext {
  const { SSL_CERT_FILE, SSL_CERT_DIR, NODE_EXTRA_CA_CERTS } = process.env;
  const key = JSON.stringify([SSL_CERT_FILE, SSL_CERT_DIR, NODE_EXTRA_CA_CERTS]);
  if (trusted?.key !== key) {
    const named = [SSL_CERT_FILE, NODE_EXTRA_CA_CERTS].flatMap((path) =>
      path ? orNone(() => [readFileSync(path, 'utf8')]) : [],
    );
    const system = orNone(systemAuthorities);
    const ca = [...new Set([...tls.rootCertificates, ...system, ...named])];
    trusted = { key, context: tls.createSecureContext({ ca }) };
  }
  return trusted.context;
}

/** For the stores of macOS and Windows the library needs add-ons, which we do not ship. */
function systemAuthorities(): string[] {
  const hasOwnStore = process.platform === 'darwin' || process.platform === 'win32';
  return hasOwnStore ? (getCACertificates?.('system') ?? []) : systemCertsSync();
}

/** As in Node and OpenSSL, a store that cannot be read adds nobody, and public servers still work. */
function orNone(read: () => string[]): string[] {
  try {
    return read();
  } catch {
    return [];
  }
}
