// Multinomial logistic regression on sparse terms, by stochastic gradient descent. An example is
// `{ label, terms }`, where `terms` holds pairs of a term and its value. The fitted weights are kept by label, and
// then by term.

const ROUNDS = 30;
const FIRST_STEP = 0.3;
/** Shrinks every weight by a share of itself, so that a rare term cannot decide alone. */
const L2_PENALTY = 0.2;
/** Moves every weight towards zero by the same amount, so that most end there and need not be kept. */
const L1_PENALTY = 0.25;
/** A smaller weight hardly changes an answer. */
const LEAST_WEIGHT = 0.2;

function addScaled(sums, values, factor) {
  for (let at = 0; at < sums.length; at++) sums[at] += factor * values[at];
}

/** Moves the weights of an example's terms towards its answer. */
function learn({ answer, terms }, labelCount, step) {
  const scores = new Float64Array(labelCount);
  for (const { weights, value } of terms) addScaled(scores, weights, value);
  const powers = scores.map(Math.exp);
  const total = powers.reduce((sum, power) => sum + power);
  const errors = powers.map((power, at) => Number(at === answer) - power / total);
  for (const { weights, value } of terms) addScaled(weights, errors, step * value);
}

function penalise(weights, step) {
  weights.forEach((weight, at) => {
    const size = Math.abs(weight) * (1 - step * L2_PENALTY) - step * L1_PENALTY;
    weights[at] = Math.sign(weight) * Math.max(0, size);
  });
}

/** The weights for one label that are worth keeping, the strongest first. */
function keptWeights(weightsByTerm, at) {
  const rounded = [...weightsByTerm].map(([term, weights]) => [term, Number(weights[at].toFixed(1))]);
  const kept = rounded.filter(([, weight]) => Math.abs(weight) >= LEAST_WEIGHT);
  return Object.fromEntries(kept.sort(([, a], [, b]) => b - a));
}

/** The examples must be in a mixed order, since the last ones that are learnt count most. */
export function fit(examples) {
  const labels = [...new Set(examples.map(({ label }) => label))].sort();
  const allTerms = new Set(examples.flatMap(({ terms }) => terms.map(([term]) => term)));
  const weightsByTerm = new Map([...allTerms].sort().map((term) => [term, new Float64Array(labels.length)]));
  const rows = examples.map(({ label, terms }) => ({
    answer: labels.indexOf(label),
    terms: terms.map(([term, value]) => ({ weights: weightsByTerm.get(term), value })),
  }));
  for (let round = 0; round < ROUNDS; round++) {
    const step = FIRST_STEP * (1 - round / ROUNDS);
    for (const row of rows) learn(row, labels.length, step);
    for (const weights of weightsByTerm.values()) penalise(weights, step);
  }
  return Object.fromEntries(labels.map((label, at) => [label, keptWeights(weightsByTerm, at)]));
}
