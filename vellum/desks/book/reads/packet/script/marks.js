// The reader's marks: keeping them, showing them in the text, rewording and listing them.
//
// A mark is a passage with its words, an `id`, a `kind` and the reader's `text`.
const KINDS = { confused: "Confused", bored: "Bored", loved: "Loved", typo: "Typo", note: "Note" };
const PROMPTS = {
  confused: "What was unclear?",
  bored: "What dragged?",
  loved: "What did you love?",
  typo: "What should it be?",
  note: "Your note",
};
// By article, the marks that it shows, so that only one which has changed is painted again.
const painted = new Map();
let editing = null;

const markWithId = (id) => kept(`mark:${id}`);
const highlightOf = (id) => document.querySelector(`mark[data-id="${id}"]`);
const isBlank = (mark) => mark.kind === "note" && !mark.text.trim();

// In reading order.
function allMarks() {
  const order = (mark) => articles.indexOf(byId(mark.article));
  return keptUnder("mark:").sort((a, b) => order(a) - order(b) || a.start - b.start || b.end - a.end);
}

function keepMark(mark) {
  keep(`mark:${mark.id}`, mark);
  showMarks();
  answersChanged();
}

function dropMark(id) {
  keep(`mark:${id}`, null);
  showMarks();
  answersChanged();
}

function addMark(passage, kind) {
  const mark = { ...passage, ...wordsOf(passage), id: randomId(), kind, text: "" };
  keepMark(mark);
  if (kind === "note") return editMark(mark);
  focusOn(highlightOf(mark.id) ?? byId(mark.article));
  notify(`Marked: ${kind}`, { "Add a note": () => editMark(mark), Undo: () => dropMark(mark.id) });
}

function paint(article, marks) {
  for (const highlight of all("mark", article)) highlight.replaceWith(...highlight.childNodes);
  article.normalize();
  // The shortest go on last, and so innermost, where they can still be tapped.
  for (const mark of [...marks].sort((a, b) => b.end - b.start - (a.end - a.start))) {
    const highlights = rangesOf(mark).map((range) => {
      const highlight = element("mark", mark.kind);
      highlight.dataset.id = mark.id;
      range.surroundContents(highlight);
      return highlight;
    });
    if (!highlights.length) continue;
    Object.assign(highlights[0], { tabIndex: 0, title: `Your mark: ${mark.kind}` });
    highlights[0].setAttribute("role", "button");
    highlights.at(-1).classList.toggle("has-words", Boolean(mark.text.trim()));
  }
}

function showMarks() {
  const marks = allMarks();
  for (const id of new Set([...painted.keys(), ...marks.map((mark) => mark.article)])) {
    const own = marks.filter((mark) => mark.article === id);
    const look = JSON.stringify(own.map((mark) => [mark.id, mark.kind, Boolean(mark.text.trim())]));
    if (painted.get(id) !== look) paint(byId(id), own);
    painted.set(id, look);
  }
  byId("mark-count").textContent = marks.length || "";
  if (byId("marks").open) listMarks();
}

function editMark(mark) {
  editing = markWithId(mark.id) ?? mark;
  showEditor();
  openSheet("editor");
  byId("mark-text").focus({ preventScroll: true });
}

function showEditor() {
  byId("mark-quote").textContent = editing.quote;
  for (const option of all("[name=kind]")) option.checked = option.value === editing.kind;
  byId("mark-text").placeholder = PROMPTS[editing.kind];
  if (byId("mark-text").value !== editing.text) byId("mark-text").value = editing.text;
}

// Every keystroke is kept, so there is nothing to save and nothing to lose.
function edited() {
  const kind = document.querySelector("[name=kind]:checked").value;
  editing = { ...editing, kind, text: byId("mark-text").value };
  keepMark(editing);
  showEditor();
}

function editorClosed() {
  if (!editing || byId("editor").open) return;
  const mark = markWithId(editing.id);
  editing = null;
  if (!mark) return;
  if (isBlank(mark)) dropMark(mark.id);
  else highlightOf(mark.id)?.focus({ preventScroll: true });
}

function listEntry(mark) {
  const show = element("button", "entry");
  const said = [element("q", "", mark.quote), element("span", "said", mark.text)];
  for (const part of said) part.dir = "auto";
  show.append(element("span", `tag ${mark.kind}`, KINDS[mark.kind]), ...said);
  show.onclick = () => jumpTo(highlightOf(mark.id) ?? byId(mark.article), "center");
  const edit = element("button", "quiet", "Edit");
  edit.onclick = () => editMark(mark);
  const entry = element("div", "listed");
  entry.append(show, edit);
  return entry;
}

function listMarks() {
  const marks = allMarks();
  const entries = marks.flatMap((mark, at) => {
    if (mark.article === marks[at - 1]?.article) return [listEntry(mark)];
    return [element("h3", "eyebrow", nameOf(byId(mark.article))), listEntry(mark)];
  });
  byId("mark-list").replaceChildren(...entries);
  byId("no-marks").hidden = marks.length > 0;
}

actions.marks = () => {
  byId("saved").hidden = true;
  listMarks();
  openSheet("marks");
};
actions.remove = () => {
  const mark = editing;
  closeSheets();
  dropMark(mark.id);
  if (!isBlank(mark)) notify("Mark removed", { Undo: () => keepMark(mark) });
};

function startMarks() {
  showMarks();
  byId("editor").addEventListener("input", edited);
  byId("editor").addEventListener("close", editorClosed);
  whenKeptElsewhere("mark:", () => {
    showMarks();
    showAnswers();
    if (!editing) return;
    editing = markWithId(editing.id) ?? editing;
    showEditor();
  });
}
