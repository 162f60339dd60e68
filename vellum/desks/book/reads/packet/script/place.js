// The reader's place: keeping it, leaving it for the contents or the questions, and coming back.
//
// A place is `{block, share}`: the paragraph at the top of the screen, and how much of it has
// gone by. That holds at any size of text or screen.
const blocks = all(`#cover, main :is(${BLOCKS}, .margin), #ending`);
const articles = all("main article");
let place = { block: 0, share: 0 };
// Where the last jump came down, to tell a look around from reading on.
let landedAt = null;
let settling;

const articleAt = ({ block }) => blocks[block]?.closest("article");
const nameOf = (article) => article?.dataset.name || "the text";

function placeNow() {
  let [low, high] = [0, blocks.length - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (blocks[middle].getBoundingClientRect().bottom > 1) high = middle;
    else low = middle + 1;
  }
  const { top, height } = blocks[low].getBoundingClientRect();
  return { block: low, share: -top / Math.max(height, 1) };
}

function notePlace() {
  clearTimeout(settling);
  settling = null;
  place = placeNow();
  keep("place", place);
  if (articleAt(place)) keep("reading", articleAt(place).id);
}

function scrollToPlace({ block, share }) {
  const box = blocks[block]?.getBoundingClientRect();
  if (box) scrollTo(0, scrollY + box.top + share * box.height);
}

// The article that the reader is in or, from the cover or the questions, was last in.
function articleBeingRead() {
  return articleAt(placeNow()) ?? byId(kept("reading"));
}

// The trail is the places that the reader has jumped away from, the latest last.
function setTrail(trail) {
  keep("trail", trail.slice(-20));
  byId("way-back").hidden = !trail.length;
  if (trail.length) byId("back-to").textContent = `Back to ${nameOf(articleAt(trail.at(-1)))}`;
}

function jumpTo(target, alignment = "start") {
  closeSheets();
  const from = placeNow();
  const trail = kept("trail", []);
  const isLookingAround = trail.length && landedAt !== null && Math.abs(scrollY - landedAt) < innerHeight;
  if (articleAt(from) && !isLookingAround) setTrail([...trail, from]);
  if (articleAt(from)) keep("reading", articleAt(from).id);
  // So that the browser's own Back button returns too.
  inHistory(() => {
    history.replaceState({ from }, "");
    history.pushState(null, "");
  });
  target.scrollIntoView({ block: alignment });
  focusOn(target);
  landedAt = scrollY;
  notePlace();
}

function returnTo(earlier) {
  scrollToPlace(earlier);
  setTrail(kept("trail", []).filter((each) => each.block !== earlier.block));
  focusOn(blocks[earlier.block]);
  landedAt = null;
  notePlace();
}

// Some viewers of attachments refuse any change to the history.
function inHistory(change) {
  try {
    change();
  } catch {}
}

function changeLook(key, value) {
  const here = placeNow();
  keep(key, value);
  applyLook();
  scrollToPlace(here);
}

function showProgress() {
  const length = root.scrollHeight - innerHeight;
  byId("progress").style.transform = `scaleX(${scrollY / Math.max(length, 1)})`;
}

actions.back = () => {
  const earlier = kept("trail", []).at(-1);
  if (earlier) returnTo(earlier);
  else setTrail([]);
};
actions.stay = () => setTrail([]);
actions.questions = () => jumpTo(byId("ending"));
actions.size = ({ dataset }) => {
  changeLook("size", Math.min(8, Math.max(-2, kept("size", 0) + Number(dataset.by))));
};
actions.look = () => {
  for (const option of all("[name=theme]")) option.checked = option.value === kept("theme", "auto");
  openSheet("look");
};
actions.contents = () => {
  const here = `#${articleBeingRead()?.id}`;
  for (const link of all("#contents a")) link.setAttribute("aria-current", link.hash === here);
  openSheet("contents");
  const current = document.querySelector("#contents [aria-current=true]");
  current?.focus({ preventScroll: true });
  if (current) current.closest(".scrolling").scrollTop = current.offsetTop - innerHeight / 3;
};

function followLink(event) {
  const link = event.target.closest("a[href^='#']");
  const target = link && byId(link.hash.slice(1));
  if (!target || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const earlier = kept("trail", []).at(-1);
  const isFootnoteRead = link.matches("[role=doc-backlink]") && earlier && articleAt(earlier) === link.closest("article");
  if (isFootnoteRead) returnTo(earlier);
  else jumpTo(target, link.matches(".marker") ? "center" : "start");
}

// The kept place comes before any chapter that the address names.
function restorePlace() {
  const saved = kept("place");
  const named = byId(location.hash.slice(1));
  if (location.hash) inHistory(() => history.replaceState(null, "", location.href.split("#")[0]));
  if (saved) history.scrollRestoration = "manual";
  const go = () => (saved ? scrollToPlace(saved) : named?.scrollIntoView());
  go();
  // Pictures take their room later, and the browser may yet scroll to the address's chapter.
  addEventListener("load", () => {
    go();
    place = placeNow();
  });
}

function startPlace() {
  restorePlace();
  setTrail(kept("trail", []));
  document.addEventListener("click", followLink);
  byId("look").addEventListener("input", ({ target }) => changeLook("theme", target.value));
  addEventListener("scroll", () => {
    showProgress();
    clearTimeout(settling);
    settling = setTimeout(notePlace, 200);
  });
  addEventListener("pagehide", () => {
    if (settling) notePlace();
  });
  addEventListener("popstate", ({ state }) => {
    if (state?.from) setTimeout(() => returnTo(state.from));
  });
  let width = innerWidth;
  addEventListener("resize", () => {
    // A phone that is turned sets every line anew. Its keyboard only changes the height.
    if (innerWidth !== width) scrollToPlace(place);
    width = innerWidth;
  });
}
