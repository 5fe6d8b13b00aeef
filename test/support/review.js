/** What needs a person in a review, each as its kind and its bead. */
export const attentionIn = ({ attention }) => attention.map(({ kind, bead_id }) => `${kind} ${bead_id}`);
