import type { JsonObject } from "../../json/record";

/** One call to a provider that may be in another process. */
export interface Question {
  op: string;
  input: JsonObject;
}

/**
 * Runs synchronous work that calls providers which answer only later. When the work needs an answer that is not known
 * yet, it is broken off, the provider is asked, and the work starts again. Both are pure, so that is safe.
 */
export async function withAnswers<Asked extends Question, Answer, Result>(
  ask: (question: Asked) => Promise<Answer> | Answer,
  work: (answerTo: (question: Asked) => Answer) => Result,
): Promise<Result> {
  const answers = new Map<string, Answer>();
  let unanswered: Asked | undefined;

  function answerTo(question: Asked): Answer {
    const key = JSON.stringify(question);
    if (answers.has(key)) return structuredClone(answers.get(key)!);
    // The work may catch the error and go on, but what it asks from then on rests on no real answer.
    unanswered ??= question;
    throw new Error(`the provider has not been asked for this ${question.op} yet`);
  }

  for (;;) {
    try {
      const result = work(answerTo);
      if (!unanswered) return result;
    } catch (error) {
      if (!unanswered) throw error;
    }
    answers.set(JSON.stringify(unanswered), await ask(unanswered));
    unanswered = undefined;
  }
}
