"use strict";
const form = document.getElementById("answers");
const storageKey = `vellum:${form.dataset.packet}`;
const fields = [...form.elements].filter((field) => field.name);
const putDowns = fields.filter((field) => field.dataset.place);
const flags = fields.filter((field) => field.dataset.flag);
const paragraphs = [...document.querySelectorAll("main p, #answers")];
const valueOf = (name) => form.elements[name]?.value.trim() ?? "";
const commentOn = (flag) => flag.closest(".change").querySelector("[type=text]");
// `copy` sets apart two people who give the same answers to one packet.
let kept = { answers: {}, size: 0, place: 0, copy: Math.random().toString(36).slice(2) };

// Some browsers refuse storage to a local file. The page then works without remembering.
try {
  kept = { ...kept, ...JSON.parse(localStorage.getItem(storageKey)) };
} catch {}

function remember(changes) {
  Object.assign(kept, changes);
  try {
    localStorage.setItem(storageKey, JSON.stringify(kept));
  } catch {}
}

function show() {
  for (const part of form.querySelectorAll("[data-if]")) {
    const [name, values] = part.dataset.if.split("=");
    part.hidden = part.disabled = !values.split("|").includes(valueOf(name));
  }
  const isUnexplained = valueOf("verdict") === "NOT-OK" && !flags.some((box) => box.checked);
  form.elements.notes.required =
    valueOf("_ending") === "finished" && (valueOf("_scoring") === "none" || isUnexplained);
  for (const box of flags) commentOn(box).hidden = !box.checked;
  for (const box of putDowns) box.closest(".margin").querySelector(".why").hidden = !box.checked;
  document.documentElement.style.setProperty("--size", kept.size);
}

function changed() {
  show();
  // Answers that are out of sight are kept too, for a reader who changes their mind again.
  const given = fields.filter((field) => field.checked || !["radio", "checkbox"].includes(field.type));
  remember({ answers: Object.fromEntries(given.map((field) => [field.name, field.value])) });
  document.getElementById("saved").hidden = true;
}

function answerText() {
  // A JSON string is also a YAML string, so nothing that the reader types becomes a field.
  const escape = (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const quoted = (value) => JSON.stringify(value).replace(/[\x7f-\x9f\ufffe\uffff]/g, escape);
  const lines = [`copy: ${quoted(kept.copy)}`];
  for (const [name, value] of new FormData(form)) {
    if (value.trim() && !/^(_|notes|why-|put-down-)/.test(name)) lines.push(`${name}: ${quoted(value)}`);
  }
  const ending = valueOf("_ending");
  if (ending.endsWith("_at")) lines.push(`${ending}: ${quoted(valueOf("_chapter") || "yes")}`);
  const points = putDowns
    .filter((box) => box.checked)
    .map((box) => [box.dataset.place, valueOf(box.name.replace("put-down", "why"))].filter(Boolean).join(": "));
  if (points.length) lines.push(`put_down_points: ${quoted(points)}`);
  const comments = flags
    .filter((box) => box.checked)
    .map((box) => `${box.dataset.flag}: ${commentOn(box).value.trim() || "flagged"}`);
  const notes = [...comments, valueOf("notes")].filter(Boolean).join("\n\n");
  return `${form.dataset.header}${lines.join("\n")}\n---\n${notes}\n`;
}

function save(event) {
  event.preventDefault();
  const text = answerText();
  const file = new File([text], form.dataset.saveAs, { type: "text/plain" });
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: file.name }).click();
  const share = document.getElementById("share");
  share.hidden = !navigator.canShare?.({ files: [file] });
  share.onclick = () => navigator.share({ files: [file] }).catch(() => {});
  document.getElementById("copy").value = text;
  document.getElementById("saved").hidden = false;
  document.getElementById("saved").scrollIntoView({ block: "nearest" });
}

let settling;
function scrolled() {
  const length = document.documentElement.scrollHeight - innerHeight;
  document.getElementById("progress").style.width = `${(100 * scrollY) / Math.max(length, 1)}%`;
  clearTimeout(settling);
  settling = setTimeout(() => {
    remember({ place: paragraphs.findIndex((p) => p.getBoundingClientRect().bottom > 0) });
  }, 300);
}

for (const field of fields) {
  const value = kept.answers[field.name];
  if (value === undefined) continue;
  if (field.type === "radio" || field.type === "checkbox") field.checked = value === field.value;
  else field.value = value;
}
show();
if (kept.place > 0 && !location.hash) paragraphs[kept.place]?.scrollIntoView();

form.addEventListener("submit", save);
document.addEventListener("input", changed);
addEventListener("scroll", scrolled, { passive: true });
document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.type === "text") event.preventDefault();
});
document.addEventListener("click", ({ target: { dataset } }) => {
  if (dataset.size) {
    remember({ size: Math.min(5, Math.max(-2, kept.size + Number(dataset.size))) });
    show();
  } else if (dataset.stop || dataset.ranOut) {
    form.elements._ending.value = dataset.stop ? "stopped_at" : "ran_out_at";
    form.elements._chapter.value = dataset.stop || dataset.ranOut;
    changed();
    form.scrollIntoView();
  }
});
