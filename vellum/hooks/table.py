"""What the hooks attend to. Every tool call loads this module, so it imports nothing."""

# Each desk, as `vellum.desks` names it, and the module that has its `DESK`.
DESKS = {
    "book": "vellum.hooks.book",
    "tokens": "vellum.hooks.tokens",
    "plan": "vellum.hooks.plan",
    "team": "vellum.hooks.team",
    "board": "vellum.hooks.board",
}

WRITE_TOOLS = ("Write", "Edit", "MultiEdit", "NotebookEdit")
SHELL_TOOLS = ("Bash", "PowerShell")
READ_TOOLS = ("Read", "Grep", "Glob")
AGENT_TOOLS = ("Agent", "Task")
HANDBACK = ("SubagentHandback",)
QUESTION_TOOLS = ("AskUserQuestion",)
NO_TOOL = ("",)

# For each event and its tools, the module and function that answer it.
HANDLERS: dict[str, dict[tuple[str, ...], str]] = {
    "PreToolUse": {
        WRITE_TOOLS: "writes.before",
        SHELL_TOOLS: "commands.before",
        READ_TOOLS: "agents.before_reading",
        AGENT_TOOLS: "agents.before_launch",
        HANDBACK: "agents.handed_back",
    },
    "PostToolUse": {
        WRITE_TOOLS: "writes.after",
        SHELL_TOOLS: "commands.after",
        AGENT_TOOLS: "agents.after_launch",
        HANDBACK: "agents.handed_back",
        QUESTION_TOOLS: "turns.asked",
    },
    "PostToolUseFailure": {SHELL_TOOLS: "commands.after", AGENT_TOOLS: "agents.after_launch"},
    "SubagentStop": {NO_TOOL: "agents.stopped"},
    "SessionStart": {NO_TOOL: "turns.session_started"},
    "UserPromptSubmit": {NO_TOOL: "turns.prompted"},
    "PreCompact": {NO_TOOL: "turns.compacting"},
    "Stop": {NO_TOOL: "turns.stopping"},
}
# These write nothing in the project. Every other handler first finishes an interrupted change.
# Finishing one just before a tool runs could put another chapter where the tool is aimed.
ONLY_CHECK = ("writes.before", "commands.before", "agents.before_reading", "turns.session_started")
