#!/usr/bin/env bash
# The GitHub Action's one step. It exits as `intent verify` does, and writes the summary either way.
set -euo pipefail

# A step's summary may hold 1 MiB, and the review takes up to 65 KB of that.
readonly MOST_LOG_BYTES=200000

options=(--all --dry-run)
case "${INPUT_REQUIRE_COMPLETE:-true}" in
  true | True | TRUE) options+=(--require-complete) ;;
  false | False | FALSE) ;;
  *)
    echo '::error::require-complete must be true or false.'
    exit 2
    ;;
esac
if [[ -n ${INPUT_JUNIT:-} ]]; then options+=("--junit=$INPUT_JUNIT"); fi

# The project's own copy is the version that wrote its logs. Without one, the action builds itself.
if [[ -x node_modules/.bin/intent ]]; then
  intent=(node_modules/.bin/intent)
else
  intent=(node "$GITHUB_ACTION_PATH/dist/cli.cjs")
  if [[ ! -f ${intent[1]} ]]; then (cd "$GITHUB_ACTION_PATH" && npm ci --include=dev --no-audit --no-fund); fi
fi

log=$(mktemp)
trap 'rm -f "$log"' EXIT
status=0
NO_COLOR=1 "${intent[@]}" verify "${options[@]}" 2>&1 | tee "$log" || status=$?

review=(review --format markdown)
if [[ -n ${INPUT_SINCE:-} ]]; then
  if git rev-parse --verify --quiet --end-of-options "$INPUT_SINCE^{commit}" >/dev/null; then
    review+=("--since=$INPUT_SINCE")
  else
    echo '::notice::The base is not in this clone, so the review covers all the work. Check out with fetch-depth: 0.'
  fi
fi

{
  if ((status == 0)); then
    printf '# intent verify passed\n\n'
  else
    printf '# intent verify failed\n\n'
    # Indented lines are code, whatever they hold.
    sed '/^Verifying /d; /^Running /d' "$log" | tail -c "$MOST_LOG_BYTES" | sed 's/^/    /'
    printf '\n'
  fi
  "${intent[@]}" "${review[@]}" || echo 'There is no review. The log of this step says why.'
} >>"$GITHUB_STEP_SUMMARY"

exit "$status"
