/** Works out an answer once for each module, split or image, and forgets it together with them. */
export function cached<Subject extends object, Answer>(
  compute: (subject: Subject) => Answer,
): (subject: Subject) => Answer {
  const answers = new WeakMap<Subject, Answer>();
  return (subject) => {
    if (!answers.has(subject)) answers.set(subject, compute(subject));
    return answers.get(subject)!;
  };
}
