// Reads the form, and says what stands between it and an answer that can be recorded.
const form = byId("answers");
const parts = all(".part", form);
const oneLine = (typed) => typed.replace(/[\s\x1c-\x1f\x85]+/g, " ").trim();
const chosenIn = (holder) => holder.querySelector(":checked")?.value ?? "";
const reasonIn = (question) => oneLine(question.querySelector("textarea").value);
const hasReason = (question) => (reasonIn(question).match(/[\p{L}\p{N}]/gu) ?? []).length >= form.dataset.fewestLetters;
const isAgainst = (question) => ["NO", "UNMET"].includes(chosenIn(question));
const lacksReason = (question) => !hasReason(question) && (isAgainst(question) || !("isBrief" in question.dataset));
const isAnswered = (question) => Boolean(chosenIn(question)) && !lacksReason(question);
const verdictOf = (part) => chosenIn(part.querySelector(".verdict"));
const isTouched = (part) => Boolean(chosenIn(part)) || all("textarea", part).some(({ value }) => value.trim());

// A part's findings, each as its label and its words. "None" is no finding.
function findingsIn(part) {
  return all("[data-findings]", part).flatMap(({ value, dataset }) => {
    const lines = value.split("\n").map(oneLine);
    return lines.filter((line) => !/^(none|nothing|no|n\/a|-*)\.?$/i.test(line)).map((line) => [dataset.findings, line]);
  });
}

function questionLack(question) {
  if (!chosenIn(question)) return "Choose an answer.";
  return lacksReason(question) ? "Say why, in a few words." : "";
}

function verdictLack(part) {
  const questions = all(".question", part);
  const against = questions.find(isAgainst);
  const mustFix = findingsIn(part).some(([label]) => label === "Must fix");
  if (!verdictOf(part)) return "Choose one.";
  if (verdictOf(part) === "REJECT") return against || mustFix ? "" : "Say above what must be fixed.";
  if (against) {
    const said = against.querySelector(":checked + span").textContent;
    return `You cannot approve while ${against.dataset.called.toLowerCase()} is “${said}”.`;
  }
  if (mustFix) return "You cannot approve while something must be fixed. Make it a suggestion, or ask for changes.";
  const isAllNotApplicable = questions.every((question) => ["N/A", "MET"].includes(chosenIn(question)));
  return isAllNotApplicable ? "To approve, answer at least one question Yes." : "";
}

// The parts to be sent. Whoever asks for changes in one may leave the others alone.
function partsToSend() {
  const isRejected = parts.some((part) => verdictOf(part) === "REJECT");
  return parts.filter((part) => isTouched(part) || !isRejected);
}

// Each thing that is missing, with the fieldset that lacks it.
function lacks() {
  return partsToSend().flatMap((part) => {
    const each = all(".question", part).map((place) => ({ part, place, called: place.dataset.called, lack: questionLack(place) }));
    each.push({ part, place: part.querySelector(".verdict"), called: "Your verdict", lack: verdictLack(part) });
    return each.filter(({ lack }) => lack);
  });
}

function answerText() {
  const blocks = partsToSend().map((part) => {
    const answers = all(".question", part).map((each) => `${each.dataset.label}: ${chosenIn(each)} - ${reasonIn(each)}`);
    const findings = findingsIn(part).map(([label, words]) => `${label}: ${words}`);
    return [`Part: ${part.dataset.role}`, ...answers, ...findings, `Verdict: ${verdictOf(part)}`].join("\n");
  });
  return `${form.dataset.head}\n${blocks.join("\n\n")}\n`;
}
