name: intent verify
description: Runs the checks of every finished bead, the suite and the guards, and writes the review to the job's summary.

inputs:
  require-complete:
    description: Whether an open or doubted bead fails the job too.
    default: 'true'
  since:
    description: Leaves the work that this ref holds out of the review. In a pull request it is the base branch.
    default: ${{ github.base_ref && format('origin/{0}', github.base_ref) || '' }}
  junit:
    description: A file to write the results to, as JUnit XML.
    default: ''
  working-directory:
    description: The folder that holds .intent/.
    default: .

runs:
  using: composite
  steps:
    - shell: bash
      working-directory: ${{ inputs.working-directory }}
      run: bash "$GITHUB_ACTION_PATH/action/verify.sh"
      env:
        INPUT_REQUIRE_COMPLETE: ${{ inputs.require-complete }}
        INPUT_SINCE: ${{ inputs.since }}
        INPUT_JUNIT: ${{ inputs.junit }}
