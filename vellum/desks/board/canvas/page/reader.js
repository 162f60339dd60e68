// Selecting a page, and reading it beside the board.

const reader = $("reader");
const MOST_LINKS = 200;
let diagramsDrawn = 0;

function select(page) {
  picked.page = page;
  picked.lit = page && new Set([page, ...page.cites, ...page.citedBy, ...page.rivals]);
  $("spoken").textContent = page ? `${page.badge}: ${page.title}` : "";
  drawThreads();
  redraw();
}

function linkTo(page) {
  const link = element("a", "entry", element("span", "badge", page.badge), page.title);
  link.href = addressOf(page);
  link.dataset.layer = page.layer;
  return link;
}

function listOf(id, title, linked) {
  if (!linked.length) return "";
  const heading = element("h3", "", title, element("small", "", linked.length.toLocaleString("en")));
  const list = element("section", "", heading, ...linked.slice(0, MOST_LINKS).map(linkTo));
  if (linked.length > MOST_LINKS) {
    const more = element("button", "", `Show all ${linked.length.toLocaleString("en")}`);
    more.onclick = () => more.replaceWith(...linked.slice(MOST_LINKS).map(linkTo));
    list.append(more);
  }
  return Object.assign(list, { id });
}

function enlargeable(figure) {
  const button = element("button", "enlarge", "Enlarge");
  button.onclick = () => openDialog("enlarged", [...reader.querySelectorAll("figure")].indexOf(figure));
  figure.append(button);
}

// Only where the person's own copy of Mermaid was put in. If it fails, the source stays.
async function drawOtherDiagram(figure) {
  const theme = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "neutral";
  const { mermaid } = window;
  mermaid.initialize({ startOnLoad: false, securityLevel: "strict", suppressErrorRendering: true, theme });
  try {
    figure.innerHTML = (await mermaid.render(`diagram-${diagramsDrawn++}`, figure.textContent)).svg;
    figure.className = "diagram";
    enlargeable(figure);
  } catch {
    figure.prepend(element("figcaption", "", "Mermaid could not draw this diagram."));
  }
}

function openPage(page, anchor = "") {
  const body = bodyOf(page);
  for (const image of body.querySelectorAll("img")) image.src = board.images[image.dataset.image];
  body.querySelectorAll("figure.diagram").forEach(enlargeable);
  if (window.mermaid) body.querySelectorAll("figure.other").forEach(drawOtherDiagram);
  reader.classList.toggle("wide", body.querySelector("figure, table, pre") !== null);
  reader.dataset.layer = page.layer;
  $("reader-kind").replaceChildren(element("span", "badge", page.badge), page.tag);
  $("reader-title").textContent = page.title;
  $("reader-path").textContent = page.path;
  $("reader-conflicts").replaceChildren(
    listOf("rivals", "Conflicts with", page.rivals),
    listOf("changed", "Changed since this was written or confirmed", page.changed));
  $("reader-body").replaceChildren(body);
  $("reader-links").replaceChildren(
    listOf("cites", "Cites", page.cites), listOf("cited-by", "Cited by", page.citedBy));
  reader.hidden = false;
  reader.scrollTop = 0;
  const headings = [...reader.querySelectorAll("[data-anchor]")];
  headings.find((heading) => heading.dataset.anchor === anchor)?.scrollIntoView();
  noteAddress(addressOf(page, anchor));
  select(page);
  if (page.rect) reveal(page.rect);
}

function closeReader() {
  reader.hidden = true;
  noteAddress("");
  stage.focus();
}

$("close").onclick = closeReader;
