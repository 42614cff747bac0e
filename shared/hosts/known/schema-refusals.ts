// Valid input schemas that a host, or the API behind it, turns down. Reported by its users, not measured.
import { subschemasOf } from '../../protocol/subschemas';
import { isObject, type JsonObject } from '../../protocol/tool';

export interface SchemaRefusal {
  /** The keyword or parameter at fault, if there is one. */
  find(schema: JsonObject): string | undefined;
  what: string;
  advice: string;
}

/** anthropics/claude-code#5973 and opentokenz/mcpx#28. */
export const choiceAtTop: SchemaRefusal = {
  find: (schema) => ['oneOf', 'anyOf', 'allOf'].find((keyword) => keyword in schema),
  what: 'Its inputSchema has oneOf, anyOf or allOf at the top',
  advice: 'Make one object of all the parameters, and check their combination in the tool.',
};

/** freee/freee-mcp#15 and decocms/studio#6874. Only the top level is checked. */
export const oddParameterName: SchemaRefusal = {
  find: ({ properties }) =>
    Object.keys(isObject(properties) ? properties : {}).find((name) => !/^[\w.-]{1,64}$/.test(name)),
  what: 'A parameter’s name is not 1 to 64 letters, digits, dots, hyphens and underscores',
  advice: 'Rename it, and map it back in the tool.',
};

/** microsoft/vscode#246119 and #290225. */
export const arrayWithoutItems: SchemaRefusal = {
  find(root) {
    for (const { schema, name } of subschemasOf(root))
      if (schema.type === 'array' && !schema.items) return name;
    return undefined;
  },
  what: 'An array in its inputSchema has no "items"',
  advice: 'Add "items". In Python, write list[int] in place of a tuple.',
};
