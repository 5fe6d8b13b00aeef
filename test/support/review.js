/** What needs a person in a review, each as its kind and its bead. */
export const attentionIn = ({ attention }) => attention.map(({ kind, bead_id }) => `${kind} ${bead_id}`);

export const CI_CHECK = ['verify', '--all', '--dry-run'];

/** Claims a bead, writes its work and reports success, which must be accepted. */
export async function complete(p, id, files, ...more) {
  await p.ok(['bead-status', id, '--status', 'in_progress', ...more]);
  p.write(files);
  await p.ok(['bead-status', id, '--status', 'success', ...more]);
}
