import { callsServer } from '../../checks/index.js';
import { oneLine } from '../../text.js';
import { type FailureCase, subjectOf } from '../case.js';
import { installCommand, lookalikes, missingOf, ruleAgainstPackages } from '../missing.js';
import { filesOf } from '../session-index.js';
import { listed, named, present, quote } from '../wording.js';
import { type Advice, at, said } from './advice.js';
import { unknown } from './unknown.js';

export function missingModule(failure: FailureCase): Advice {
  const missing = missingOf(failure);
  if (!missing) return unknown(failure);
  const name = quote(missing.name);
  const lack =
    missing.what === 'file' && !failure.evidence.location ? 'does not exist' : 'cannot be imported';
  const cause = `Missing ${missing.what}: ${name} ${lack}${at(failure)}, so ${subjectOf(failure)} never reached the code.`;
  if (missing.what === 'export') return { cause };
  if (missing.what === 'file') {
    const near = lookalikes(failure, missing);
    const [owner] = failure.around.ownersOf('open', missing.paths, failure.bead);
    const ours = filesOf(failure.bead).some((file) => missing.paths.includes(file));
    const facts = present(
      near.length > 0 && `The project has ${listed(near)}, which the import may mean.`,
      owner && !ours && `${named(owner)} is the bead that creates it.`,
    );
    return { cause, facts };
  }
  const rule = ruleAgainstPackages(failure);
  if (rule)
    return {
      cause,
      steps: [
        `This bead must not "${oneLine(rule)}". Remove the import of ${name}${at(failure)}, and write that part without it.`,
      ],
    };
  const install = installCommand(failure, missing.name);
  const setup = failure.around.spec.codebase.setup_command;
  return {
    cause,
    steps: present(
      setup && `If the project already declares ${name}, it is only not installed: run ${quote(setup)}.`,
      `If ${name} is needed and undeclared, confirm the package's name and add it${install ? ` (${quote(install)})` : ''}. If it is not needed, remove the import${at(failure)}.`,
    ),
  };
}

const WELL_KNOWN: Record<string, string> = {
  5432: 'PostgreSQL',
  3306: 'MySQL',
  6379: 'Redis',
  27017: 'MongoDB',
  5672: 'RabbitMQ',
  9092: 'Kafka',
  9200: 'Elasticsearch',
};

export function connectionRefused(failure: FailureCase): Advice {
  const { subject } = failure.evidence;
  const { service, base_url } = failure.around.spec;
  if (subject === '$PORT') {
    const steps = [
      `Make ${quote(service?.start ?? 'the service')} listen on the port in the \`PORT\` variable, which is new on each run.`,
    ];
    return { cause: `Refused connection: ${quote(failure.evidence.message, 400)}.`, steps };
  }
  if (!subject && !/refused/i.test(failure.evidence.message))
    return { cause: `Network failure${at(failure)}: ${said(failure)}.` };
  const usual = WELL_KNOWN[/\d+$/.exec(subject ?? '')?.[0] ?? ''];
  const address = subject ? quote(subject) : 'the address it calls';
  const callsBaseUrl = failure.check && callsServer(failure.check) && !service && base_url;
  const port = usual ? `, ${usual}'s usual port` : '';
  return {
    cause: `Refused connection${at(failure)}: nothing listens on ${address}${port}, so ${subjectOf(failure)} got no answer.`,
    steps: present(
      callsBaseUrl &&
        "Start the server that the spec's base_url names, or give the spec a `service` so that intent starts it.",
    ),
  };
}

export function brokenCheck(failure: FailureCase): Advice {
  const { evidence, bead, result } = failure;
  const command = result ? quote(result.command) : 'the reported command';
  const ask = `If the check itself is wrong, that is for a person to decide: leave it, and run ${quote(`intent bead-status ${bead.id} --status blocked --reason "..."`)}.`;
  if (
    /ran no tests|No test/i.test(evidence.message) ||
    /^Could not find|not found: \S+\.py/.test(evidence.message)
  ) {
    const why = evidence.subject ? `, as ${quote(evidence.subject)} does not exist` : '';
    const hint = /\bunittest\b/.test(command)
      ? ' unittest runs only the `test…` methods of a `unittest.TestCase`.'
      : '';
    const cause = `Broken check: ${command} ran no tests${why}, so it says nothing about the code.`;
    return {
      cause,
      steps: [
        `Write the test that it selects. Its file and title must match, and it must not be skipped.${hint}`,
        ask,
      ],
    };
  }
  if (!evidence.subject) return { cause: `Broken check: ${quote(evidence.message, 400)}.`, steps: [ask] };
  const name = quote(evidence.subject);
  const setup = failure.around.spec.codebase.setup_command;
  const hint = setup ? ` (try ${quote(setup)})` : '';
  let provide = `Create ${name} if this bead is meant to. If it is a tool, install it${hint}.`;
  if (/Missing script/.test(evidence.message)) provide = `Add the script ${name} to package.json.`;
  else if (/Permission denied/.test(evidence.message)) provide = `Make ${name} executable.`;
  return {
    cause: `Broken check: ${command} cannot run ${name} (${said(failure)}), so the code was never tried.`,
    steps: [provide, ask],
  };
}
