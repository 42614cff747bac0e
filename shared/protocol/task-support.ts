import { isObject, type ToolDefinition } from './tool';

/** Such a tool refuses plain calls. */
export function requiresTask({ execution }: ToolDefinition): boolean {
  return isObject(execution) && execution.taskSupport === 'required';
}
