/** Works out an answer once for each key, and keeps it for as long as the returned function lives. */
export function remembered<Key, Answer extends {}>(
  compute: (key: Key) => Answer,
  answers: { get(key: Key): Answer | undefined; set(key: Key, answer: Answer): unknown } = new Map(),
): (key: Key) => Answer {
  return (key) => {
    let answer = answers.get(key);
    if (answer === undefined) answers.set(key, (answer = compute(key)));
    return answer;
  };
}

/** Works out an answer once for each module, split or image, and forgets it together with them. */
// The annotation lets the bundler keep unused analyses out of the page's own script.
/* @__NO_SIDE_EFFECTS__ */
export function cached<Subject extends object, Answer extends {}>(
  compute: (subject: Subject) => Answer,
): (subject: Subject) => Answer {
  return remembered(compute, new WeakMap());
}

/** The same for each of several questions about one subject. */
/* @__NO_SIDE_EFFECTS__ */
export function cachedByKey<Subject extends object, Key, Answer extends {}>(
  compute: (subject: Subject, key: Key) => Answer,
): (subject: Subject, key: Key) => Answer {
  const answersOf = cached((subject: Subject) => remembered((key: Key) => compute(subject, key)));
  return (subject, key) => answersOf(subject)(key);
}

/**
 * Works out each subject's answer once, after those of its parts, at any depth of nesting. A part that leads back to
 * its whole is given `inCycle`.
 */
export function bottomUp<Subject, Answer extends {}>(
  partsOf: (subject: Subject) => readonly Subject[],
  compute: (subject: Subject, parts: readonly Answer[]) => Answer,
  inCycle: Answer,
): (subject: Subject) => Answer {
  const known = new Map<Subject, Answer>();
  const open = (subject: Subject) => (known.set(subject, inCycle), { subject, parts: partsOf(subject), next: 0 });
  return remembered((root) => {
    for (const path = [open(root)]; path.length > 0;) {
      const top = path[path.length - 1];
      if (top.next < top.parts.length) {
        const part = top.parts[top.next++];
        if (!known.has(part)) path.push(open(part));
        continue;
      }
      const parts = top.parts.map((part) => known.get(part)!);
      known.set(top.subject, compute(top.subject, parts));
      path.pop();
    }
    return known.get(root)!;
  }, known);
}
