import { parseArgs } from 'node:util';
import { McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { SHIPMENTS } from './depot';
import { registerTools } from './tools';

const { values } = parseArgs({ options: { version: { type: 'string', default: '1' } } });
if (values.version !== '1' && values.version !== '2') {
  console.error('The demo server has two versions. Give --version 1 or --version 2.');
  process.exit(2);
}
const version = values.version === '1' ? 1 : 2;

serveStdio(() => {
  const server = new McpServer(
    { name: 'harbourgate-depot', version: `${version}.0.0` },
    { instructions: 'Shipments, docks and weighings of Harbourgate, an imaginary freight depot.' },
  );
  registerTools(server, version);
  return server;
});
console.error(`Harbourgate depot ${version}.0.0 is ready, with ${SHIPMENTS.length} shipments on file`);
