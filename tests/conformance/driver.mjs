// The client that the conformance suite runs, with its server's URL as the argument. It plays a user:
// it types commands, and signs in when their output says to. All of the protocol is left to the product.
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';

const pathOf = (relative) => fileURLToPath(new URL(relative, import.meta.url));

const url = process.argv[2];
const scenario = process.env.MCP_CONFORMANCE_SCENARIO;
const context = JSON.parse(process.env.MCP_CONFORMANCE_CONTEXT ?? '{}');

/** A server may refuse for ever, and a user gives up. */
const MAX_SIGN_INS = 2;

/** These need what only the window offers: answering a server, reading resources, or a look at the listing. */
const IN_THE_WINDOW = [
  'elicitation-sep1034-client-defaults',
  'sep-2322-client-request-state',
  'http-standard-headers',
  'http-invalid-tool-headers',
  'json-schema-2020-12-preservation',
];

const CALLS = {
  tools_call: [{ name: 'add_numbers', arguments: { a: 2, b: 3 } }],
  'sse-retry': [{ name: 'test_reconnection', arguments: {} }],
};

async function weighbridge(...args) {
  const { all, exitCode = 1 } = await execa('node', [pathOf('../../dist/cli.cjs'), ...args], {
    env: {
      BROWSER: pathOf('../support/stand-in-browser.mjs'),
      WEIGHBRIDGE_CLIENT_SECRET: context.client_secret,
    },
    stdin: 'ignore',
    all: true,
    reject: false,
  });
  console.log(`$ weighbridge ${args.join(' ')}\n${all}\n`);
  return { output: all, exitCode };
}

/** With no calls named, the probe chooses its own. */
function probe() {
  const signedIn = scenario.startsWith('auth/') ? [{ name: 'test-tool', arguments: {} }] : [];
  const calls = context.toolCalls ?? CALLS[scenario] ?? signedIn;
  const named = calls.flatMap((call) => ['--call', `${call.name}=${JSON.stringify(call.arguments)}`]);
  return weighbridge('probe', '--url', url, ...named);
}

function login(advice) {
  const scope = /--scope (?:'([^']*)'|(\S+))/.exec(advice);
  const clientId =
    scenario === 'auth/basic-cimd'
      ? 'https://conformance-test.local/client-metadata.json'
      : context.client_id;
  return weighbridge(
    'login',
    '--url',
    url,
    ...(scope ? ['--scope', scope[1] ?? scope[2]] : []),
    ...(clientId ? ['--client-id', clientId] : []),
  );
}

async function inTheTerminal() {
  for (let signIns = 0; ; signIns++) {
    const { output, exitCode } = await probe();
    const advice = /weighbridge login.*/.exec(output)?.[0];
    if (!advice) return exitCode;
    if (signIns === MAX_SIGN_INS || (await login(advice)).exitCode !== 0) return 1;
  }
}

if (IN_THE_WINDOW.includes(scenario)) {
  // It is TypeScript, and the build has no entry for the client alone.
  const { runnerImport } = await import('vite');
  await runnerImport(pathOf('window-client.ts'));
} else process.exitCode = await inTheTerminal();
