import { expect, test } from 'vitest';
import { SecretFinder } from '../../shared/secrets/finder';
import { toStoredFrame } from './stored-frame';

const store = (text) => toStoredFrame(Buffer.from(text), new SecretFinder([]));

test('the id after a result of over a million values is still read', () => {
  expect(store(`{"result":[${'0,'.repeat(1_100_000)}0],"id":7}`).messages).toMatchObject([{ id: '7' }]);
});

test('a frame with over a million secrets is cut, and what is kept is masked', () => {
  const text = `{"result":{"text":"${'token=Z '.repeat(1_100_000)}"},"id":7}`;
  const { bytes, wire, cutAt, messages } = store(text);
  expect({ wire, messages }).toMatchObject({ wire: text.length, messages: [{ id: '7' }] });
  expect(cutAt).toBeLessThan(bytes.length);
  expect(bytes.includes('Z')).toBe(false);
});
