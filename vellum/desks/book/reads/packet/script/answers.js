// The questions, at each chapter's end and after the last: keeping the answers and showing them.
const form = byId("answers");
const fields = all("main [name], #answers [name]");
const margins = all(".margin");
const fieldsNamed = new Map(fields.map(({ name }) => [name, []]));
for (const field of fields) fieldsNamed.get(field.name).push(field);

const isTickable = (field) => field.type === "radio" || field.type === "checkbox";
const partOf = (margin, start) => margin.querySelector(`[name^=${start}]`);

// The answer as typed, whether or not it is in sight.
function valueOf(name) {
  return fieldsNamed.get(name)?.find((field) => field.checked || !isTickable(field))?.value ?? "";
}

function fill(name, value) {
  for (const field of fieldsNamed.get(name)) {
    if (isTickable(field)) field.checked = field.value === value;
    else if (field.value !== value) field.value = value;
  }
}

function answer(name, value) {
  fill(name, value);
  keep(`answer:${name}`, { name, value });
}

function restoreAnswers() {
  for (const { name, value } of keptUnder("answer:")) {
    if (fieldsNamed.has(name)) fill(name, value);
  }
  showAnswers();
}

// How the reader says that their reading ended, if it was in this margin's chapter.
function endingAt(margin) {
  const isHere = valueOf("_chapter") === margin.closest("article").dataset.chapter;
  return isHere ? valueOf("_ending") : "finished";
}

function showMargin(margin) {
  const isTicked = partOf(margin, "put-down").checked;
  const hasReason = Boolean(partOf(margin, "why").value.trim());
  const isStopping = endingAt(margin) === "stopped_at";
  const isInUse = partOf(margin, "why") === document.activeElement;
  margin.querySelector(".why").hidden = !(isTicked || hasReason || isInUse);
  margin.querySelector(".as-note").hidden = isTicked || !hasReason;
  margin.querySelector("[data-stop]").hidden = !isTicked || isStopping;
  margin.querySelector(".ended").hidden = endingAt(margin) === "finished";
}

function showAnswers() {
  for (const part of all("[data-if]", form)) {
    const [name, values] = part.dataset.if.split("=");
    part.hidden = part.disabled = !values.split("|").includes(valueOf(name));
  }
  for (const button of all("[data-act=clear]", form)) button.hidden = !valueOf(button.dataset.field);
  margins.forEach(showMargin);
  const needsWords = valueOf("_scoring") === "none" || valueOf("verdict") === "NOT-OK";
  form.elements.notes.required = valueOf("_ending") === "finished" && needsWords && !remarks().length;
}

function answersChanged() {
  showAnswers();
  byId("saved").hidden = true;
}

function endIn(chapter, ending) {
  answer("_ending", ending);
  answer("_chapter", chapter);
  answersChanged();
}

function typedOrTicked({ target }) {
  if (!fieldsNamed.get(target.name)?.includes(target)) return;
  answer(target.name, valueOf(target.name));
  const isUnticked = target.name.startsWith("put-down") && !target.checked;
  if (isUnticked && endingAt(target.closest(".margin")) === "stopped_at") endIn("", "finished");
  answersChanged();
}

// A second tap takes back a score or a reaction. The click comes before the new answer is kept.
function tappedAgain({ target }) {
  if (!target.matches(":is(.scale, .margin) [type=radio]")) return;
  if (kept(`answer:${target.name}`)?.value !== target.value) return;
  answer(target.name, "");
  answersChanged();
}

actions.clear = ({ dataset }) => {
  answer(dataset.field, "");
  answersChanged();
  fieldsNamed.get(dataset.field)[0].focus();
};
actions.end = ({ dataset }) => {
  endIn(dataset.stop ?? dataset.ranOut, dataset.stop ? "stopped_at" : "ran_out_at");
  actions.questions();
};
actions.resume = () => endIn("", "finished");

function startAnswers() {
  restoreAnswers();
  whenKeptElsewhere("answer:", restoreAnswers);
  document.addEventListener("input", typedOrTicked);
  document.addEventListener("click", tappedAgain);
  form.addEventListener("keydown", (event) => {
    // Enter in a box of one line would save the file.
    if (event.key === "Enter" && event.target.type === "text") event.preventDefault();
  });
}
