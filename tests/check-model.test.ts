import { inspect } from 'node:util';
import { Agent } from 'undici';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { FatalModelError, ModelRequestError, openModel } from '../electron/check/model';
import type { ModelOptions } from '../electron/check/model';
import { PROVIDERS, startStandIn, type StandInAnswer } from './support/model-stand-ins';

const KEY = 'made-up-key-for-tests';
const TOOLS = [{ name: 'get_note', description: 'Reads a note.', inputSchema: { type: 'object' } }];
const text = { type: 'string' };

describe.each(PROVIDERS)('a model over %s', (provider) => {
  /** The last answer repeats. */
  async function start(answers: StandInAnswer[], options: ModelOptions = {}) {
    const standIn = await startStandIn(
      provider,
      () => (answers.length > 1 ? answers.shift()! : answers[0]!),
      { key: KEY },
    );
    onTestFinished(() => standIn.close());
    const waits: number[] = [];
    const model = openModel(standIn.choice, KEY, { wait: async (ms) => void waits.push(ms), ...options });
    return { ...standIn, model, waits };
  }

  it('returns calls in order, passes their replies back, and prints nothing', async () => {
    const warn = vi.spyOn(console, 'warn');
    onTestFinished(() => warn.mockRestore());
    const calls = [1, 2].map((id) => ({ tool: 'get_note', arguments: { id } }));
    const { model, requests } = await start([{ text: ' ', calls }, { text: 'Done.' }], {
      maxOutputTokens: 99,
    });
    const conversation = model.converse(TOOLS, 'What did I write?');
    expect((await conversation.next([])).calls).toEqual([
      { tool: 'get_note', argumentsJson: '{"id":1}' },
      { tool: 'get_note', argumentsJson: '{"id":2}' },
    ]);
    expect(await conversation.next(['cut \ud83d', ''])).toEqual({ text: 'Done.', calls: [] });
    expect(requests[1]).toMatchObject({ replies: ['cut \ufffd', '(empty)'], body: { max_tokens: 99 } });
    expect(warn).not.toHaveBeenCalled();
  });

  it('marks unknown tools and malformed arguments, and can go on', async () => {
    const calls = [
      { tool: 'no such.tool' },
      { tool: 'get_note', arguments: '{"id":' },
      { tool: 'get_note', arguments: [1] },
    ];
    const { model } = await start([{ calls }, { text: 'Sorry.' }]);
    const conversation = model.converse(TOOLS, 'Hello');
    expect((await conversation.next([])).calls).toMatchObject([
      { tool: 'no such.tool', problem: 'unknown-tool' },
      { tool: 'get_note', problem: 'malformed-arguments' },
      { argumentsJson: '[1]', problem: 'malformed-arguments' },
    ]);
    expect((await conversation.next(['a', 'b', 'c'])).text).toBe('Sorry.');
  });

  it('offers awkward names and maps each back', async () => {
    const long = 'x'.repeat(70);
    const names = ['a.b', 'a/b', 'a b', 'a_b', `${long}1`, `${long}2`, '', '天気', '__proto__'];
    const standIn = await startStandIn(provider, ({ tools }) => ({
      calls: tools.map(({ name }) => ({ tool: name })),
    }));
    onTestFinished(() => standIn.close());
    const tools = [...names, 'a.b'].map((name) => ({ name }));
    const { calls } = await openModel(standIn.choice, undefined).converse(tools, 'Hello').next([]);
    expect(calls).toEqual(names.map((tool) => ({ tool, argumentsJson: '{}' })));
    expect(standIn.requests[0]?.tools[3]?.name).toBe('a_b');
  });

  it('offers awkward schemas', async () => {
    const branch = (kind: string) => ({
      properties: { kind: { const: kind }, [kind]: text },
      required: ['kind', kind],
    });
    const schemas = [
      null,
      text,
      { $schema: 'http://json-schema.org/draft-07/schema#', properties: { $schema: { type: 'array' } } },
      { oneOf: [branch('a'), branch('b')] },
      { allOf: [{ $ref: '#/$defs/a' }], $defs: { a: { ...branch('a'), $ref: '#/$defs/a' } } },
      { properties: { pair: { type: 'array', items: [text, text], required: true } } },
    ];
    const { model, requests } = await start([{ text: 'Fine.' }]);
    await model
      .converse(
        schemas.map((inputSchema, at) => ({ name: `t${at}`, inputSchema })),
        'Hello',
      )
      .next([]);
    expect(requests[0]?.tools.map(({ schema }) => [schema.properties, schema.required])).toEqual([
      [{}, undefined],
      [{}, undefined],
      [
        {
          $schema: undefined,
          [provider === 'anthropic' ? '_schema' : '$schema']: { type: 'array', items: {} },
        },
        undefined,
      ],
      [{ kind: { anyOf: [{ const: 'a' }, { const: 'b' }] }, a: text, b: text }, ['kind']],
      [branch('a').properties, ['kind', 'a']],
      [{ pair: { type: 'array', prefixItems: [text, text], items: {} } }, undefined],
    ]);
  });

  it("gives arguments under the server's own keys", async () => {
    const inputSchema = { properties: { $top: text, _top: text, page: { properties: { 'ids[]': text } } } };
    const own = { $top: 'a', _top: 'b', page: { 'ids[]': 'c' } };
    const given = provider === 'anthropic' ? { _top_2: 'a', _top: 'b', page: { ids__: 'c' } } : own;
    const { model } = await start([{ calls: [{ tool: 't', arguments: given }] }]);
    const { calls } = await model.converse([{ name: 't', inputSchema }], 'Hello').next([]);
    expect(calls[0]?.argumentsJson).toBe(JSON.stringify(own));
  });

  it('waits as long as it is asked to, and otherwise backs off', async () => {
    const { model, waits } = await start([
      { status: 429, retryAfter: 7 },
      { status: 500 },
      { hangUp: true },
      { text: 'Hi' },
    ]);
    expect(await model.ask('Hello')).toBe('Hi');
    expect(waits).toEqual([7000, 2000, 4000]);
  });

  it('gives up after four tries, without the key in its error', async () => {
    const { model, requests } = await start([{ status: 503, text: `Busy for ${KEY}` }]);
    const error = await model.ask('Hello').catch((thrown: unknown) => thrown);
    expect(error).toBeInstanceOf(ModelRequestError);
    expect(inspect(error)).toContain('Busy for [key]');
    expect(inspect(error)).not.toContain(KEY);
    expect(requests).toHaveLength(4);
  });

  it.each([
    ['a wrong key', { key: 'another-made-up-key' }, /refused the API key/],
    ['no key', { key: '' }, /needs an API key/],
    ['an unknown model', { model: 'other' }, /model named "other"/],
    ['a refused request', { answer: { status: 400, text: 'No tools here' } }, /No tools here/],
    ['no quota', { answer: { status: 429, text: 'insufficient_quota' } }, /quota/],
    ['a long wait', { answer: { status: 429, retryAfter: 3600 } }, /60 minutes/],
    ['a redirect', { answer: { status: 307, headers: { location: '/elsewhere' } } }, /redirects/],
    ['something else than a model', { answer: { status: 200 } }, /did not answer as a model/],
  ])(
    'stops at once on %s',
    async (_, given: { key?: string; model?: string; answer?: StandInAnswer }, cause) => {
      const { choice, requests } = await start([given.answer ?? {}]);
      const asked = openModel({ ...choice, model: given.model ?? choice.model }, given.key ?? KEY).ask(
        'Hello',
      );
      await expect(asked).rejects.toThrow(FatalModelError);
      await expect(asked).rejects.toThrow(cause);
      expect(inspect(await asked.catch((error: unknown) => error))).not.toContain('made-up-key');
      expect(requests).toHaveLength(1);
    },
  );

  it('stops at once when nothing listens', async () => {
    const { model, close, waits } = await start([{}]);
    await close();
    await expect(model.ask('Hello')).rejects.toThrow(FatalModelError);
    await expect(model.ask('Hello')).rejects.toThrow(/nothing is listening/);
    expect(waits).toEqual([]);
  });

  it('fails only the run when a later turn is refused', async () => {
    const { model } = await start([{ calls: [{ tool: 'get_note' }] }, { status: 400, text: 'Too long' }]);
    const conversation = model.converse(TOOLS, 'Hello');
    await conversation.next([]);
    await expect(conversation.next(['note'])).rejects.toThrow(ModelRequestError);
  });

  it('can be cancelled while it waits', async () => {
    const { model, requests } = await start([{ status: 429, retryAfter: 200 }], { wait: undefined });
    const controller = new AbortController();
    const asked = model.ask('Hello', controller.signal);
    await vi.waitUntil(() => requests[0]?.status, { timeout: 30_000 });
    controller.abort();
    await expect(asked).rejects.toMatchObject({ name: 'AbortError' });
  });

  it('has a stand-in that refuses an illegal name', async () => {
    const { choice } = await start([{}]);
    const schema = { type: 'object', properties: {} };
    const [path, tool] =
      provider === 'anthropic'
        ? ['messages', { name: 'a.b', input_schema: schema }]
        : ['chat/completions', { function: { name: 'a.b', parameters: schema } }];
    const response = await fetch(`${choice.baseUrl}/${path}`, {
      method: 'POST',
      headers: { 'x-api-key': KEY, authorization: `Bearer ${KEY}`, 'anthropic-version': '2023-06-01' },
      body: JSON.stringify({
        model: choice.model,
        max_tokens: 1,
        messages: [{ role: 'user', content: 'Hi' }],
        tools: [tool],
      }),
    });
    expect([response.status, await response.text()]).toEqual([
      400,
      expect.stringContaining('a.b does not match'),
    ]);
  });
});

async function modelFor(provider, script) {
  const standIn = await startStandIn(provider, script);
  onTestFinished(() => standIn.close());
  return { ...standIn, model: openModel(standIn.choice, undefined, { wait: async () => {} }) };
}

it('gives a reply 30 minutes, where fetch gives 5', async () => {
  const dispatch = vi.spyOn(Agent.prototype, 'dispatch');
  onTestFinished(() => dispatch.mockRestore());
  const { model } = await modelFor('openai-compatible', () => ({ text: 'Hi' }));
  expect(await model.ask('Hello')).toBe('Hi');
  expect(dispatch.mock.calls.map(([options]) => options)).toMatchObject([
    { headersTimeout: 1_800_000, bodyTimeout: 1_800_000 },
  ]);
});

it('gives Anthropic its thinking blocks back unchanged, even empty ones', async () => {
  const thinking = [
    { type: 'thinking', thinking: '', signature: 'signed' },
    { type: 'redacted_thinking', data: 'sealed' },
  ];
  const { model, requests } = await modelFor('anthropic', () => ({
    thinking,
    calls: [{ tool: 'get_note' }],
  }));
  const conversation = model.converse(TOOLS, 'Hello');
  await conversation.next([]);
  await conversation.next(['note']);
  expect(requests[1]?.body.messages[1].content.slice(0, -1)).toEqual(thinking);
});

it('names the token limit when a draft is cut', async () => {
  const { model } = await modelFor('openai-compatible', () => ({ text: '<think>So', finish: 'length' }));
  await expect(model.ask('Hello')).rejects.toThrow('cut at the token limit');
});

describe('an endpoint that cuts a prompt at 4,096 tokens in silence', () => {
  const withTools = (tokens) =>
    modelFor('openai-compatible', ({ question }) => ({
      text: 'Hi',
      inputTokens: Math.min(4096, tokens + question.length),
    }));

  it('stops the check when the tools do not fit', async () => {
    const asked = (await withTools(4100)).model.converse(TOOLS, 'Hello').next([]);
    await expect(asked).rejects.toThrow(FatalModelError);
    await expect(asked).rejects.toThrow(/cut the prompt to 4,096 tokens/);
  });

  it('costs one more request when they do, and still notices a question that does not', async () => {
    const { model, requests } = await withTools(4000);
    for (const question of ['Hello', 'Hello again']) await model.converse(TOOLS, question).next([]);
    expect(requests).toHaveLength(3);
    await expect(model.converse(TOOLS, 'Hello '.repeat(50)).next([])).rejects.toThrow('cut the prompt');
  });
});
