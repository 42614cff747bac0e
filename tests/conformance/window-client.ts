// A user of the window, at the client behind it: calls every tool, opens every offer and accepts every form as it comes.
import { connect } from '../../electron/client/connect';

const client = connect(
  { kind: 'http', url: process.argv[2], headers: {} },
  {
    origin: 'window',
    capabilitiesFor: () => ({ elicitation: true, roots: [] }),
    onChange({ responder: { elicitations } }) {
      const [form] = elicitations.open;
      if (form?.mode === 'form')
        elicitations.answer(form.id, { action: 'accept', contentJson: form.defaultsJson });
    },
  },
);

function argumentsOf(tool) {
  if (tool === 'valid_tool') return { region: 'north' };
  // The suite sees what was kept of a schema by having it sent back.
  if (tool === 'json_schema_echo')
    return { schema: client.tools.find(({ name }) => name === 'json_schema_2020_12_tool').inputSchema };
  return {};
}

async function ask(method, params = {}) {
  const { json } = await client.request(method, JSON.stringify(params));
  return JSON.parse(json);
}

try {
  await client.opened;
  for (const { name } of client.tools) {
    const ending = await client.callTool(name, JSON.stringify(argumentsOf(name))).then(
      ({ outcome }) => outcome,
      ({ message }) => `not sent: ${message}`,
    );
    console.log(`${name}: ${ending}`);
  }
  if (process.env.MCP_CONFORMANCE_SCENARIO === 'http-standard-headers') {
    for (const { uri } of (await ask('resources/list')).resources) await ask('resources/read', { uri });
    for (const { name } of (await ask('prompts/list')).prompts) await ask('prompts/get', { name });
  }
} finally {
  await client.close();
}
