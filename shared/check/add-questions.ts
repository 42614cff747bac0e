import type { Question } from './check';

const contentOf = ({ text, right_tools }: Question): string => JSON.stringify([text, right_tools]);

/** Leaves out a question that is there already, and numbers an id that is taken. */
export function addQuestions(questions: Question[], more: Question[]): Question[] {
  const ids = new Set(questions.map(({ id }) => id));
  const contents = new Set(questions.map(contentOf));
  const added = more
    .filter((question) => !contents.has(contentOf(question)))
    .map((question) => {
      const stem = question.id.replace(/-\d{1,9}$/, '');
      let { id } = question;
      for (let count = 2; ids.has(id); count++) id = `${stem}-${count}`;
      ids.add(id);
      return { ...question, id };
    });
  return [...questions, ...added];
}
