// Describes session-{name}.cue.
// Generated from src/domain/shapes by `npm run schema`.
package intent

version: 1

spec?: [string]: #LightSpec

#LightSpec: {
	goal: string & !=""
	profile?: "cli" | "api" | "library" | "ui" | "data" | "event" | "workflow"
	behaviors: [...#Behavior]
	must_not?: [...string]
	edge_cases?: [...string]
	notes?: [...{
		topic: string & !=""
		text: string & !=""
	}]
	references?: [...{
		topic: string & !=""
		text: string & !=""
		path?: string & !=""
	}]
	documents?: [...string]
	imported?: {
		must_not: [...string]
		topics: [...string]
	}
	test_command?: string & !=""
	setup?: string & !=""
	runner?: string & !=""
	imports?: [...string]
	service?: #Service
	base_url?: string & !=""
	codebase?: #Codebase
}

#Behavior: {
	key?: string & !=""
	name: string & !=""
	kind?: "feature" | "fix" | "refactor" | "test" | "docs" | "chore" | "manual"
	description?: string
	why?: string
	parent?: string & !=""
	checkpoint?: bool
	input?: string
	output?: string
	hidden?: bool
	check?: string & !=""
	checks?: [...#CheckDraft]
	suggested_commands?: [...string]
	done_when?: [...string]
	files?: [...string]
	edge_cases?: [...string]
	must_return?: [...string]
	must_not?: [...string]
	requires?: [...string]
	effort?: string & !=""
	priority?: int & >=0
	source?: {
		format: string & !=""
		id: string & !=""
		state?: "done" | "started" | "skipped"
		labels?: [...string]
	}
}

#CheckDraft: {
	id?: string & !=""
	role?: "main" | "edge" | "guard"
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
	id?: string & !=""
	role?: "main" | "edge" | "guard"
	hidden?: bool
	from_agent?: bool
	kind: "http"
	steps: [...{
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
	}] & [_, ...]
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
	id?: string & !=""
	role?: "main" | "edge" | "guard"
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
	id?: string & !=""
	role?: "main" | "edge" | "guard"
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
	id?: string & !=""
	role?: "main" | "edge" | "guard"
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
	id?: string & !=""
	role?: "main" | "edge" | "guard"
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

#Service: {
	setup?: string & !=""
	start: string & !=""
	ready?: string & !=""
	teardown?: string & !=""
	timeout_s?: number & >=0.1 & <=86400
}

#Codebase: {
	language?: string & !=""
	framework?: string & !=""
	package_manager?: string & !=""
	test_runner?: string & !=""
	runner_command?: string & !=""
	e2e_runner?: string & !=""
	test_command?: string & !=""
	lint_command?: string & !=""
	build_command?: string & !=""
	setup_command?: string & !=""
	test_dirs?: [...string]
	test_pattern?: string & !=""
	tests_mirror?: string & !=""
	workspaces?: [...string]
	packages?: [...{
		path: string & !=""
		manifest?: string & !=""
		name?: string & !=""
		sources?: int & >=0
		tested_from?: string & !=""
		language?: string & !=""
		framework?: string & !=""
		package_manager?: string & !=""
		test_runner?: string & !=""
		runner_command?: string & !=""
		e2e_runner?: string & !=""
		test_command?: string & !=""
		lint_command?: string & !=""
		build_command?: string & !=""
		setup_command?: string & !=""
		test_dirs?: [...string]
		test_pattern?: string & !=""
		tests_mirror?: string & !=""
		workspaces?: [...string]
	}]
}
