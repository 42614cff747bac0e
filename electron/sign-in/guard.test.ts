// Nothing here connects or resolves: the network is a table.
import { expect, test } from 'vitest';
import { guardFor } from './guard';
import { signIn } from './sign-in';

const ADDRESSES = {
  'mcp.example': ['203.0.113.7'],
  'auth.example': ['203.0.113.8', '2001:db8::8'],
  'inside.example': ['10.0.0.5'],
  'mixed.example': ['203.0.113.9', '192.168.0.9'],
};
const addressesOf = async (name) => ADDRESSES[name] ?? Promise.reject(new Error('unknown'));
const admit = (server, target) =>
  guardFor(new URL(server), undefined, { addressesOf, fetch: expect.unreachable }).admit(new URL(target));

test.each([
  ...['https://inside.example', 'https://mixed.example', 'http://localhost:8080', 'https://a.localhost.'],
  ...['https://0x7f.1', 'https://0.0.0.0', 'https://172.31.0.1', 'https://169.254.0.1', 'https://100.64.0.1'],
  ...['https://[::1]', 'https://[::]', 'https://[fd00::1]', 'https://[fe80::1]', 'https://[::ffff:10.0.0.1]'],
])('%s is for a private server alone', async (target) => {
  for (const server of ['https://mcp.example', 'https://unresolved.example'])
    await expect(admit(server, target)).rejects.toThrow(/a private address/);
  await expect(admit('https://inside.example', target)).resolves.toBeUndefined();
});

test('a public server does not become private by listing a private address too', async () => {
  await expect(admit('https://mixed.example', 'https://inside.example')).rejects.toThrow(/a private address/);
});

test('a public host needs https', async () => {
  await expect(admit('https://mcp.example', 'https://auth.example')).resolves.toBeUndefined();
  for (const target of ['http://auth.example', 'http://localhost.example', 'ftp://localhost', 'ms-word:x'])
    await expect(admit('https://inside.example', target)).rejects.toThrow(/neither https nor/);
});

test.each([
  'resource_metadata',
  'issuer',
  'authorization_endpoint',
  'token_endpoint',
  'registration_endpoint',
])("a public server's %s may not be private", async (field) => {
  const at = (name, usual) => (name === field ? 'https://inside.example' : usual);
  const issuer = at('issuer', 'https://auth.example');
  const hosts = new Set();
  async function fetch({ host, pathname }) {
    hosts.add(host);
    const challenge = `Bearer resource_metadata="${at('resource_metadata', 'https://mcp.example/about')}"`;
    if (pathname === '/mcp')
      return new Response(null, { status: 401, headers: { 'www-authenticate': challenge } });
    if (pathname === '/about')
      return Response.json({ resource: 'https://mcp.example/mcp', authorization_servers: [issuer] });
    return Response.json({
      issuer,
      authorization_endpoint: at('authorization_endpoint', issuer),
      token_endpoint: at('token_endpoint', issuer),
      registration_endpoint: at('registration_endpoint', issuer),
      response_types_supported: ['code'],
      code_challenge_methods_supported: ['S256'],
    });
  }
  const options = { network: { fetch, addressesOf }, openBrowser: expect.unreachable, onStep() {} };
  await expect(signIn('https://mcp.example/mcp', options)).rejects.toThrow(
    'mcp.example is a public server, but its sign-in leads to inside.example, a private address.',
  );
  expect(hosts).not.toContain('inside.example');
});
