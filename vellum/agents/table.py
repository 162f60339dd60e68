"""What the hooks attend to. Every tool call loads this module, so it imports nothing."""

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
        SHELL_TOOLS: "shell_commands.before",
        READ_TOOLS: "subagents.before_reading",
        AGENT_TOOLS: "subagents.before_launch",
        HANDBACK: "subagents.handed_back",
    },
    "PostToolUse": {
        WRITE_TOOLS: "writes.after",
        SHELL_TOOLS: "shell_commands.after",
        AGENT_TOOLS: "subagents.after_launch",
        HANDBACK: "subagents.handed_back",
        QUESTION_TOOLS: "turns.asked",
    },
    "PostToolUseFailure": {
        SHELL_TOOLS: "shell_commands.after",
        AGENT_TOOLS: "subagents.after_launch",
    },
    "SubagentStop": {NO_TOOL: "subagents.stopped"},
    "SessionStart": {NO_TOOL: "turns.session_started"},
    "UserPromptSubmit": {NO_TOOL: "turns.prompted"},
    "PreCompact": {NO_TOOL: "turns.compacting"},
    "Stop": {NO_TOOL: "turns.stopping"},
}
# These write nothing in the project. Every other handler first finishes an interrupted change.
# Finishing one just before a tool runs could put another chapter where the tool is aimed.
ONLY_CHECK = (
    "writes.before",
    "shell_commands.before",
    "subagents.before_reading",
    "turns.session_started",
)
