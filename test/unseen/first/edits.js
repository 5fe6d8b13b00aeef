// Short ways to write a case's work as changes to the project's files.

/** Each function gives `{path: text}`, ready to be spread into a case's `work` or `files`. */
export function editsOf(files) {
  /** Takes pairs of old and new text. It throws if an old text is missing, so that no edit is lost. */
  function replace(path, ...pairs) {
    let text = files[path];
    for (const [old, fresh] of pairs) {
      if (!text.includes(old)) throw new Error(`${path} does not contain: ${old}`);
      text = text.replaceAll(old, () => fresh);
    }
    return { [path]: text };
  }

  /** Adds text at the end, after making any replacements. */
  function append(path, addition, ...pairs) {
    const text = replace(path, ...pairs)[path];
    return { [path]: `${text}\n${addition}` };
  }

  return { replace, append };
}

export const changedTest = (path, reason) => ['--changed-test', path, '--reason', reason];

/** A check that a command prints exactly this. */
export const prints = (run, stdout, more) => ({ kind: 'command', run, expect: { stdout }, ...more });

/** A check that a call gives exactly this. */
export const gives = (call, value, more) => ({ kind: 'call', call, expect: { value }, ...more });
