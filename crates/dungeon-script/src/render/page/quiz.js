
// The quiz: which questions are still open, and the score.

/**
 * @typedef {object} Answer
 * @property {string | null} said It is null for a question that was skipped.
 * @property {boolean} isRight
 */

class Quiz {
  /**
   * @param {Step[]} steps
   * @param {[number, Answer][]} answers Those given so far, by step.
   */
  constructor(steps, answers = []) {
    this.steps = steps;
    this.answers = new Map(answers);
  }

  /** @param {number} index */
  isOpen(index) {
    return Boolean(this.steps[index].question) && !this.answers.has(index);
  }

  /**
   * Counts the open questions before a step as missed, since the boards now show their values.
   * @param {number} index
   */
  skipTo(index) {
    for (let earlier = 0; earlier < index; earlier++) {
      if (this.isOpen(earlier)) this.answers.set(earlier, { said: null, isRight: false });
    }
  }

  /**
   * Records an answer. Returns false if the text is neither a whole number nor a word for "no way".
   * @param {number} index
   * @param {string} typed
   */
  answer(index, typed) {
    const said = typed.trim().replace("−", "-");
    const isNumber = /^[-+]?\d+$/.test(said);
    if (!isNumber && !/^(none|no way|inf(inity)?|∞)$/i.test(said)) return false;
    const { value, question } = this.steps[index];
    // Where routes are counted, "no way" is the same as 0.
    const noWay = question?.startsWith("routes") ? "0" : null;
    const given = isNumber ? String(BigInt(said)) : noWay;
    this.answers.set(index, { said, isRight: given === (value ?? noWay) });
    return true;
  }

  /** @param {number} index */
  outcome(index) {
    const answer = this.answers.get(index);
    if (!answer) return "";
    return answer.isRight ? "right" : "wrong";
  }

  /**
   * What to say at a step that has been answered or skipped, and at the last step.
   * @param {number} index
   */
  verdict(index) {
    const answers = [...this.answers.values()];
    const score = `${answers.filter(({ isRight }) => isRight).length} of ${answers.length}`;
    if (index === this.steps.length - 1) {
      const skipped = answers.filter(({ said }) => said === null).length;
      return `Your score: ${score}${skipped > 0 ? `, with ${skipped} skipped` : ""}.`;
    }
    const answer = this.answers.get(index);
    if (!answer) return "";
    if (answer.said === null) return `Skipped. You have ${score}.`;
    return `${answer.isRight ? "Right" : `Not ${answer.said}`}. You have ${score}.`;
  }
}
