/** What each API refuses with a 400, from its reference and its error messages. Each returns the complaint, if any. */
/* eslint-disable @typescript-eslint/no-explicit-any */
const NAME = /^[a-zA-Z0-9_-]{1,64}$/;
const PROPERTY_KEY = /^[a-zA-Z0-9_.-]{1,64}$/;

function nodesOf(schema: any): any[] {
  if (!schema || typeof schema !== 'object') return [];
  const named = ['properties', '$defs', 'definitions'].flatMap((key) => Object.values(schema[key] ?? {}));
  const others = ['items', 'prefixItems', 'additionalProperties', 'anyOf', 'oneOf', 'allOf'].flatMap(
    (key) => schema[key],
  );
  return [schema, ...[...named, ...others].flatMap(nodesOf)];
}

function toolsComplaint(tools: { name: string; schema: any }[], refusedAtTop: string[]): string | undefined {
  if (new Set(tools.map(({ name }) => name)).size < tools.length) return 'Tool names must be unique';
  for (const { name, schema } of tools) {
    if (!NAME.test(name)) return `Tool name ${name} does not match ${NAME}`;
    if (schema?.type !== 'object') return `${name}: the schema must have type object`;
    if (refusedAtTop.some((key) => key in schema))
      return `${name}: ${refusedAtTop.join('/')} at the top level`;
    if (nodesOf(schema).some((node) => Array.isArray(node.items) || typeof node.required === 'boolean'))
      return `${name}: the schema is not JSON Schema 2020-12`;
  }
  return undefined;
}

export function anthropicComplaint(body: any): string | undefined {
  if (!(body.max_tokens > 0)) return 'max_tokens is required';
  const tools = (body.tools ?? []).map((tool: any) => ({ name: tool.name, schema: tool.input_schema }));
  for (const node of tools.flatMap((tool: any) => nodesOf(tool.schema)))
    if (Object.keys(node.properties ?? {}).some((key) => !PROPERTY_KEY.test(key)))
      return `Property keys should match ${PROPERTY_KEY}`;
  let open: string[] = [];
  for (const [index, { role, content }] of body.messages.entries()) {
    if (role !== (index % 2 === 0 ? 'user' : 'assistant')) return 'Roles must alternate, from user';
    const blocks = typeof content === 'string' ? [{ type: 'text', text: content }] : content;
    if (blocks.length === 0 || blocks.some((block: any) => block.type === 'text' && !block.text.trim()))
      return 'Content must not be empty';
    const answered = blocks
      .filter((block: any) => block.type === 'tool_result')
      .map((block: any) => block.tool_use_id);
    if (answered.sort().join() !== open.sort().join())
      return 'Each tool_use needs a tool_result in the next message';
    const uses = blocks.filter((block: any) => block.type === 'tool_use');
    if (uses.some(({ input }: any) => !input || typeof input !== 'object' || Array.isArray(input)))
      return 'tool_use.input must be an object';
    open = uses.map((block: any) => block.id);
  }
  if (open.length > 0) return 'Each tool_use needs a tool_result in the next message';
  return toolsComplaint(tools, ['anyOf', 'oneOf', 'allOf']);
}

export function openAiComplaint(body: any): string | undefined {
  if (body.tools?.length === 0) return 'tools must not be empty';
  const tools = (body.tools ?? []).map((tool: any) => ({
    name: tool.function.name,
    schema: tool.function.parameters,
  }));
  for (const { name, schema } of tools) {
    if (!schema?.properties) return `${name}: object schema missing properties`;
    if (nodesOf(schema).some((node) => [node.type].flat().includes('array') && node.items === undefined))
      return `${name}: array schema missing items`;
  }
  const open = new Set<string>();
  for (const message of body.messages) {
    if (message.role === 'tool' ? !open.delete(message.tool_call_id) : open.size > 0)
      return 'Tool messages must answer the preceding tool_calls';
    for (const call of message.tool_calls ?? []) {
      if (!NAME.test(call.function.name)) return `A call's name does not match ${NAME}`;
      open.add(call.id);
    }
  }
  if (open.size > 0) return 'Tool messages must answer the preceding tool_calls';
  return toolsComplaint(tools, ['anyOf', 'oneOf', 'allOf', 'enum', 'const', 'not']);
}
