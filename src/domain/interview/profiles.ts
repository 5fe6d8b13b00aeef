import type { Profile } from '../shapes/spec.js';

/** A key, the topic that labels its answer in a brief, the question, and an example answer. */
export type Row = readonly [key: string, topic: string, prompt: string, example: string];

interface ProfileWording {
  /** What is being built, as in "What is the … for?" */
  thing: string;
  goal: string;
  ask: string;
  behavior: string;
  edge: string;
  /** The questions that the full interview asks only for this kind of product. */
  details: Row[];
}

// prettier-ignore
export const WORDING: Record<Profile, ProfileWording> = {
  cli: {
    thing: 'command',
    goal: 'Turn page titles into URL slugs',
    ask: 'What should it do? Give each as `name: command -> output`.',
    behavior: 'Join the words: node slug.js "Hello World" -> hello-world',
    edge: 'An empty title: node slug.js "" -> exit 2',
    details: [
      ['options', 'Options', 'Which arguments and flags does it take?', 'One title, and --max N to cut the slug'],
      ['exit_codes', 'Exit codes', 'What does each exit code mean?', '0 done, 2 bad usage'],
      ['piping', 'Pipes', 'What does it read from stdin, and write to stderr?', 'With no title it reads one a line'],
    ],
  },
  api: {
    thing: 'API',
    goal: 'Let signed-in users keep notes',
    ask: 'Which requests should it answer? Give each as `name: METHOD /path body -> status body`.',
    behavior: 'Add a note: POST /notes {"text":"a"} -> 201 {"text":"a"}',
    edge: 'A note with no text: POST /notes {} -> 400',
    details: [
      ['error_format', 'Error replies', 'What does an error reply look like?', '{"error": {"code": "not_found"}}'],
      ['paging', 'Paging', 'How are long lists paged and sorted?', 'Newest first, 50 a page, with ?cursor='],
      ['rate_limits', 'Rate limits', 'How many requests may one caller make?', '100 a minute, then 429'],
    ],
  },
  library: {
    thing: 'library',
    goal: 'Give other modules one way to make URL slugs',
    ask: 'Which calls should work? Give each as `name: call(arguments) -> value`.',
    behavior: 'Join the words: slugify("Hello World") -> "hello-world"',
    edge: 'A number for a title: slugify(1) -> raises TypeError',
    details: [
      ['public_api', 'Public API', 'Which names are public?', 'Only slugify(title, options)'],
      ['side_effects', 'Side effects', 'May a call do I/O or change its arguments?', 'No: every function is pure'],
      ['error_types', 'Error types', 'Which errors can a caller catch?', 'TypeError for a wrong type'],
    ],
  },
  ui: {
    thing: 'screen',
    goal: 'Let a user edit their display name',
    ask: 'What can a user do, and what do they then see? Give each as `name: open /path, click "Button" -> see "Text"`.',
    behavior: 'Save the name: open /profile, fill "Name" with "Ann", click "Save" -> see "Saved"',
    edge: 'An empty name: open /profile, fill "Name" with "", press Enter -> see "Enter a name", not see "Saved"',
    details: [
      ['states', 'Screen states', 'What shows while it loads, and when it is empty?', 'A skeleton, then "No name yet"'],
      ['accessibility', 'Accessibility', 'What must work by keyboard or screen reader?', 'Every control, to WCAG 2.2 AA'],
      ['screen_sizes', 'Screen sizes', 'Which screen sizes must it fit?', 'From 360 px wide'],
    ],
  },
  data: {
    thing: 'pipeline',
    goal: 'Load the daily orders file into the warehouse',
    ask: 'What should each step produce? Give each as `name: command on a sample -> output`.',
    behavior: 'Count the rows: python load.py samples/orders.csv -> 3 rows loaded',
    edge: 'A missing column: python load.py samples/no-id.csv -> exit 1',
    details: [
      ['schema', 'Schema', 'Which fields does a record have, and which is its key?', 'id (the key), total in cents'],
      ['bad_rows', 'Bad rows', 'Where do rejected rows go?', 'To rejects.csv, with the reason'],
      ['freshness', 'Freshness', 'How often does data arrive, and how late can it be?', 'Daily, up to 2 days late'],
    ],
  },
  event: {
    thing: 'handler',
    goal: 'Send a receipt when an order is paid',
    ask: 'Which events should it handle? Give each as `name: command that delivers one -> output`.',
    behavior: 'Send the receipt: node handle.js samples/paid.json -> receipt sent',
    edge: 'An unknown event: node handle.js samples/other.json -> ignored',
    details: [
      ['event_schema', 'Events', 'What does each event carry?', 'order.paid: id, email, total'],
      ['ordering', 'Ordering', 'Can events arrive out of order, and what then?', 'Yes: the newest timestamp wins'],
      ['dead_letters', 'Dead letters', 'Where does an event go when it keeps failing?', 'To orders.dead after 5 tries'],
    ],
  },
  workflow: {
    thing: 'workflow',
    goal: 'Take an expense from request to payment',
    ask: 'Which steps should it take? Give each as `name: command that drives it -> resulting state`.',
    behavior: 'Approve a small expense: node flow.js submit --amount 20 -> approved',
    edge: 'Paying before approval: node flow.js pay --id 1 -> exit 1',
    details: [
      ['transitions', 'Transitions', 'Which states are there, and in what order?', 'submitted, approved or refused, paid'],
      ['approvals', 'Approvals', 'Which steps wait for a person?', 'A manager approves amounts over 100'],
      ['compensation', 'Undoing steps', 'What is undone when a later step fails?', 'A failed payment frees the budget'],
    ],
  },
};
