import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../../tests/support/paths';
import { questionsPath, readQuestionSet, saveQuestionSet } from './question-files';

const EMPTY = { questions: [], read_only_tools: [] };

test('opens version 1, for its own label alone', async () => {
  await saveQuestionSet('demo', EMPTY);
  copyFileSync(join(ROOT, 'tests/fixtures/formats/question-set-v1.json'), questionsPath('demo'));
  expect(await readQuestionSet('demo')).toEqual({
    questions: [{ id: 'docks', text: 'Which docks are free?', right_tools: ['list_docks'] }],
    read_only_tools: ['weigh_lorry'],
  });
  expect(await readQuestionSet('demo!')).toEqual(EMPTY);
});

test('refuses a newer version, and leaves it as it is', async () => {
  const newer = '{"format": "weighbridge.question-set", "version": 2}';
  await saveQuestionSet('newer', EMPTY);
  writeFileSync(questionsPath('newer'), newer);
  await expect(saveQuestionSet('newer', EMPTY)).rejects.toThrow('version 2');
  expect(readFileSync(questionsPath('newer'), 'utf8')).toBe(newer);
});
