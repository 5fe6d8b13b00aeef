// Two sessions can hold the same id, so a bead is named with its session.
import { createContext } from 'preact';
import { useContext } from 'preact/hooks';

const COMMAND_ON_BEAD = /\bintent (?:bead [a-z]+|bead-status|check|history) [\p{L}\p{N}-]+( --session)?/gu;

/** Adds `--session` to each command in the text that names a bead. */
export function withSession(text: string, session: string | undefined): string {
  if (!session) return text;
  return text.replace(COMMAND_ON_BEAD, (command, given) =>
    given ? command : `${command} --session ${session}`,
  );
}

/** True when the project has more than one session. */
export const SeveralSessions = createContext(false);

/**
 * A name that is shortened in the middle where there is no room, since its end is what tells two ids or
 * sessions apart.
 */
export function Name({ text }: { text: string }) {
  const end = Math.max(0, text.lastIndexOf('-'), text.length - 9);
  return (
    <span class="id name" title={text}>
      <span>{text.slice(0, end)}</span>
      <span>{text.slice(end)}</span>
    </span>
  );
}

export function SessionName({ of }: { of: string }) {
  return useContext(SeveralSessions) ? <Name text={of} /> : null;
}

/** Gives a function that names a bead in running text. */
export function useBeadName() {
  const several = useContext(SeveralSessions);
  return (id: string, session?: string) => (several && session ? `${id} in ${session}` : id);
}
