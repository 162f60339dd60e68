"""Hook events as a host sends them, with odd members, and shell commands that make little sense.

The hooks only parse a command. Nothing here is run.
"""

from tests.toughness.damage import ODD_TEXT, retyped

_PROGRAMS = (
    "cat echo tee cp mv rm ln sed perl dd touch mkdir truncate install rsync git python3 xargs "
    "find env sudo timeout sh bash eval cd pushd popd vellum uv Set-Content Remove-Item pwsh"
)
_OPERATORS = "> >> 2>&1 &> >& < <<< | || && ; & ( ) { } $( ` ' \" \\ -- - -i -c -m -r -t -exec {} +"
_WORDS = (
    *_OPERATORS.split(),
    *("\n", "<<EOF\n", "\nEOF\n", "for f in", "; do", "; done", "if", "; then", "; fi", "x=", "$x"),
    *("${x}", '"$f"', "*", "*/*", "[", "{a,b}", "{1..3}", "~", "~nobody", ".", "of=", "s/a/b/"),
    *("-Path", "-Value", "@'\n", "\n'@", "checkout", "chapter accept 2", "--json", "-C", "''"),
)
_ROLES = ("blind-reader", "beta-reader", "writer", "rigor-critic", "coverage-critic", "Explore")


def _command(paths, chance):
    def word():
        return chance.choice(chance.choice((_WORDS, _WORDS, paths, paths, _PROGRAMS.split())))

    words = [chance.choice(_PROGRAMS.split()), *(word() for _ in range(chance.randint(0, 7)))]
    words[chance.randrange(len(words))] += chance.choice(ODD_TEXT) * (chance.random() < 0.3)
    return " ".join(words)


def _around(tool, given, **more):
    call = {"tool_name": tool, "tool_input": given, "tool_use_id": "call", **more}
    return [{"hook_event_name": name, **call} for name in ("PreToolUse", "PostToolUse")]


def odd_events(project, paths, chance):
    path, role = chance.choice(paths), chance.choice(_ROLES)
    agent = {"agent_id": "a1", "agent_type": role}
    reply = "---\nverdict: LOST\n---\nNotes."
    edit = {"old_string": chance.choice("ae-"), "new_string": chance.choice(ODD_TEXT)}
    done = {"status": "completed", "agentId": "a1", "content": [{"type": "text", "text": reply}]}
    usual = [
        *_around("Write", {"file_path": path, "content": "---\nstatus: final\n---\nWords."}),
        *_around("Edit", {"file_path": path, **edit, "replace_all": True}),
        *_around("MultiEdit", {"file_path": path, "edits": [edit]}, **agent),
        *_around("Bash", {"command": f"rm {path}"}),
        *_around("Grep", {"path": path, "pattern": "a"}, **agent),
        *_around("Agent", {"subagent_type": role, "prompt": "Read it."}, tool_response=done),
        *_around("SubagentHandback", {"message": reply}, **agent),
        *_around("AskUserQuestion", {"questions": [{"question": "Which?"}]}),
        {
            "hook_event_name": "SubagentStop",
            "last_assistant_message": reply,
            "agent_transcript_path": path,
            **agent,
        },
        {"hook_event_name": "SessionStart", "source": "resume"},
        {"hook_event_name": "UserPromptSubmit", "prompt": "glm-hammer override-unverified 1 0"},
        {"hook_event_name": "PreCompact", "trigger": "auto"},
        {"hook_event_name": "Stop", "stop_hook_active": False},
    ]
    common = {"session_id": "s1", "cwd": str(project.root)}
    for event in chance.sample(usual, 6):
        yield retyped(common | event, chance)[0]
    for _ in range(20):
        tool = chance.choice(("Bash", "Bash", "PowerShell"))
        yield common | _around(tool, {"command": _command(paths, chance)})[0]
