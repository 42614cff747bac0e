import published from '../../resources/published-census.json';

export const row = (server, fields = {}) => ({
  weighbridge_format: 1,
  server,
  package: server,
  command: ['node', `${server}.mjs`],
  started: true,
  error: null,
  stderr: null,
  hint: null,
  server_info: null,
  declared_bytes: 1000,
  tool_count: 2,
  description_bytes: 80,
  directive_tools: [],
  not_auto_called: [],
  calls: [],
  measured_at: '2026-10-01T09:00:00Z',
  ...fields,
});

export const call = (returned_bytes, fields = {}) => ({
  tool: 'list',
  origin: 'auto',
  arguments_bytes: 2,
  returned_bytes,
  ms: 3,
  is_error: false,
  ...fields,
});

export const jsonl = (rows) => rows.map((each) => `${JSON.stringify(each)}\n`).join('');

export const publishedRows = () =>
  published.servers.map((server) =>
    row(server.server, {
      package: server.package,
      declared_bytes: server.declared_bytes,
      tool_count: server.tool_count,
      calls: server.calls.map((each) => call(each.returned_bytes, each)),
    }),
  );
