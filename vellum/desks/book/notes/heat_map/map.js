"use strict";
// The page is whole without this. It adds the filters, and ties each highlight to its notes.
const byId = (id) => document.getElementById(id);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const [reader, kind, only] = ["reader", "kind", "only"].map(byId);
const main = document.querySelector("main");
const notes = all(".note");
const notesOf = new Map(
  all("mark").map((mark) => [mark, mark.dataset.notes.split(" ").map((id) => byId(`note-${id}`))]),
);
let current = null;

function filter() {
  for (const note of notes) {
    const isTheirs = !reader.value || note.dataset.reader === reader.value;
    note.hidden = !isTheirs || (kind.value !== "" && note.dataset.kind !== kind.value);
  }
  const noted = new Set();
  for (const [mark, own] of notesOf) {
    const shown = own.filter((note) => !note.hidden);
    showFeelings(mark, shown);
    mark.classList.toggle("shared", new Set(shown.map((note) => note.dataset.reader)).size > 1);
    if (shown.length) noted.add(mark.closest("p"));
  }
  for (const mark of notesOf.keys()) {
    mark.closest("p").classList.toggle("noted", noted.has(mark.closest("p")));
  }
  for (const card of all(".card", main)) showFeelings(card, all(".note:not([hidden])", card));
  for (const holder of all(".card, aside, .unplaced", main)) {
    holder.hidden = !holder.querySelector(".note:not([hidden])");
  }
  for (const article of all("article", main)) {
    article.classList.toggle("noted", !!article.querySelector(".note:not([hidden])"));
  }
  main.classList.toggle("only-noted", only.checked);
  const count = notes.filter((note) => !note.hidden).length;
  byId("count").value = `${count.toLocaleString("en")} ${count === 1 ? "note" : "notes"}`;
}

function showFeelings(element, shown) {
  for (const feeling of ["stumble", "love", "other"]) {
    element.classList.toggle(feeling, shown.some((note) => note.dataset.feeling === feeling));
  }
}

// Filtering changes every height above, so the paragraph in view is held where it is.
function filterInPlace() {
  const inView = all("p[data-line], article header", main).filter(
    (each) => each.getBoundingClientRect().top > 0,
  );
  const tops = inView.map((each) => each.getBoundingClientRect().top);
  const isReading = main.getBoundingClientRect().top < 0;
  filter();
  const kept = inView.findIndex((each) => each.offsetParent);
  if (isReading && kept >= 0) {
    scrollBy(0, inView[kept].getBoundingClientRect().top - Math.min(tops[kept], innerHeight / 3));
  }
}

function light(chosen) {
  for (const each of all(".lit")) each.classList.remove("lit");
  for (const note of chosen) note.classList.add("lit");
  for (const [mark, own] of notesOf) {
    if (own.some((note) => chosen.includes(note))) mark.classList.add("lit");
  }
}

function goTo(card) {
  current = card;
  light(all(".note:not([hidden])", card));
  (main.querySelector("mark.lit") || card).scrollIntoView({ block: "center" });
  card.scrollIntoView({ block: "nearest" }); // On a phone it stands below a paragraph of any length.
}

function step(direction) {
  const cards = all(".card:not([hidden])", main);
  const top = (card) => card.getBoundingClientRect().top;
  const isInView = cards.includes(current) && Math.abs(top(current) - innerHeight / 2) < innerHeight;
  const below = cards.findIndex((card) => top(card) > 0);
  const first = below < 0 ? cards.length : below;
  const card = cards[isInView ? cards.indexOf(current) + direction : first + Math.min(direction, 0)];
  if (card) goTo(card);
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#note-'], a[href^='#page-']");
  const mark = event.target.closest("mark");
  const note = event.target.closest(".note");
  if (link) {
    const target = byId(link.getAttribute("href").slice(1));
    if (!target.offsetParent) {
      [reader.value, kind.value, only.checked] = ["", "", false];
      filter();
    }
    // After the browser's own jump, which leaves a way back in its history.
    if (target.closest(".card")) setTimeout(() => goTo(target.closest(".card")));
  } else if (mark) {
    const shown = notesOf.get(mark).filter((each) => !each.hidden);
    light(shown);
    if (shown.length) shown[0].scrollIntoView({ block: "nearest" });
  } else if (note) {
    light([note]);
  }
});
for (const control of [reader, kind, only]) control.addEventListener("change", filterInPlace);
byId("previous").addEventListener("click", () => step(-1));
byId("next").addEventListener("click", () => step(1));
// A browser puts back what was chosen before a reload only after this script has run.
addEventListener("pageshow", filter);
byId("filters").hidden = !notes.length;
