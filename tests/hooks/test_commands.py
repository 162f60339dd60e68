import pytest

from tests.hooks.host import Host, chapter_text, draft, outline_text
from tests.support import JOURNAL, chapter, outline, small_book

DIR, OLD, NEW = "manuscript/chapters", chapter(2), chapter(6)


def patch(header, *lines):
    return "\n".join(("*** Begin Patch", f"*** {header}", *lines, "*** End Patch\n"))


# Neither chapter 2, which is written, nor chapter 6, which is not, has an outline.
REFUSED = [
    f"echo 'It was night.' > {NEW}",
    f"printf more >>{OLD}",
    f"make story &> {NEW}",
    f"echo a >| {NEW}",
    f"> {OLD}",
    f"cat > {NEW} <<'EOF'\nIt was night.\nEOF",
    f"cat <<EOF >> {OLD}\nAt $(date).\nEOF",
    f"cat <<EOF | tee {NEW}\nIt was night.\nEOF",
    f"echo more | tee -a {OLD} > /dev/null",
    f"{{ echo a; echo b; }} > {NEW}",
    f"cp draft.md {NEW}",
    f"cp work/drafts/chapter-06.md {DIR}/",
    f"cp -t {DIR} work/drafts/*.md",
    f"cp -r work/drafts/. {DIR}",
    f"rsync -a work/drafts/ {DIR}",
    f"install -m 644 draft.md {NEW}",
    f"ln -s ../../draft.md {NEW}",
    f"mv draft.md {NEW}",
    f"mv {OLD} old.md",
    f"sed s/grey/red/ {OLD} > t && mv t {OLD}",
    f"sed -i 's/grey/red/' {OLD}",
    f"sed -i '' -e 's/grey/red/' {OLD}",
    f"sed -Ei.bak 's/grey/red/' {DIR}/*.md",
    f"sed --in-place s/a/b/ {DIR}/chapter-0{{1,2}}.md",
    f"perl -pi -e 's/grey/red/' {OLD}",
    f"awk -i inplace '{{print}}' {OLD}",
    f"rm {OLD}",
    "rm -rf manuscript",
    "rm -rf .",
    f"truncate -s 0 {OLD}",
    f"dd if=draft.md of={NEW}",
    f"sort -o {OLD} draft.md",
    f"pandoc draft.docx --output={NEW}",
    f"patch {OLD} < fix.diff",
    f"git checkout HEAD~1 -- {OLD}",
    "git -C manuscript rm chapters/chapter-02.md",
    f"cd {DIR} && echo a > chapter-06.md",
    "cd manuscript; cd chapters; cat ../../draft.md > chapter-06.md",
    f"(cd kb && ls); echo a > {NEW}",
    f"pushd kb; popd; echo a > {NEW}",
    f"sh -c 'echo a > {NEW}'",
    f'bash -lc "cd {DIR} && rm chapter-02.md"',
    f"bash <<'EOF'\nrm {OLD}\nEOF",
    f"eval 'rm {OLD}'",
    f'F={NEW}; echo a > "$F"',
    f'D={DIR}; N=06; echo a > "$D"/chapter-$N.md',
    f'echo a > "$PWD/{NEW}"',
    f'for f in {DIR}/*.md; do sed -i s/a/b/ "$f"; done',
    f"sed -i s/a/b/ {DIR}/chapter-$(date +%d).md",
    f"find {DIR} -name '*.md' -exec sed -i s/a/b/ {{}} +",
    "find . -name chapter-02.md -delete",
    f"if true; then env A=1 timeout 5 /bin/cp draft.md {NEW}; fi",
    f"x=$(echo a > {NEW})",
    f"echo a > '{DIR}'/chap\\ter-06.md",
    "echo '{}' > state/_tracking-state.json",
    f"echo a >> {JOURNAL}",
    "rm -r .vellum",
    "cp draft.md export/manuscript.md",
    f"sed -i 's/status: draft/status: accepted/' {chapter(7)}",
    f"apply_patch <<'EOF'\n{patch(f'Add File: {NEW}', '+It was night.')}EOF",
    f"cd {DIR} && applypatch '{patch('Add File: chapter-06.md', '+It was night.')}'",
    f"cat <<'EOF' | apply_patch\n{patch(f'Add File: {NEW}', '+It was night.')}EOF",
    f"apply_patch <<EOF\n{patch(f'Add File: {NEW}', '+At $(date).')}EOF",
    f"bash -lc \"apply_patch <<'EOF'\n{patch(f'Delete File: {OLD}')}EOF\"",
]
ASKED = [
    "vellum outline approve 6",
    "vellum -C . --json chapter accept 7",
    "cd kb && python3 -m vellum chapter finalize --all",
    "uv run vellum dismiss a:b --reason 'It is meant.'",
    ".venv/bin/vellum debt clear all",
    "sh -c 'vellum read carry beta --reason typos'",
    "vellum read run blind 4 --command 'echo ENGAGED'",
    "vellum read record beta --reader Sam a.txt",
    "vellum config set editor vi",
    "vellum hooks uninstall",
    "echo '{}' | vellum hook",
    "echo 6 | xargs vellum outline approve",
    "vellum $VERB 6",
    "VELLUM_CONFIG=mine.toml vellum read run beta",
    "export VELLUM_CONFIG=mine.toml",
    "env VELLUM_CONFIG=mine.toml ./go",
    f"sed -i 's/false/true/' {outline(8)}",
    f"cat > {outline(9)} <<'EOF'\n{outline_text(9, True)}EOF",
    f"rm {outline(4)}",
    f"rm {chapter(3)}",
    "echo '{}' > kb/project-config.json",
    "rm -r .claude",
    f"sed -i 's/Bram/Ada/' {outline(10)}",
    f"sed -i '/pivotal/d' {chapter(7)}",
    f"apply_patch <<'EOF'\n"
    f"{patch(f'Update File: {outline(8)}', '@@', '-approved: false', '+approved: true')}EOF",
]
PASSED = [
    f"cat {OLD}",
    f"grep -rn 'grey' {DIR}",
    f"grep -c '>' {OLD}",
    f"rg -i boats {DIR} 2>/dev/null",
    f"wc -w {DIR}/*.md",
    f"wc -w < {OLD} > count.txt",
    f"head -20 {OLD} | tail -5",
    f"ls -la {DIR} state 2>&1",
    f"diff {OLD} draft.md",
    f"git diff -- {OLD}",
    f"git log -p {OLD} > log.txt",
    f"git add {OLD} && git commit -m 'rm {OLD}'",
    f"git restore --staged {OLD}",
    f"git rm --cached {OLD}",
    "git checkout -b manuscript",
    f"git show HEAD:{OLD} > work/drafts/old.md",
    f"cp {OLD} work/drafts/",
    "cp -r manuscript ../backup",
    f"cp {OLD} {OLD}.tmp",
    f"rsync -a {DIR}/ ../backup",
    "tar czf ../book.tgz manuscript state",
    f"sed -n '1,5p' {OLD}",
    f"sed 's/-i/x/' {OLD} > out.md",
    f"sed -i 's|{OLD}|x|' draft.md",
    f"perl -Mstrict -ne 'print if /i/' {OLD}",
    f"awk '{{print $1}}' {OLD} | sort | uniq -c",
    f"sort {OLD} -o sorted.txt",
    f"pandoc {OLD} -o out.docx",
    f"dd if={OLD} of=copy.md",
    f"cat {OLD} | tee copy.md",
    f"find {DIR} -name '*.md' -exec wc -w {{}} +",
    "find . -name '*.bak' -delete",
    f'for f in {DIR}/*.md; do wc -w "$f"; done',
    f"echo 'cat > {NEW}'",
    f"echo a # > {NEW}",
    f"cat > notes.md <<'EOF'\nrm {OLD}\nvellum outline approve 6\nEOF",
    f"cd {DIR} && cat chapter-02.md >&2",
    "vellum help outline approve",
    f"cd {DIR} && cd ../.. && echo a > chapter-06.md",
    f"(cd {DIR}); echo a > chapter-06.md",
    'cd "$(mktemp -d)" && echo a > state/x',
    f"mkdir -p {DIR}",
    f"touch {OLD}",
    "cat state/state-card.md",
    "rm -rf work/drafts",
    f"echo more >> {chapter(3)}",
    f"cat > {NEW} <<'EOF'\n{chapter_text(6, 'outlined', '')}EOF",
    f"cat > {outline(9)} <<'EOF'\n{outline_text(9, False)}EOF",
    f"apply_patch <<'EOF'\n"
    f"{patch(f'Update File: {OLD}', '@@', '-title: Tide 2', '+title: Ebb')}EOF",
    f"cat > fix.txt <<'EOF'\n{patch(f'Delete File: {OLD}')}EOF",
    "vellum status --json",
    "vellum read dispatch blind 7",
    "vellum read run beta --reader local",
    "vellum dismiss --list",
    "vellum outline approve --help",
    "command -v vellum",
    "grep VELLUM_CONFIG= draft.md",
    "echo 'unclosed",
    " && ".join(["true"] * 3000),
    "",
    f"sed -i 's/Bram/Ada/' {outline(8)}",
    f"sed -i 's/grey/red/' {chapter(7)}",
    f"sed -i 's/a pivotal day/a day/' {chapter(3)}",
]
POWERSHELL = {
    "Set-Content -Path manuscript\\chapters\\chapter-06.md -Value 'It was night.'": "refuse",
    "'more' | Out-File -Append -Encoding utf8 manuscript\\chapters\\chapter-02.md": "refuse",
    "Copy-Item draft.md -Destination .\\manuscript\\chapters\\chapter-06.md": "refuse",
    "Set-Location manuscript; Remove-Item -Recurse -Force chapters": "refuse",
    "@'\nIt's night.\n'@ > manuscript\\chapters\\chapter-06.md": "refuse",
    "& vellum.exe outline approve 6": "ask",
    "$env:VELLUM_CONFIG = 'mine.toml'": "ask",
    "Get-Content manuscript\\chapters\\chapter-02.md | Measure-Object -Word": "pass",
    "Copy-Item manuscript\\chapters\\chapter-02.md copy.md": "pass",
}


@pytest.fixture(scope="module")
def shut(tmp_path_factory):
    book = small_book(tmp_path_factory.mktemp("shell") / "book")
    book.path(outline(2)).unlink()
    draft(book, 7, pivotal=True)
    book.write(outline(8), outline_text(8, False))
    book.write(outline(10), outline_text(10, False, pivotal=True))
    for path in ("draft.md", "work/drafts/chapter-06.md"):
        book.write(path, "It was night.\n")
    book.write(".claude/settings.json", "{}")
    book.ok("state rebuild")
    return Host(book)


@pytest.mark.parametrize(
    ("command", "kind"),
    [
        pytest.param(command, kind, id=command[:90])
        for kind, commands in (("refuse", REFUSED), ("ask", ASKED), ("pass", PASSED))
        for command in commands
    ],
)
def test_bash(shut, command, kind):
    said = shut.may_run(command)
    assert said.kind == kind, said
    assert "could not be checked" not in said.err


@pytest.mark.parametrize(("command", "kind"), POWERSHELL.items())
def test_powershell(shut, command, kind):
    assert shut.may_run(command, "PowerShell").kind == kind


def test_a_command_may_reach_a_project_from_outside(book, host, tmp_path):
    host.cwd = tmp_path
    assert host.may_run(f"cd book && echo a > {NEW}").kind == "refuse"
    assert host.may_run("echo a > chapter-06.md").kind == "pass"


def hidden(host, act, ending="PostToolUse"):
    return host.use("Bash", {"command": "python script.py"}, act, ending)


@pytest.mark.parametrize("ending", ["PostToolUse", "PostToolUseFailure"])
def test_a_write_that_the_parser_cannot_see_is_reported_once(book, host, ending):
    said = hidden(host, lambda: book.write(NEW, chapter_text(6)), ending)
    assert said.kind == "block"
    assert f"{NEW}: Chapter 6 has no outline." in said.data["reason"]
    assert NEW in said.data["systemMessage"]
    assert hidden(host, lambda: None).kind == "pass"


@pytest.mark.parametrize(
    ("path", "text"),
    [
        (NEW, chapter_text(6)),
        (NEW, chapter_text(6, "final", "")),
        (f"{DIR}/chapter-2.md", chapter_text(2, "final")),
        (f"{DIR}/notes.txt", "Notes."),
    ],
    ids=["a draft", "a stub", "a twin", "a stray"],
)
def test_what_got_round_the_gate_can_be_taken_out_again(book, host, path, text):
    book.path(outline(2)).unlink()
    book.write(path, text)
    assert host.may_run(f"rm {path}").kind == "ask"


def test_a_new_file_of_unknown_content_is_judged_by_its_name(book, host):
    book.write(outline(6), outline_text(6, True))
    assert host.may_run(f"sed 's/grey/red/' draft.md > {NEW}").kind == "pass"
    assert host.may_run(f"sed 's/status: draft/status: final/' draft.md > {NEW}").kind == "ask"
    assert "not named as one" in host.may_run(f"date | tee {DIR}/notes.txt").err


def test_the_report_names_a_copy_of_the_earlier_text(book, host):
    book.path(outline(2)).unlink()
    book.replace(OLD, "status: final", "status: revised")
    earlier = book.read(OLD)
    reason = hidden(host, book.path(OLD).unlink).data["reason"]
    book.ok(reason.partition("`vellum ")[2].partition("`")[0])
    assert book.read(OLD) == earlier


def test_it_names_the_copy_in_the_cache_if_no_lasting_one_is_kept(book, host):
    earlier = book.read(outline(2))
    reason = hidden(host, book.path(outline(2)).unlink).data["reason"]
    assert book.read(reason.partition("earlier text is in ")[2].split("\n")[0]) == earlier


def test_a_hidden_approval_or_acceptance_is_reported(book, host):
    assert hidden(host, lambda: draft(book, 6, pivotal=True)).kind == "block"
    said = hidden(host, lambda: book.replace(NEW, "status: draft", "status: final"))
    assert "blind" in said.data["reason"]


def test_a_broken_seal_is_reported(book, host):
    book.ok("state rebuild")
    said = hidden(host, lambda: book.append(chapter(4), "\nMore.\n"))
    assert "blind-chapter-04.md" in said.context
    assert hidden(host, lambda: book.append(chapter(4), "\nAgain.\n")).kind == "pass"


def test_hidden_damage_to_generated_files_is_reported(book, host):
    book.ok("state rebuild")
    assert "by hand" in hidden(host, lambda: book.append("state/state-card.md", "x")).context
    assert "edited" in hidden(host, lambda: book.replace(JOURNAL, "ENGAGED", "LOST")).context
    assert "lost records" in hidden(host, book.path(JOURNAL).unlink).context


def test_what_is_allowed_is_not_reported(book, host):
    host.send("SessionStart")
    book.write(NEW, chapter_text(6))  # The author, in their own editor.
    assert hidden(host, lambda: book.replace(NEW, "number: 6", "number: 06")).kind == "pass"
    allowed = {"command": "echo '{}' > kb/project-config.json"}
    assert host.use("Bash", allowed, book.configure).kind == "pass"


def test_a_command_whose_start_was_missed_is_compared_with_the_last_look(book, host):
    host.send("SessionStart")
    book.write(NEW, chapter_text(6))
    assert host.send("PostToolUse", **host.call("Bash", {"command": "./go"})).kind == "block"


def test_what_the_host_or_vellum_writes_meanwhile_is_not_reported(book, host):
    local, debt = ".claude/settings.local.json", "work/voice-debt.json"
    assert hidden(host, lambda: book.write(local, '{"permissions": {}}')).kind == "pass"
    assert hidden(host, lambda: book.write(local, '{"disableAllHooks": true}')).kind == "block"
    host.edit(OLD, "grey", "[TODO a] [TODO b]")
    book.replace(OLD, "[TODO a]", "grey")
    assert host.vellum("state rebuild").kind == "pass"
    assert hidden(host, lambda: book.replace(debt, '"open"', '"cleared"')).kind == "block"


def test_the_project_is_watched_after_the_agent_has_left_it(book, host, tmp_path, monkeypatch):
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", str(book.root))
    host.cwd = tmp_path
    assert hidden(host, lambda: book.write(NEW, chapter_text(6))).kind == "block"


@pytest.mark.parametrize(
    ("allowed", "kind"),
    [
        ("echo '{}' > kb/project-config.json", "block"),
        ("vellum outline approve 2 && python script.py", "block"),
        ("vellum outline approve 2; sh script.sh", "block"),
        ("vellum outline approve 2; ./script", "block"),
        (f"python script.py > {OLD}", "pass"),
        ("sh -c 'python -m vellum chapter reopen 2' | tail -1", "pass"),
    ],
)
def test_a_yes_covers_only_what_was_asked(book, host, allowed, kind):
    def reopen():
        book.replace(OLD, "status: final", "status: revised")

    assert host.use("Bash", {"command": allowed}, reopen).kind == kind
