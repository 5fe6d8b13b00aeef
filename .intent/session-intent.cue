package intent

version: 1

spec: intent: {
	goal:    "Hand checked tasks to coding agents, verify their work, and turn each failure into a better task"
	profile: "cli"
	codebase: {language: "typescript", framework: "yargs", package_manager: "npm", test_runner: "vitest"}
	must_not: ["Need an API key, or a server without `--queue`", "Break a released command, or a file that users have stored"]
	behaviors: [
		{
			key:  "scan"
			name: "Scan a project for its language, tools and test layout"
			files: ["src/adapters/scan/index.ts"]
			edge_cases: ["A folder with no manifest gives `unknown`"]
			checks: [{kind: "command", run: "npm test -- test/scan", timeout_s: 1200}]
		},
		{
			key:  "interview"
			name: "Write a spec from an interview"
			files: ["src/app/interview/index.ts"]
			edge_cases: ["A misspelt key such as `behavors` is named"]
			requires: ["scan"]
			checks: [{kind: "command", run: "npm test -- test/spec", timeout_s: 1200}]
		},
		{
			key:  "store"
			name: "Keep every report that exited 0"
			files: ["src/adapters/store/replace.ts"]
			edge_cases: ["A full disk gives exit 74 and leaves the log as it was"]
			checks: [{kind: "command", run: "npm test -- test/store", timeout_s: 1200}]
		},
		{
			key:  "beads"
			name: "Follow a bead from its claim to a verified report"
			files: ["src/app/beads/report.ts"]
			edge_cases: ["A false `--status success` is stored as failed"]
			requires: ["interview", "store"]
			checks: [{kind: "command", run: "npm test -- test/loop", timeout_s: 1200}]
		},
		{
			key:  "checks"
			name: "Run command, call, file and HTTP checks"
			files: ["src/adapters/checks/index.ts"]
			edge_cases: ["`node --test` on an empty file is no pass"]
			checks: [{kind: "command", run: "npm test -- test/checks", timeout_s: 1200}]
		},
		{
			key:  "gate"
			name: "Refuse a bead that scores under 80"
			files: ["src/domain/quality/index.ts"]
			edge_cases: ["`echo ok` scores 0 for testability"]
			requires: ["beads"]
			checks: [{kind: "command", run: "npm test -- test/quality", timeout_s: 1200}]
		},
		{
			key:  "logs"
			name: "Read a test log as evidence"
			files: ["src/domain/failure/log.ts"]
			edge_cases: ["A `ghp_` token is masked before it is stored"]
			checks: [{kind: "command", run: "npm test -- test/logs", timeout_s: 1200}]
		},
		{
			key:  "regenerate"
			name: "Turn a failure into a better bead"
			files: ["src/domain/regenerate/index.ts"]
			edge_cases: ["The 3rd identical failure raises a `stuck` decision"]
			requires: ["beads", "checks", "logs"]
			checks: [{kind: "command", run: "npm test -- test/regenerate", timeout_s: 1200}]
		},
		{
			key:  "import"
			name: "Exchange plans with other tools"
			files: ["src/app/import/index.ts"]
			edge_cases: ["A CSV cell that starts with `=` stays text"]
			requires: ["beads"]
			checks: [{kind: "command", run: "npm test -- test/import", timeout_s: 1200}]
		},
		{
			key:  "cli"
			name: "Explain each command and each mistake"
			files: ["src/cli/explain.ts"]
			edge_cases: ["`intent stauts` offers `status`"]
			checks: [{kind: "command", run: "npm test -- test/cli", timeout_s: 1200}]
		},
		{
			key:  "decisions"
			name: "Put a typed question to a person"
			files: ["src/app/decisions/index.ts"]
			edge_cases: ["Of 2 answers at once, exactly 1 wins"]
			requires: ["store"]
			checks: [{kind: "command", run: "npm test -- test/decisions", timeout_s: 1200}]
		},
		{
			key:  "runner"
			name: "Drive agents round the loop"
			files: ["src/app/run/loop.ts"]
			edge_cases: ["After `kill -9` the same command resumes"]
			requires: ["regenerate", "decisions"]
			checks: [{kind: "command", run: "npm test -- test/run", timeout_s: 1200}]
		},
		{
			key:  "mcp"
			name: "Offer the loop to agents over MCP"
			files: ["src/mcp/server.ts"]
			edge_cases: ["The tool list stays under 14 KB"]
			requires: ["beads"]
			checks: [{kind: "command", run: "npm test -- test/agents", timeout_s: 1200}]
		},
		{
			key:  "chat"
			name: "Bring decisions to Slack and Discord"
			files: ["src/app/chat/decisions.ts"]
			edge_cases: ["`@everyone` in a log pings nobody"]
			requires: ["decisions"]
			checks: [{kind: "command", run: "npm test -- test/chat", timeout_s: 1200}]
		},
		{
			key:  "cue"
			name: "Write only files that cue vet accepts"
			files: ["schema/beads.cue"]
			edge_cases: ["A report with `\"result\":\"fine\"` is refused"]
			requires: ["store"]
			checks: [{kind: "command", run: "npm run test:system -- test/system/cue.test.js", timeout_s: 1200}]
		},
		{
			key:  "board"
			name: "Show the work on a board"
			files: ["src/board/server.ts"]
			edge_cases: ["`<script>` in a title shows as text"]
			requires: ["beads", "decisions"]
			checks: [{kind: "command", run: "npm run test:system -- test/system/board.test.js", timeout_s: 1200}]
		},
		{
			key:  "queue"
			name: "Spread a run over many machines"
			files: ["src/app/queue/coordinator.ts"]
			edge_cases: ["A patch that touches `.intent/` is refused"]
			requires: ["runner"]
			checks: [{kind: "command", run: "npm run test:system -- test/system/queue.test.js", timeout_s: 1200}]
		},
		{
			key:  "install"
			name: "Run the loop from an installed package"
			files: ["scripts/build.js"]
			edge_cases: ["The install stays under 35 MB"]
			requires: ["regenerate"]
			checks: [{kind: "command", run: "npm run test:install -- test/install/install.test.js", timeout_s: 1200}]
		},
		{
			key:  "proof"
			name: "Tell real work from false"
			checkpoint: true
			edge_cases: ["A new test that asserts nothing is refused as `unproven`"]
			requires: ["beads", "checks"]
			checks: [{kind: "command", run: "npm test -- test/proof", timeout_s: 1200}]
		},
		{
			key:  "review"
			name: "Show a person what needs them, and check finished work in CI"
			checkpoint: true
			edge_cases: ["`verify --dry-run` writes nothing"]
			requires: ["proof", "runner"]
			checks: [
				{kind: "command", run: "npm test -- test/review", timeout_s: 1200},
				{kind: "command", run: "npm run test:system -- test/system/review/ci-check.test.js", timeout_s: 1200},
			]
		},
		{
			key:  "guide"
			name: "Lead a newcomer from a prose plan to a merge"
			checkpoint: true
			edge_cases: ["A `console` block that shows the wrong output fails"]
			requires: ["import", "review"]
			checks: [
				{kind: "command", run: "npm test -- test/docs", timeout_s: 1200},
				{kind: "command", run: "npm run test:system -- test/system/docs", timeout_s: 1200},
			]
		},
		{
			key:  "faults"
			name: "Lose nothing to a full disk, a killed run or a stuck bead"
			checkpoint: true
			edge_cases: ["A log with damaged bytes gives a clear error, and `doctor --fix` repairs it"]
			requires: ["store", "regenerate", "runner"]
			checks: [{kind: "command", run: "npm run test:system -- test/system/store/faults test/system/regenerate/stuck test/system/run/loop", timeout_s: 1200}]
		},
	]
}
