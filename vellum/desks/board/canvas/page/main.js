// The bar, the pointer and the keys; then the first view.

const STYLE_KEY = "vellum-canvas-style";
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const flagged = placed.filter((page) => page.changed.length);
let conflictsVisited = 0;

// Storage may be refused for a file. The style then lasts until the page is closed.
function remembered(slug) {
  try {
    if (slug) localStorage.setItem(STYLE_KEY, slug);
    return localStorage.getItem(STYLE_KEY);
  } catch {
    return slug;
  }
}

function wear(slug) {
  const style = board.styles.find((each) => each.slug === slug) ?? board.styles[0];
  $("style").textContent = style.css;
  $("switcher").value = document.documentElement.dataset.style = style.slug;
  redraw();
}

function fillBar() {
  const count = (...layers) => placed.filter((page) => layers.includes(page.layer)).length;
  $("counts").textContent = [
    counted(count("sources"), "source"), counted(count("ideas"), "idea"),
    counted(count("output", "board"), "document"), counted(edges.length, "reference"),
  ].join(" · ");
  $("next-conflict").textContent = counted(conflicts.length, "conflict");
  $("next-conflict").hidden = !conflicts.length;
  $("next-flagged").textContent = `${counted(flagged.length, "idea")} to recheck`;
  $("next-flagged").hidden = !flagged.length;
  $("target").hidden = !byPath.has("target.md");
  if (board.styles.length < 2) return $("switcher").remove();
  for (const { slug, name } of board.styles) $("switcher").append(new Option(name, slug));
  $("switcher").onchange = (event) => wear(remembered(event.target.value));
  wear(remembered());
}

function nextConflict() {
  if (!conflicts.length) return;
  const pair = conflicts[conflictsVisited++ % conflicts.length];
  openPage(pair[0]);
  const { x, y, w, h } = around(pair.map((page) => page.rect));
  fit({ x: x - 80, y: y - 80, w: w + 160, h: h + 160 });
}

// The nearest card that way, where going off to the side counts for more than going on.
function step(dx, dy) {
  const from = centre(picked.page?.rect ?? visibleRect());
  const cost = ({ rect }) => {
    const [x, y] = [centre(rect).x - from.x, centre(rect).y - from.y];
    if (!picked.page?.rect) return Math.hypot(x, y);
    return x * dx + y * dy > 1 ? x * dx + y * dy + 3 * Math.abs(x * dy + y * dx) : Infinity;
  };
  const next = placed.reduce((best, page) => (cost(page) < cost(best) ? page : best), placed[0]);
  if (!next || cost(next) === Infinity) return;
  if (!reader.hidden) return openPage(next);
  select(next);
  reveal(next.rect);
}

function stepBack() {
  if (!reader.hidden) closeReader();
  else if (picked.page) select(null);
  else {
    tagFilter.value = "";
    clearSearch();
  }
}

const KEYS = {
  "/": () => search.select(),
  "?": () => openDialog("keys"),
  "+": () => zoomBy(1.3),
  "=": () => zoomBy(1.3),
  "-": () => zoomBy(1 / 1.3),
  0: () => fit(everything),
  c: nextConflict,
  C: nextConflict,
  Escape: stepBack,
};

addEventListener("keydown", (event) => {
  const { key, target } = event;
  const isTyping = target.closest("input, dialog[open]") || (target.closest("select") && key !== "Escape");
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
  const isOnBoard = target === stage || target === document.body;
  if (isOnBoard && key in DIRECTIONS) {
    const [dx, dy] = DIRECTIONS[key];
    if (event.shiftKey) pan(-120 * dx, -120 * dy);
    else step(dx, dy);
  } else if (isOnBoard && key === "Enter" && picked.page) {
    openPage(picked.page);
    reader.focus();
  } else if (key in KEYS) KEYS[key]();
  else return;
  event.preventDefault();
});

stage.addEventListener("click", (event) => {
  if (camera.wasDragged) return event.preventDefault();
  if (event.target.closest("a[href]")) return;
  const page = pageAt(event);
  if (page) return openPage(page);
  closeReader();
  select(null);
});

stage.addEventListener("pointermove", (event) => {
  const page = event.buttons ? null : pageAt(event);
  if (page === picked.hovered) return;
  picked.hovered = page;
  stage.title = page?.title ?? "";
  if (!picked.page) drawThreads();
});

$("next-conflict").onclick = nextConflict;
$("next-flagged").onclick = () => openPage(flagged[(flagged.indexOf(picked.page) + 1) % flagged.length]);
$("zoom-in").onclick = KEYS["+"];
$("zoom-out").onclick = KEYS["-"];
$("fit").onclick = KEYS[0];
$("show-keys").onclick = KEYS["?"];
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", redraw);
new ResizeObserver(() => (camera.showsAll ? fit(everything, true) : redraw())).observe(stage);

fillBar();
$("floor").append(...board.areas.map(areaElement));
for (const line of conflictLines) $("conflicts").append(conflictElement(line));
fit(everything, true);
stage.focus({ focusVisible: false });
followAddress();
