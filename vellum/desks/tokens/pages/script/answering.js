// Keeps the answers as they are typed, shows what is missing, and saves them.
const fields = all(".part :is(input, textarea)", form);
const mostListed = 6;
const notApplicable = "It does not apply here.";
let hasTriedToSave = false;
let isUnsaved = false;

function restoreAnswers() {
  for (const field of fields) {
    const value = kept(`answer:${field.name}`, "");
    if (field.type === "radio") field.checked = field.value === value;
    else if (field.value !== value) field.value = value;
  }
  showState();
}

function goTo(place) {
  const lacksOnlyItsReason = chosenIn(place) && place.querySelector("textarea");
  place.scrollIntoView({ block: "center" });
  (lacksOnlyItsReason || place.querySelector(":checked") || place.querySelector("input")).focus({ preventScroll: true });
}

function listed({ part, place, called, lack }) {
  const where = parts.length > 1 ? `Part ${parts.indexOf(part) + 1}, ${called.toLowerCase()}` : called;
  const link = Object.assign(element("a", "", `${where}: ${lack}`), { href: "#review" });
  link.onclick = (event) => {
    event.preventDefault();
    goTo(place);
  };
  const item = element("li", "");
  item.append(link);
  return item;
}

function showState() {
  const questions = all(".question", form);
  byId("progress").textContent = `${questions.filter(isAnswered).length}/${questions.length}`;
  const missing = lacks();
  for (const place of all("fieldset", form)) {
    // A verdict that is at odds with the answers is told at once. The rest waits for Save.
    const isDue = hasTriedToSave || (place.matches(".verdict") && chosenIn(place));
    const lack = missing.find((each) => each.place === place)?.lack;
    place.querySelector(".lack").textContent = (isDue && lack) || "";
  }
  const items = missing.slice(0, mostListed).map(listed);
  if (missing.length > mostListed) items.push(element("li", "", `${missing.length - mostListed} more, marked above.`));
  byId("missing").querySelector("ul").replaceChildren(...items);
  byId("missing").hidden = !(hasTriedToSave && missing.length);
}

function save() {
  hasTriedToSave = true;
  restoreAnswers();
  if (byId("missing").hidden) {
    handOver(answerText(), form.dataset.saveAs, byId("save"));
    isUnsaved = false;
  } else {
    byId("missing").scrollIntoView({ block: "center" });
    focusOn(byId("missing"));
  }
}

// N/A says why by itself, unless the reviewer has more to say.
function suggestReason(choice) {
  const reason = choice.closest(".question")?.querySelector("textarea");
  if (!reason || !["", notApplicable].includes(reason.value)) return;
  reason.value = choice.value === "N/A" ? notApplicable : "";
  keep(`answer:${reason.name}`, reason.value || null);
}

actions.neighbours = ({ dataset }) => {
  if (byId("theme")) byId("theme").value = dataset.in;
  byId("filter").value = dataset.group;
  byId("filter").dispatchEvent(new Event("input"));
  byId("tokens").scrollIntoView();
  focusOn(byId("tokens"));
};

// Each link in the bar leads back to where the reviewer was in that section.
function startBar() {
  const sections = all("main > section");
  const leftAt = new Map();
  byId("bar").addEventListener("click", (event) => {
    const wanted = byId(event.target.closest("a")?.hash.slice(1));
    if (!wanted) return;
    event.preventDefault();
    const here = sections.findLast((each) => each.getBoundingClientRect().top < innerHeight / 2);
    if (here) leftAt.set(here, here.getBoundingClientRect().top);
    const isReturn = here !== wanted && leftAt.has(wanted);
    if (isReturn) scrollBy(0, wanted.getBoundingClientRect().top - leftAt.get(wanted));
    else wanted.scrollIntoView();
    focusOn(wanted);
  });
}

// A browser that is too old is left with the page as it is without scripts.
if (isSupported) {
  startShell();
  startBar();
  restoreAnswers();
  whenKeptElsewhere("answer:", restoreAnswers);
  form.addEventListener("input", ({ target }) => {
    keep(`answer:${target.name}`, target.value || null);
    if (target.type === "radio") suggestReason(target);
    isUnsaved = true;
    // The file that was saved no longer says what the page does.
    byId("saved").hidden = true;
    showState();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    save();
  });
  addEventListener("beforeunload", (event) => {
    if (isUnsaved && !root.matches(".keeping")) event.preventDefault();
  });
}
