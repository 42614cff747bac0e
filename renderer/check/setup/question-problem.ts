import type { Question } from '../../../shared/check/check';
import type { CheckTool, QuestionSet } from '../../../shared/ipc/check-calls';

export function callableTools(tools: CheckTool[], { read_only_tools }: QuestionSet): string[] {
  return tools
    .filter(({ name, refusal }) => refusal === null || read_only_tools.includes(name))
    .map(({ name }) => name);
}

/** What keeps a question from being asked. */
export function problemOf(question: Question, tools: CheckTool[], set: QuestionSet): string | null {
  if (question.text.trim() === '') return 'Write the question, or drop it.';
  if (question.right_tools.length === 0) return 'Choose a right tool.';
  for (const name of question.right_tools) {
    const tool = tools.find((other) => other.name === name);
    if (!tool) return `The server has no tool named ${name}.`;
    if (callableTools([tool], set).length === 0)
      return `${name} is not called. Choose another tool, or mark it as read-only.`;
  }
  return null;
}
