import { member, outline, sizeOf, sourceOf, stringOf, tryOutline, type JsonNode } from '../json/outline';
import { canonicalJson } from '../json/reformat';
import type { MessageFacts, Peer } from '../recording/records';

/** The SHA-256 of the text's UTF-8, in hex. */
export type Sha256 = (text: string) => string;

interface FactSource {
  bytes: Uint8Array;
  sha256: Sha256;
  originalOffset(offset: number): number;
}

const META_PREFIX = 'io.modelcontextprotocol/';
const DIGEST_DIGITS = 16;
/** Keeps a record's line short, whatever a peer sends as a name or an id. */
const MAX_FACT_CHARACTERS = 1024;

/** The facts of one message, outlined two levels deep. Undefined if it is not JSON-RPC. */
export function readMessageFacts(source: FactSource, message: JsonNode): MessageFacts | undefined {
  const id = idOf(source, member(message, 'id'));
  const method = nameOf(source, member(message, 'method'));
  const result = member(message, 'result');
  const error = member(message, 'error');
  const claimsProtocol = Boolean(member(message, 'jsonrpc') ?? member(message, 'id'));

  if (method !== undefined) {
    const facts: MessageFacts =
      id === undefined ? { kind: 'notification', method } : { kind: 'request', id, method };
    readParams(source, member(message, 'params'), facts);
    return facts;
  }
  if (error && error.type !== 'null' && !(result && error.type === 'boolean')) {
    const facts: MessageFacts = { kind: 'error' };
    put(facts, 'id', id);
    put(facts, 'code', codeOf(source, error));
    return claimsProtocol || facts.code !== undefined ? facts : undefined;
  }
  if (!result || !claimsProtocol) return undefined;
  const facts: MessageFacts = { kind: 'result' };
  put(facts, 'id', id);
  readResult(source, result, facts);
  return facts;
}

export function wireSize(source: FactSource, node: JsonNode | undefined): number {
  return node ? source.originalOffset(node.end) - source.originalOffset(node.start) : 0;
}

function readParams(source: FactSource, params: JsonNode | undefined, facts: MessageFacts): void {
  const method = facts.method ?? '';
  if (method === 'tools/call') {
    const args = member(params, 'arguments');
    put(facts, 'tool', nameOf(source, member(params, 'name')));
    facts.args = args ? wireSize(source, args) : '{}'.length;
    if (!args || facts.args === sizeOf(args))
      facts.hash = source.sha256(args ? canonicalJson(source.bytes.subarray(args.start, args.end)) : '{}');
  }
  if (!params) return;
  if (method === 'notifications/cancelled') put(facts, 'cancels', idOf(source, member(params, 'requestId')));
  if (method.startsWith('notifications/tasks')) readTask(source, params, facts);
  if (facts.kind !== 'request') return;

  if (method.startsWith('tasks/')) put(facts, 'task', taskIdOf(source, params));
  put(facts, 'cursor', digestOf(source, member(params, 'cursor')));
  put(facts, 'state', digestOf(source, member(params, 'requestState')));
  if (facts.state !== undefined || member(params, 'inputResponses')?.type === 'object') facts.resumes = true;
  put(facts, 'peer', peerOf(source, params, 'clientInfo', method === 'initialize'));
}

/** A client's method, and who it says that it is. Its arguments are passed over. */
export function readCaller(bytes: Uint8Array, sha256: Sha256): Pick<MessageFacts, 'method' | 'peer'> {
  const source: FactSource = { bytes, sha256, originalOffset: (offset) => offset };
  const message = tryOutline(bytes, 2);
  const method = nameOf(source, member(message, 'method'));
  const params = member(message, 'params');
  return { method, peer: params && peerOf(source, params, 'clientInfo', method === 'initialize') };
}

function readResult(source: FactSource, result: JsonNode, facts: MessageFacts): void {
  const resultType = stringOf(source.bytes, member(result, 'resultType'));
  const handle = opened(source, member(result, 'task'));
  const isTaskStatus = member(result, 'taskId') && member(result, 'status') && !member(result, 'content');
  if (resultType === 'input_required') {
    facts.outcome = 'input-required';
    put(facts, 'state', digestOf(source, member(result, 'requestState')));
  } else if (handle && member(handle, 'taskId')) {
    facts.outcome = 'task';
    readTask(source, handle, facts);
  } else if (resultType === 'task' || isTaskStatus) {
    facts.outcome = 'task';
    readTask(source, result, facts);
  } else {
    readFinalResult(source, result, facts);
    put(facts, 'cursor', digestOf(source, member(result, 'nextCursor')));
  }
  put(facts, 'peer', peerOf(source, result, 'serverInfo', true));
}

function readFinalResult(source: FactSource, result: JsonNode, facts: MessageFacts): void {
  const isError = member(result, 'isError');
  facts.outcome =
    isError?.type === 'boolean' && sourceOf(source.bytes, isError) === 'true' ? 'tool-error' : 'ok';
  const payload =
    wireSize(source, member(result, 'content')) + wireSize(source, member(result, 'structuredContent'));
  if (payload > 0) facts.payload = payload;
}

function readTask(source: FactSource, task: JsonNode, facts: MessageFacts): void {
  put(facts, 'task', taskIdOf(source, task));
  put(facts, 'task_status', nameOf(source, member(task, 'status')));
  const error = opened(source, member(task, 'error'));
  const result = opened(source, member(task, 'result'));
  if (error) {
    facts.outcome = 'tool-error';
    put(facts, 'code', codeOf(source, error));
  } else if (result) {
    readFinalResult(source, result, facts);
  }
}

/** A handshake names its sender in the body; a modern message does so in `_meta`. */
function peerOf(source: FactSource, body: JsonNode, infoKey: string, inBody: boolean): Peer | undefined {
  const meta = opened(source, member(body, '_meta'));
  const find = (key: string): JsonNode | undefined =>
    (inBody ? member(body, key) : undefined) ?? (meta && member(meta, META_PREFIX + key));
  const info = opened(source, find(infoKey));
  const protocol = nameOf(source, find('protocolVersion'));
  if (!info && protocol === undefined) return undefined;
  const peer: Peer = {};
  put(peer, 'name', nameOf(source, member(info, 'name')));
  put(peer, 'version', nameOf(source, member(info, 'version')));
  put(peer, 'protocol', protocol);
  return peer;
}

/** An object with its members, which the first pass may have stopped short of. */
function opened({ bytes }: FactSource, node: JsonNode | undefined): JsonNode | undefined {
  if (node?.type !== 'object') return undefined;
  return node.members ? node : outline(bytes, 1, node);
}

function idOf(source: FactSource, node: JsonNode | undefined): string | undefined {
  if (node?.type === 'string') return JSON.stringify(nameOf(source, node));
  return node?.type === 'number' ? shortened(source, sourceOf(source.bytes, node)) : undefined;
}

function taskIdOf(source: FactSource, task: JsonNode): string | undefined {
  const node = member(task, 'taskId');
  return nameOf(source, node) ?? idOf(source, node);
}

function codeOf({ bytes }: FactSource, error: JsonNode): number | undefined {
  const node = member(error, 'code');
  const code = node?.type === 'number' ? Number(sourceOf(bytes, node)) : NaN;
  return Number.isFinite(code) ? code : undefined;
}

function nameOf(source: FactSource, node: JsonNode | undefined): string | undefined {
  const text = stringOf(source.bytes, node);
  return text === undefined ? undefined : shortened(source, text);
}

/** Ends in a digest, so that long texts which differ stay different. */
function shortened({ sha256 }: FactSource, text: string): string {
  if (text.length <= MAX_FACT_CHARACTERS) return text;
  return `${text.slice(0, MAX_FACT_CHARACTERS)}…${sha256(text).slice(0, DIGEST_DIGITS)}`;
}

function digestOf({ bytes, sha256 }: FactSource, node: JsonNode | undefined): string | undefined {
  if (!node || node.type === 'null') return undefined;
  const text = stringOf(bytes, node) ?? canonicalJson(bytes.subarray(node.start, node.end));
  return sha256(text).slice(0, DIGEST_DIGITS);
}

function put<Target, Key extends keyof Target>(
  target: Target,
  key: Key,
  value: Target[Key] | undefined,
): void {
  if (value !== undefined) target[key] = value;
}
