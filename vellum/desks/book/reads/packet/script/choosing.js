// Choosing a passage to mark: by selecting it, by tapping a sentence, or from the keyboard.
//
// The choices are in a bar at the foot of the screen, since a phone's own menu covers a selection.
const markBar = byId("mark-bar");
let chosen = null;
let isSelected = false;
// What the last press began on. A press can end a selection before its click arrives.
let press = {};

const hasSelection = () => !getSelection().isCollapsed;
const boxesOf = (passage, page) => rangesOf(passage, page).flatMap((range) => [...range.getClientRects()]);

// The shading lies behind the text, since a change to the text's nodes would spoil a selection.
function shadeChosen() {
  const boxes = chosen && !isSelected ? boxesOf(chosen) : [];
  const shades = boxes.map(({ left, top, width, height }) => {
    const shade = element("div", "");
    shade.style.cssText = `left:${left + scrollX}px;top:${top + scrollY}px;width:${width}px;height:${height}px`;
    return shade;
  });
  byId("shading").replaceChildren(...shades);
}

function choose(passage, bySelection = false) {
  chosen = passage;
  isSelected = bySelection;
  markBar.hidden = !passage;
  byId("bar").classList.toggle("replaced", Boolean(passage));
  shadeChosen();
  if (!passage) return;
  hideNotice();
  byId("chosen-words").textContent = wordsOf(passage).quote;
}

// Chooses a passage, brings it clear of the bar, and hands the keyboard to the bar.
function offer(passage) {
  getSelection().removeAllRanges();
  choose(passage);
  if (!passage) return;
  if (!markBar.contains(document.activeElement)) focusOn(markBar);
  const boxes = boxesOf(passage);
  const covered = boxes.at(-1).bottom + 12 - markBar.getBoundingClientRect().top;
  const above = boxes[0].top - 12;
  if (covered > 0 || above < 0) scrollBy(0, Math.min(above, Math.max(covered, 0)));
}

function selectedPassage() {
  if (!hasSelection()) return null;
  const range = getSelection().getRangeAt(0);
  const pages = articles.filter((article) => range.intersectsNode(article)).slice(0, 2).map(({ id }) => printed(id));
  const passages = pages.map((page) => {
    const start = offsetOf(page, range.startContainer, range.startOffset);
    return passageBetween(page, start, offsetOf(page, range.endContainer, range.endOffset));
  });
  return passages.find(Boolean) ?? null;
}

function selectionChanged() {
  const passage = selectedPassage();
  if (passage) choose(passage, true);
  else if (isSelected) choose(press.isOnBar ? chosen : null);
}

function sentenceTapped({ target, clientX: x, clientY: y }) {
  const block = target.closest(BLOCKS);
  if (!block?.closest("main") || block.closest(NOT_PRINTED)) return null;
  const page = printed(block.closest("article").id);
  const [start, end] = [0, block.childNodes.length].map((edge) => offsetOf(page, block, edge));
  const distance = (box) => Math.hypot(Math.max(box.left - x, x - box.right, 0), 20 * Math.max(box.top - y, y - box.bottom, 0));
  const nearness = (sentence) => Math.min(...boxesOf(sentence, page).map(distance));
  const own = sentencesOf(page).filter((each) => each.start >= start && each.end <= end);
  return own.sort((a, b) => nearness(a) - nearness(b))[0] ?? null;
}

function tapped(event) {
  const { target } = event;
  if (target.closest("a, #bar button:not([data-act=choose])")) return choose(null);
  if (target.closest("button, input, label, dialog, #dock") || hasSelection()) return;
  if (press.endsSelection) return choose(null);
  const mark = markWithId(target.closest("mark")?.dataset.id);
  if (mark) {
    choose(null);
    return editMark(mark);
  }
  const sentence = sentenceTapped(event);
  const isAgain = sentence?.article === chosen?.article && sentence?.start === chosen?.start;
  offer(isAgain ? null : sentence);
}

function firstSentenceInView() {
  const from = Math.max(articles.indexOf(articleAt(placeNow())), 0);
  for (const { id } of articles.slice(from, from + 2)) {
    const page = printed(id);
    const start = page.stretches.find(({ owner }) => !owner.matches("header, .part"))?.start;
    const sentence = sentencesOf(page).find((each) => each.start >= start && boxesOf(each, page)[0]?.top >= 0);
    if (sentence) return sentence;
  }
  return null;
}

// Moves the choice a sentence on or back. With `isWidening`, takes that sentence in as well.
function step(by, isWidening) {
  const page = printed(chosen.article);
  const sentences = sentencesOf(page);
  const next = by > 0 ? sentences.find((s) => s.end > chosen.end) : sentences.findLast((s) => s.start < chosen.start);
  if (next && isWidening) return offer(passageBetween(page, Math.min(next.start, chosen.start), Math.max(next.end, chosen.end)));
  if (next) return offer(next);
  const neighbour = articles[articles.indexOf(byId(chosen.article)) + by];
  if (neighbour && !isWidening) offer(sentencesOf(printed(neighbour.id)).at(by > 0 ? 0 : -1) ?? chosen);
}

function markChosen(kind) {
  const passage = selectedPassage() ?? chosen;
  getSelection().removeAllRanges();
  choose(null);
  if (passage) addMark(passage, kind);
}

actions.mark = ({ dataset }) => markChosen(dataset.kind);
actions.step = ({ dataset }) => step(Number(dataset.by), false);
actions.widen = () => step(1, true);
actions.choose = () => {
  offer(firstSentenceInView());
  if (!chosen) notify("Go back to the text to mark a sentence.");
};
actions.cancel = () => {
  const block = rangesOf(chosen)[0].startContainer.parentElement.closest(BLOCKS);
  offer(null);
  focusOn(block);
};
actions.comment = (button) => {
  const passage = passageOfChange(button.closest(".change"));
  const isOnIt = (mark) => ["article", "start", "end"].every((key) => mark[key] === passage[key]);
  const earlier = allMarks().find(isOnIt);
  choose(null);
  if (earlier) editMark(earlier);
  else addMark(passage, "note");
};

// What a key does where the reader is, if anything.
function actOfKey({ key, shiftKey, target }) {
  if (target.matches("mark") && ["Enter", " "].includes(key)) return () => editMark(markWithId(target.dataset.id));
  if (!chosen) return key.toLowerCase() === "m" ? actions.choose : null;
  if (key === "Escape") return actions.cancel;
  const kind = Object.keys(KINDS).find((name) => name[0] === key.toLowerCase());
  if (kind) return () => markChosen(kind);
  const forward = document.querySelector("main").dir === "rtl" ? -1 : 1;
  const by = { ArrowRight: forward, ArrowLeft: -forward }[key];
  return by && !isSelected ? () => step(by, shiftKey) : null;
}

function keyPressed(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.closest("input, textarea, select, dialog")) return;
  const act = actOfKey(event);
  if (!act) return;
  event.preventDefault();
  act();
}

function startChoosing() {
  let waiting;
  document.addEventListener("selectionchange", () => {
    clearTimeout(waiting);
    waiting = setTimeout(selectionChanged, 120);
  });
  document.addEventListener("pointerdown", ({ target }) => {
    press = { isOnBar: markBar.contains(target), endsSelection: hasSelection() };
  });
  markBar.addEventListener("mousedown", (event) => event.preventDefault());
  // iOS sends no click from plain text unless something near it listens for one.
  document.querySelector("main").addEventListener("click", () => {});
  document.addEventListener("click", tapped);
  document.addEventListener("keydown", keyPressed);
  document.addEventListener("focusin", ({ target }) => {
    if (target.matches("input, textarea, select")) choose(null);
  });
  addEventListener("resize", shadeChosen);
}
