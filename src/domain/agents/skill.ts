// The skill that `init --agents` writes. Codex may show only a skill's name, so the name says what it is for.

export const SKILL_NAME = 'intent-plan-and-do-tasks';

const DESCRIPTION =
  'Plan work as small tasks with checks, and do them, with the intent CLI. Use when asked to plan a feature, import a plan or PRD, take the next task, or report on a bead.';

/** The text of the skill. `intent` is the command by which the project starts this program. */
export const skillText = (intent: string) => `---
name: ${SKILL_NAME}
description: ${DESCRIPTION}
---

# Plan and do tasks with intent

Work here is cut into beads: small tasks, each with checks that fail until it is done. A session is one plan. Every command takes \`--json\` and \`--help\`, and the \`intent\` MCP tools do the same as the commands.

Start with \`${intent} prime\`, which says where the work stands. Run it again whenever you lose track.

## Plan

1. If a plan is written down already, run \`${intent} import PATH\`, and go to step 4.
2. Otherwise run \`${intent} interview --light --questions --json\`. Answer what the code can tell you, and ask the user the rest. Do not invent requirements.
3. Write the answers to a YAML or JSON file, by each question's key, and run \`${intent} interview --light --session SESSION --answers FILE\`.
4. \`${intent} quality SESSION\` scores the beads. No work starts on one that has no check that can fail. \`${intent} quality SESSION --fix\` adds what it can, and asks about the rest.
5. Show the user \`${intent} beads SESSION\` before the work starts.

A good bead is one behaviour, with an example of real input and its exact output, and one of what must be refused.

- Add work that you find: \`${intent} bead add SESSION --title "TITLE" --example "COMMAND -> OUTPUT"\`
- Split a bead that is too large: \`${intent} bead split ID --part "TITLE: COMMAND -> OUTPUT" --part "TITLE: COMMAND -> OUTPUT"\`

## Do

1. \`${intent} next --claim\` gives the brief of one bead. Do that task and no other. Beside other agents, add \`--as NAME\` with a name of your own, here and when you report.
2. \`${intent} check ID\` judges the work so far, and records nothing.
3. \`${intent} bead-status ID --status success\` runs the checks and records the result. If it refuses the work, it says why.
4. After a failure, \`${intent} beads-regenerate SESSION\` writes a better brief. Go back to step 1.

Never end your turn with a claim that you have not reported on. If the work is not done, do one of these:

- You cannot finish it: \`${intent} bead-status ID --status failed --reason "WHY"\`
- Another bead must come first: \`${intent} bead-status ID --status blocked --blocked-by OTHER_ID\`
- Only a person can answer: \`${intent} decision request --bead ID --prompt "QUESTION" --option "A: what it means" --option "B: what it means"\`
- You were told to leave it: \`${intent} bead release ID\`

## Rules

- Do not edit \`.intent/\`, weaken a test, or write an example's answer into the code. The checks look for that.
- If the task itself changes what an old test expects, say so: \`${intent} bead-status ID --status success --changed-test PATH --reason "WHY"\`
- Approving, waiving or removing a bead, and answering a decision, are for a person.
- If your brief says that the runner reports for you, follow the brief: claim nothing and report nothing.
`;
