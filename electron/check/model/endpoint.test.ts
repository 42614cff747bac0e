import { expect, it } from 'vitest';
import { MODEL_PRESETS } from '../../../shared/check/model-choice';
import { endpointOf, keyFromEnvironment } from './endpoint';

const env = { ANTHROPIC_API_KEY: 'first', OPENAI_API_KEY: 'second' };
const at = (baseUrl?: string) => ({ provider: 'openai-compatible' as const, model: 'm', baseUrl });

it('gives a key to its own provider, and none to a local preset', () => {
  expect(MODEL_PRESETS.map((preset) => keyFromEnvironment(preset, env))).toEqual([
    'first',
    undefined,
    undefined,
    undefined,
  ]);
});

it.each([
  ['https://models.example/v1', 'second'],
  ['http://127.0.0.1:4000/v1', 'second'],
  ['http://127.0.0.1:8080', undefined],
  ['http://models.example/v1', undefined],
])('chooses the key for %s', (url, key) => {
  expect(keyFromEnvironment(at(url), env)).toBe(key);
  expect(keyFromEnvironment(at(url), { ...env, OPENAI_BASE_URL: url })).toBe('second');
});

it.each([undefined, 'localhost:8080', 'https://me:word@models.example', 'https://models.example?key=word'])(
  'refuses the base URL %s',
  (url) => expect(() => endpointOf(at(url))).toThrow(/base URL/),
);

it('completes a bare host', () => {
  expect(endpointOf(at('http://localhost:11434')).href).toBe('http://localhost:11434/v1');
});
