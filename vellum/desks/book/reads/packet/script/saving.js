// The answer file. Each one holds all that the reader has said so far, under the same ids.
const escapeCode = (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`;
// A JSON string is also a YAML string, so nothing that the reader types becomes a field.
const quoted = (value) => JSON.stringify(value).replace(/[\x7f-\x9f\u2028\u2029\ufffe\uffff]/g, escapeCode);
const asAscii = (value) => JSON.stringify(value).replace(/[\x7f-\uffff]/g, escapeCode);

// What the reader said at a chapter's end, apart from a put-down point.
function marginRemarks(margin, copy) {
  const page = margin.closest("article").id;
  const said = [valueOf(partOf(margin, "_felt").name), partOf(margin, "_reaction").value];
  const reaction = said.filter((part) => part.trim()).join(": ");
  const unticked = partOf(margin, "put-down").checked ? "" : partOf(margin, "why").value;
  return [
    { id: `${copy}-reaction-${page}`, kind: "reaction", text: reaction, page },
    { id: `${copy}-note-${page}`, kind: "note", text: unticked, page },
  ];
}

function remarks() {
  const copy = copyId();
  const marks = allMarks().filter((mark) => !isBlank(mark));
  const onPassages = marks.map(({ id, kind, text, quote, before, after, article }) => {
    return { id, kind, text, quote, before, after, page: byId(article).dataset.page ?? article };
  });
  const answers = all("[data-question]", form).map(({ value, dataset }, at) => {
    return { id: `${copy}-answer-${at + 1}`, kind: "answer", text: value, question: dataset.question };
  });
  const others = [...margins.flatMap((margin) => marginRemarks(margin, copy)), ...answers];
  return [...onPassages, ...others.filter((remark) => remark.text.trim())];
}

// How the reading ended, with the verdict and the scores that are in sight.
function judgement() {
  const given = [...new FormData(form)].filter(([name]) => !/^(_|notes$|put_down_point$)/.test(name));
  const ending = valueOf("_ending");
  return ending === "finished" ? given : [...given, [ending, valueOf("_chapter") || "yes"]];
}

// The chapter that the reader is in. In the back matter, it is the last one.
function chapterReached() {
  const upToHere = articles.slice(0, articles.indexOf(articleBeingRead()) + 1);
  return upToHere.findLast((article) => article.dataset.chapter);
}

function putDownPoints() {
  const ticked = margins.filter((margin) => partOf(margin, "put-down").checked);
  return ticked.map((margin) => {
    const parts = [partOf(margin, "put-down").dataset.place, partOf(margin, "why").value.trim()];
    return parts.filter(Boolean).join(": ");
  });
}

function answerText(isSoFar = false) {
  const stated = [
    ["copy", copyId()],
    ["saved", new Date().toISOString()],
    ...(isSoFar ? [["so_far", chapterReached()?.dataset.chapter ?? "yes"]] : judgement()),
    ["put_down_point", valueOf("put_down_point").trim()],
    ["put_down_points", putDownPoints()],
  ];
  const lines = [
    ...stated.filter(([, value]) => value.length).map(([name, value]) => `${name}: ${quoted(value)}`),
    ...remarks().map((remark) => `remark: ${asAscii(remark)}`),
  ];
  return `${form.dataset.header}${lines.join("\n")}\n---\n${valueOf("notes").trim()}\n`;
}

function save(button, isSoFar) {
  restoreAnswers();
  const reached = chapterReached();
  byId("saved-so-far").hidden = !isSoFar;
  byId("reached").textContent = reached ? `It says that you are in ${nameOf(reached)}.` : "";
  handOver(answerText(isSoFar), form.dataset.saveAs, button);
  lastSaved = workSoFar();
}

// What closing the page would lose, if the browser keeps nothing.
const workSoFar = () => JSON.stringify([keptUnder("mark:"), keptUnder("answer:")]);
let lastSaved = workSoFar();

actions.soFar = (button) => save(button, true);

function startSaving() {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    save(byId("save"), false);
  });
  addEventListener("beforeunload", (event) => {
    if (!root.matches(".keeping") && workSoFar() !== lastSaved) event.preventDefault();
  });
}
