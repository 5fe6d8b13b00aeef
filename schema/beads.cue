// Describes beads-{name}.cue and feedback-{name}.cue.
// Generated from src/domain/shapes by `npm run schema`.
package intent

version: 1

bead?: [string]: #Bead

feedback?: [string]: #BeadFeedback

claim?: [string]: #Claim

baseline?: [string]: {
	v: int & >=1
	seq: int & >=1
	bead_id: string & !=""
	revision: int & >=1
	actor: string & !=""
	at: string & !=""
	passing: [...string]
	suite: "passed" | "failed" | "none"
	...
}

release?: [string]: #Release

waiver?: [string]: #Waiver

approval?: [string]: {
	v: int & >=1
	seq: int & >=1
	bead_id: string & !=""
	revision: int & >=1
	actor: string & !=""
	at: string & !=""
	report: string & !=""
	reason: string
	...
}

rejection?: [string]: {
	v: int & >=1
	seq: int & >=1
	bead_id: string & !=""
	revision: int & >=1
	actor: string & !=""
	at: string & !=""
	report: string
	reason: string & !=""
	blobs?: {[string]: string}
	reverted?: {
		commit: string
		...
	}
	...
}

route?: [string]: #Route

attempt?: [string]: {
	v: int & >=1
	seq: int & >=1
	bead_id: string & !=""
	revision: int & >=1
	actor: string & !=""
	at: string & !=""
	token: string & !=""
	run: string & !=""
	agent: string & !=""
	result: "success" | "failed" | "released"
	duration_ms?: int & >=0
	note?: string
	usage?: {
		input_tokens?: int & >=0
		output_tokens?: int & >=0
		cost_usd?: number & >=0
		...
	}
	...
}

#Bead: {
	v: int & >=1
	seq: int & >=1
	id: string & !=""
	revision: int & >=1
	title: string & !=""
	kind?: "feature" | "fix" | "refactor" | "test" | "docs" | "chore" | "manual"
	checkpoint?: bool
	what: string
	why: string
	goal: string
	checks: [...#Check]
	done_when: [...string]
	files: [...string]
	edge_cases: [...string]
	input_example: string
	output_example: string
	must_return: [...string]
	must_not: [...string]
	requires: [...string]
	effort: string
	priority: int & >=0
	codebase: {
		language: string & !=""
		framework: string & !=""
		...
	}
	suggested_commands?: [...string]
	source?: {
		format: string & !=""
		id: string & !=""
		state?: "done" | "started" | "skipped"
		labels?: [...string]
	}
	origin: {
		kind: "spec" | "add" | "edit" | "regenerate" | "fix"
		reason?: string
		strategy?: #RegenerationStrategy
		...
	}
	key?: string & !=""
	retired?: bool
	removed?: {
		required_by: [...string]
		...
	}
	part_of?: string & !=""
	lesson?: {
		report: string & !=""
		strategy: #RegenerationStrategy
		root_cause: string
		sections: [...{
			heading: string & !=""
			items: [...string]
			...
		}]
		suspects?: [...{
			file: string & !=""
			line: int & >=1
			function: string
			why: string
			...
		}]
		restated?: [...string]
		...
	}
	loosened?: [...{
		revision: int & >=1
		checks: [...string]
		reason: string & !=""
		...
	}]
	at: string & !=""
	actor: string & !=""
	commit?: string & !=""
	was?: {
		title?: string & !=""
		kind?: "feature" | "fix" | "refactor" | "test" | "docs" | "chore" | "manual"
		checkpoint?: bool
		what?: string
		why?: string
		goal?: string
		checks?: [...#Check]
		done_when?: [...string]
		files?: [...string]
		edge_cases?: [...string]
		input_example?: string
		output_example?: string
		must_return?: [...string]
		must_not?: [...string]
		requires?: [...string]
		effort?: string
		priority?: int & >=0
		codebase?: {
			language: string & !=""
			framework: string & !=""
			...
		}
		suggested_commands?: [...string]
		source?: {
			format: string & !=""
			id: string & !=""
			state?: "done" | "started" | "skipped"
			labels?: [...string]
		}
		...
	}
	spec_value?: #BeadContent
	...
}

#BeadFeedback: {
	v: int & >=1
	seq: int & >=1
	bead_id: string & !=""
	revision: int & >=1
	actor: string & !=""
	result: "success" | "failed" | "blocked" | "skipped"
	reason: string
	executed_at: string & !=""
	duration_ms: int & >=0
	verified: bool
	proof?: {
		level: "proven" | "passed" | "doubted" | "refused"
		findings: [...{
			code: string & !=""
			message: string
			file?: string & !=""
			line?: int & >=1
			...
		}]
		files: [...string]
		tests?: [...string]
		...
	}
	after_success?: string
	revealed?: [...string]
	checks_digest: string & !=""
	checks: [...#CheckResult]
	context: {
		goal: string
		behavior: string
		language: string & !=""
		framework: string & !=""
		commit: string
		...
	}
	error?: {
		type: string & !=""
		message: string
		trace?: string
		...
	}
	evidence?: #Evidence
	attempt?: {
		base?: string & =~"^[0-9a-f]{40,64}$"
		tree?: string & =~"^[0-9a-f]{40,64}$"
		failing?: {[string]: [...string] | string}
		failing_before?: {[string]: [...string] | string}
		...
	}
	change?: {
		base: string & =~"^[0-9a-f]{40,64}$"
		tree: string & =~"^[0-9a-f]{40,64}$"
		blobs: {[string]: string}
		...
	}
	log?: string & =~"^[0-9A-Z]{26}[.]log$"
	warnings?: [...string]
	blocked_by?: {
		type: string & !=""
		details: string
		unblocks_when: string
		...
	}
	...
}

#RegenerationStrategy: "inversion_driven" | "second_order_driven" | "premortem_driven" | "hybrid"

#BeadContent: {
	title: string & !=""
	kind?: "feature" | "fix" | "refactor" | "test" | "docs" | "chore" | "manual"
	checkpoint?: bool
	what: string
	why: string
	goal: string
	checks: [...#Check]
	done_when: [...string]
	files: [...string]
	edge_cases: [...string]
	input_example: string
	output_example: string
	must_return: [...string]
	must_not: [...string]
	requires: [...string]
	effort: string
	priority: int & >=0
	codebase: {
		language: string & !=""
		framework: string & !=""
		...
	}
	suggested_commands?: [...string]
	source?: {
		format: string & !=""
		id: string & !=""
		state?: "done" | "started" | "skipped"
		labels?: [...string]
	}
	...
}

#Check: {
	id: string & !=""
	role: "main" | "edge" | "guard"
	hidden?: bool
	from_agent?: bool
	kind: "command"
	run: string & !=""
	expect?: {
		exit?: int & >=0
		stdout?: string
		stdout_contains?: [...string]
		stderr_contains?: [...string]
	}
	cwd?: string & !=""
	env?: {[string]: string}
	timeout_s?: number & >=0.1 & <=86400
} | {
	id: string & !=""
	role: "main" | "edge" | "guard"
	hidden?: bool
	from_agent?: bool
	kind: "http"
	steps: [...#HttpStep] & [_, ...]
	expect: {
		status?: int & >=0
		json?: _
		body_contains?: [...string]
		headers?: {[string]: string}
	}
	cwd?: string & !=""
	env?: {[string]: string}
	timeout_s?: number & >=0.1 & <=86400
} | {
	id: string & !=""
	role: "main" | "edge" | "guard"
	hidden?: bool
	from_agent?: bool
	kind: "call"
	call: string & !=""
	imports?: [...string]
	expect: {
		value?: string
		raises?: string & !=""
	}
	cwd?: string & !=""
	env?: {[string]: string}
	timeout_s?: number & >=0.1 & <=86400
} | {
	id: string & !=""
	role: "main" | "edge" | "guard"
	hidden?: bool
	from_agent?: bool
	kind: "file"
	path: string & !=""
	expect?: {
		exists?: bool
		changed?: bool
		contains?: [...string]
		matching?: [...string] & [_, ...]
	}
	cwd?: string & !=""
	env?: {[string]: string}
	timeout_s?: number & >=0.1 & <=86400
} | {
	id: string & !=""
	role: "main" | "edge" | "guard"
	hidden?: bool
	from_agent?: bool
	kind: "browser"
	steps: [...#BrowserStep] & [_, ...]
	expect: {
		status?: int & >=0
		see?: [...#Target]
		not_see?: [...#Target]
	}
	wait_s?: number & >=0.1 & <=86400
	cwd?: string & !=""
	env?: {[string]: string}
	timeout_s?: number & >=0.1 & <=86400
} | {
	id: string & !=""
	role: "main" | "edge" | "guard"
	hidden?: bool
	from_agent?: bool
	kind: "tests"
	of?: [...string] & [_, ...]
	expect?: {
		
	}
	cwd?: string & !=""
	env?: {[string]: string}
	timeout_s?: number & >=0.1 & <=86400
}

#HttpStep: {
	method: string & !=""
	path: string & !=""
	headers?: {[string]: string}
	body?: _
	expect?: {
		status?: int & >=0
		json?: _
		body_contains?: [...string]
		headers?: {[string]: string}
	}
	capture?: {[string]: string}
}

#BrowserStep: {
	action: "open"
	path: string & !=""
} | {
	action: "click"
	target: #Target
} | {
	action: "fill"
	target: #Target
	value: string
} | {
	action: "press"
	key: string & !=""
} | {
	action: "see"
	target: #Target
} | {
	action: "not_see"
	target: #Target
}

#Target: {
	by?: "label" | "text"
	name: string & !=""
} | {
	by: "alert" | "alertdialog" | "article" | "banner" | "button" | "cell" | "checkbox" | "columnheader" | "combobox" | "complementary" | "contentinfo" | "dialog" | "figure" | "form" | "grid" | "gridcell" | "group" | "heading" | "img" | "link" | "list" | "listbox" | "listitem" | "log" | "main" | "menu" | "menubar" | "menuitem" | "menuitemcheckbox" | "menuitemradio" | "meter" | "navigation" | "option" | "paragraph" | "progressbar" | "radio" | "radiogroup" | "region" | "row" | "rowheader" | "search" | "searchbox" | "slider" | "spinbutton" | "status" | "switch" | "tab" | "table" | "tablist" | "tabpanel" | "textbox" | "timer" | "toolbar" | "tooltip" | "tree" | "treeitem"
	name?: string & !=""
}

#CheckResult: {
	id: string & !=""
	role: "main" | "edge" | "guard"
	command: string
	passed: bool
	duration_ms: int & >=0
	expected?: string
	actual?: string
	exit_code?: int
	signal?: string
	timed_out?: bool
	location?: string
	output?: string
	screenshot?: string
	...
}

#Evidence: {
	kind: "wrong_value" | "missing_module" | "compile_error" | "connection_refused" | "timeout" | "crash" | "broken_check" | "regression" | "conflict" | "tampered" | "unproven" | "unknown"
	signature: string & !=""
	message: string
	tool?: string & !=""
	exception?: string & !=""
	location?: string & !=""
	subject?: string & !=""
	tests: [...{
		id?: string & !=""
		name: string
		file?: string
		location?: string
		message?: string
		expected?: string
		actual?: string
		details?: string
		diff?: string
		calls?: string
		printed?: string
		source?: string
		frames?: [...{
			file: string & !=""
			line: int & >=1
			function?: string
			code?: string
			...
		}]
		...
	}]
	more_tests?: int & >=1
	files: [...string]
	...
}

#Claim: {
	v: int & >=1
	seq: int & >=1
	bead_id: string & !=""
	revision: int & >=1
	actor: string & !=""
	at: string & !=""
	expires_at: string & !=""
	...
}

#Release: {
	v: int & >=1
	seq: int & >=1
	bead_id: string & !=""
	revision: int & >=1
	actor: string & !=""
	at: string & !=""
	reason: string
	...
}

#Waiver: {
	v: int & >=1
	seq: int & >=1
	bead_id: string & !=""
	revision: int & >=1
	actor: string & !=""
	at: string & !=""
	reason: string & !=""
	...
}

#Route: {
	v: int & >=1
	seq: int & >=1
	bead_id: string & !=""
	revision: int & >=1
	actor: string & !=""
	at: string & !=""
	decision: {
		next_agent_id: null | string & !=""
		reason: string
		is_terminal: bool
		metadata: {[string]: _}
		...
	}
	note?: string
	...
}
