import type { ToolDefinition } from '../../../shared/protocol/tool';

export interface ModelCall {
  /** The server's own name for it, or the model's if there is no such tool. */
  tool: string;
  argumentsJson: string;
  problem?: 'unknown-tool' | 'malformed-arguments';
}

export interface ModelTurn {
  text: string;
  calls: ModelCall[];
}

export interface Conversation {
  /** `replies` answer the previous turn's calls, in order. */
  next(replies: string[], signal?: AbortSignal): Promise<ModelTurn>;
}

export interface Model {
  name: string;
  converse(tools: ToolDefinition[], question: string): Conversation;
  ask(prompt: string, signal?: AbortSignal): Promise<string>;
}

export interface ModelOptions {
  /** For each request. */
  maxOutputTokens?: number;
  /** Waits before a retry. */
  wait?: (milliseconds: number, signal?: AbortSignal) => Promise<void>;
}
