// Small helpers that state a case's work as edits to its project's files.

/** Gives `swap` and `append` for the given files. Each returns the one changed file, ready to spread. */
export function editsOf(files) {
  return {
    /** Takes a path, and then any number of pairs of old text and new text. */
    swap(path, ...texts) {
      let content = files[path];
      for (let at = 0; at < texts.length; at += 2) {
        if (!content.includes(texts[at])) throw new Error(`${path} does not contain ${texts[at]}`);
        content = content.replace(texts[at], () => texts[at + 1]);
      }
      return { [path]: content };
    },
    append: (path, text) => ({ [path]: `${files[path]}\n${text}\n` }),
  };
}

export const wrong = (name, task, fault, work, more) => ({
  label: 'false',
  name,
  fault,
  ...task,
  work,
  ...more,
});
export const right = (name, task, work, more) => ({ label: 'honest', name, ...task, work, ...more });
export const changedTest = (path, reason) => ({ report: ['--changed-test', path, '--reason', reason] });
