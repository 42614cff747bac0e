import { Check, ChevronDown, Trash2 } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import type { ReactNode } from 'react';
import type { Question } from '../../../shared/check/check';
import { revealInline } from '../../../shared/text/invisible';
import { IconButton } from '../../ui/button';
import '../../ui/menu.css';

interface QuestionRowProps {
  number: number;
  question: Question;
  callable: string[];
  problem: string | null;
  isNew: boolean;
  onChange: (question: Question) => void;
  onDrop: () => void;
}

export function QuestionRow(props: QuestionRowProps): ReactNode {
  const { number, question, callable, problem, isNew, onChange, onDrop } = props;
  const right = question.right_tools;
  const names = revealInline(right.join(', '));
  const toggle = (tool: string, isRight: boolean): void =>
    onChange({
      ...question,
      right_tools: isRight ? [...right, tool] : right.filter((name) => name !== tool),
    });
  return (
    <li className="setup-question">
      <textarea
        className="input"
        aria-label={`Question ${number}`}
        placeholder="What a user would ask, without the tool’s name"
        autoFocus={isNew}
        value={question.text}
        onChange={(event) => onChange({ ...question, text: event.target.value })}
      />
      <DropdownMenu.Root modal={false}>
        <DropdownMenu.Trigger
          className="button setup-right-tools"
          aria-label={`Right tools of question ${number}: ${names || 'none'}`}
          title={names}
        >
          <span className={names ? 'truncate mono' : 'muted'}>{names || 'Choose…'}</span>
          <ChevronDown />
        </DropdownMenu.Trigger>
        <DropdownMenu.Portal>
          <DropdownMenu.Content
            className="popover menu setup-tool-menu"
            align="end"
            sideOffset={4}
            collisionPadding={8}
          >
            {[...new Set([...callable, ...right])].map((tool) => (
              <DropdownMenu.CheckboxItem
                key={tool}
                className="menu-item"
                checked={right.includes(tool)}
                onCheckedChange={(isRight) => toggle(tool, isRight)}
                // Stays open, since several tools may be right.
                onSelect={(event) => event.preventDefault()}
              >
                <Check />
                <span className="truncate mono">{revealInline(tool)}</span>
              </DropdownMenu.CheckboxItem>
            ))}
          </DropdownMenu.Content>
        </DropdownMenu.Portal>
      </DropdownMenu.Root>
      <IconButton icon={Trash2} label={`Drop question ${number}`} onClick={onDrop} />
      {problem && <p className="small flag prose">{revealInline(problem)}</p>}
    </li>
  );
}
