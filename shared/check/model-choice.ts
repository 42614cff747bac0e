import { z } from 'zod';

export const ModelChoiceSchema = z.object({
  provider: z.enum(['anthropic', 'openai-compatible']),
  model: z.string().min(1),
  baseUrl: z.string().optional(),
});

export type ModelChoice = z.infer<typeof ModelChoiceSchema>;

export const MODEL_PRESETS = [
  { name: 'Anthropic', provider: 'anthropic', model: 'claude-haiku-4-5' },
  { name: 'Ollama', provider: 'openai-compatible', model: '', baseUrl: 'http://localhost:11434/v1' },
  { name: 'LM Studio', provider: 'openai-compatible', model: '', baseUrl: 'http://localhost:1234/v1' },
  { name: 'llama.cpp', provider: 'openai-compatible', model: '', baseUrl: 'http://localhost:8080/v1' },
] as const satisfies readonly (ModelChoice & { name: string })[];
