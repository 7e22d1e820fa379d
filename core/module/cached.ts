/** Works out an answer once for each module, split or image, and forgets it together with them. */
export function cached<Subject extends object, Answer extends {}>(
  compute: (subject: Subject) => Answer,
): (subject: Subject) => Answer {
  const answers = new WeakMap<Subject, Answer>();
  return (subject) => {
    let answer = answers.get(subject);
    if (answer === undefined) answers.set(subject, (answer = compute(subject)));
    return answer;
  };
}
