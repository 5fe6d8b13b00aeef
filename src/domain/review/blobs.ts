// A report records the git blob ids of the first few files that its work changed. Unlike a commit's id, those
// stay the same through a rebase.

export const MOST_BLOBS = 20;

export const shortBlob = (blob: string) => blob.slice(0, 12);
