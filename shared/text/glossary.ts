/** What the window's and the reports' own words mean, for someone who has not met them. */
const MEANINGS = {
  declared: 'The size of the server’s tool list: what it says it can do, before any call.',
  delivered: 'The size of what successful tool calls returned, as the server sent it.',
  ratio: 'A result’s size divided by the size of the whole tool list. At 10×, one result weighs ten lists.',
  'on the wire': 'The exact bytes that the server sent, before a host changed anything.',
  'at the model':
    'What is left for the model to read, once its host has cut, converted or set aside the rest.',
  host: 'The app that runs a model and connects it to servers, such as Claude Code or Codex.',
  token:
    'The unit in which a model reads text. Estimated with o200k_base, an OpenAI tokenizer: other models count differently.',
  median: 'The middle value: half are smaller, and half are larger. Also written p50.',
  partial: 'Some traffic is missing from the recording, so the true figure may be larger.',
  frame: 'One message between client and server: a request, a reply or a notification.',
  budget: 'Where the bytes go, tool by tool, and what would save the most.',
  anatomy: 'Which parts of one message take up its bytes.',
  flag: 'Wording in a description that instructs the model instead of describing the tool. It is not always a fault.',
  probe: 'Calls the tools that look safe, to weigh their results. You see the calls first.',
  replay: 'Starts the server again and repeats this session’s calls, to see what changed.',
  baseline: 'A small file of a session’s tools and sizes, to compare later versions with.',
  gate: 'A file of calls that CI repeats, failing if a result grows or breaks.',
  census: 'Weighs many servers in one go, and ranks them.',
  check: 'Asks a model your questions, to see whether it chooses the right tools.',
  definitions:
    'The tools’ names, descriptions and schemas, and the server’s instructions, which a host sends its model up front.',
  envelope: 'The protocol’s own wrapping around the content: ids, field names and brackets.',
  escaping: 'The backslashes and codes that JSON adds to hold text, such as \\n for a new line.',
  media: 'Images, audio and files, written as base64 text, which is a third larger.',
  'error-like': 'Reported as a success, but its text reads like an error.',
  watch: 'Records a server’s traffic while your own host uses it, without changing a byte.',
  compaction: 'The host replaced the conversation so far with a summary, to make room.',
  structuredContent:
    'The JSON that a result may carry beside its text. Hosts differ in which of the two the model gets.',
  stderr: 'What the server printed as errors or diagnostics, apart from the protocol.',
  whole: 'The host passes it on without cutting it.',
  cut: 'Too long for this host: the model gets only a part.',
  spilled: 'Too long for this host: it is left in a file that the model has to open.',
  dropped: 'The model gets none of it.',
  deferred: 'Held back until the model searches for it.',
  'read-only': 'The server claims that this tool changes nothing (readOnlyHint).',
  destructive: 'The server says that this tool may delete or overwrite data (destructiveHint).',
  idempotent: 'The server claims that repeating a call changes nothing more (idempotentHint).',
  'open world': 'The server says that this tool reaches outside systems, such as the web (openWorldHint).',
};

export type TermName = keyof typeof MEANINGS;

export function isTerm(word: string): word is TermName {
  return Object.hasOwn(MEANINGS, word);
}

export function meaningOf(term: TermName): string {
  return MEANINGS[term];
}
