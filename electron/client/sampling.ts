import { member, outline, sizeOf, sourceOf, stringOf, utf8, type JsonNode } from '../../shared/json/outline';
import { minifyJson } from '../../shared/json/reformat';
import type { Sampling } from '../../shared/servers/client-capabilities';
import { formatExactBytes } from '../../shared/text/format';

const NO_PREFERENCES = ['messages', 'systemPrompt', '_meta'];

/** Reads the parameters of `sampling/createMessage`, whatever their shape. */
export function samplingIn(paramsJson: string): Sampling {
  const bytes = utf8(paramsJson);
  const params = outline(bytes, 5);
  const textOf = (node: JsonNode): string => stringOf(bytes, node) ?? minifyJson(sourceOf(bytes, node));

  function blockText(block: JsonNode): string {
    const [text, data] = [member(block, 'text'), member(block, 'data')];
    if (!data) return textOf(text ?? block);
    const type = stringOf(bytes, member(block, 'mimeType')) ?? 'data';
    return `[${type}, ${formatExactBytes(sizeOf(data) - '""'.length)} of base64]`;
  }

  const system = member(params, 'systemPrompt');
  const messages = (member(params, 'messages')?.elements ?? []).map((message) => {
    const content = member(message, 'content') ?? message;
    return {
      role: stringOf(bytes, member(message, 'role')) ?? 'no role',
      text: (content.elements ?? [content]).map(blockText).join('\n\n'),
    };
  });
  return {
    mode: 'sampling',
    systemPrompt: system && system.type !== 'null' ? textOf(system) : undefined,
    messages,
    preferences: (params.members ?? [])
      .filter(({ key }) => !NO_PREFERENCES.includes(key))
      .flatMap((entry) => (entry.key === 'modelPreferences' && entry.value.members) || entry)
      .map(({ key, value }) => ({ name: key, value: textOf(value) })),
  };
}

/** The protocol wants a model's name, and no model wrote this. */
export function samplingResult(text: string): string {
  return JSON.stringify({
    role: 'assistant',
    content: { type: 'text', text },
    model: 'weighbridge-by-hand',
    stopReason: 'endTurn',
  });
}
