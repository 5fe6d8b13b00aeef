import type { Bead } from '../../../domain/beads/state.js';
import { Bar, Tag } from '../parts.js';
import { withSession } from '../sessions.js';

export function Score({ bead }: { bead: Bead }) {
  const { quality, id, session } = bead;
  return (
    <section>
      <h3>Score {quality.overall}</h3>
      <div class="scores">
        {(['completeness', 'testability', 'clarity'] as const).map((name) => (
          <div>
            <span class="spread">
              <span class="soft">{name}</span> {quality[name]}
            </span>
            <Bar
              parts={[
                [bead.gated ? 'blocked' : 'completed', quality[name]],
                ['rest', 100 - quality[name]],
              ]}
            />
          </div>
        ))}
      </div>
      <ul class="findings">
        {quality.findings.map(({ points, problem, question, fix }) => (
          <li>
            <Tag>−{points}</Tag>
            <p>
              {problem} <span class="soft">{question}</span>
              <br />
              <code>{withSession(`intent bead edit ${id} ${fix}`, session)}</code>
            </p>
          </li>
        ))}
      </ul>
    </section>
  );
}
