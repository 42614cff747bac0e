import { parse } from 'uri-template';

export interface UriTemplate {
  /** A list (`{/path*}`) is typed with commas between its items. */
  variables: { name: string; isList: boolean }[];
  expand: (values: Record<string, string>) => string;
}

/** Undefined if the text is no RFC 6570 template. An empty value is left out. */
export function readUriTemplate(text: string): UriTemplate | undefined {
  let template: ReturnType<typeof parse>;
  try {
    template = parse(text);
  } catch {
    return undefined;
  }
  const found = template.ast.parts.flatMap((part) => (part.type === 'expression' ? part.variables : []));
  const isList = new Map(found.map(({ name, modifier }) => [name, modifier?.type === 'explode']));
  return {
    variables: [...isList].map(([name, isList]) => ({ name, isList })),
    expand(values) {
      // Without a prototype, so that a variable named `constructor` starts empty.
      const given = Object.create(null) as Record<string, string | string[]>;
      for (const [name, value] of Object.entries(values)) {
        if (value) given[name] = isList.get(name) ? value.split(',') : value;
      }
      return template.expand(given);
    },
  };
}
