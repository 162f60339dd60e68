// The search and the tag filter. Together they leave some pages bright.

const [search, results, tagFilter] = [$("search"), $("results"), $("tag")];
const MOST_RESULTS = 40;
const ENTITIES = { "&amp;": "&", "&lt;": "<", "&gt;": ">", "&quot;": '"', "&#x27;": "'" };
const folded = (text) => text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase();

function wordsOf(page) {
  const body = () => page.html.replace(/<[^>]*>/g, " ").replace(/&[#\w]+;/g, (e) => ENTITIES[e] ?? e);
  page.heading ??= folded(page.title);
  return (page.words ??= folded(`${page.title} ${page.path} ${page.tag} ${body()}`));
}

function showResults(isShown) {
  results.hidden = !isShown;
  search.setAttribute("aria-expanded", isShown);
}

function highlight(result) {
  for (const each of results.querySelectorAll("a")) each.setAttribute("aria-selected", each === result);
  search.setAttribute("aria-activedescendant", result?.id ?? "");
  result?.scrollIntoView({ block: "nearest" });
}

function filter() {
  const words = folded(search.value).split(/\s+/).filter(Boolean);
  const tag = tagFilter.value;
  const found = pages.filter((page) =>
    (!tag || page.tag === tag) && words.every((word) => wordsOf(page).includes(word)));
  picked.matches = words.length || tag ? new Set(found) : null;
  select(null);
  const inTitle = (page) => words.filter((word) => page.heading.includes(word)).length;
  const best = words.length ? found.sort((a, b) => inTitle(b) - inTitle(a)) : [];
  const links = best.slice(0, MOST_RESULTS).map(linkTo);
  links.forEach((link, n) => Object.assign(link, { id: `result-${n}`, role: "option", tabIndex: -1 }));
  results.replaceChildren(element("p", "", counted(found.length, "match", "matches")), ...links);
  showResults(words.length > 0);
  highlight(links[0]);
  return found;
}

search.addEventListener("input", filter);
search.addEventListener("focus", () => search.value && filter());
search.addEventListener("blur", () => showResults(false));
results.addEventListener("mousedown", (event) => event.preventDefault()); // The search keeps focus.
results.addEventListener("click", () => reader.hidden || reader.focus());

search.addEventListener("keydown", (event) => {
  const links = [...results.querySelectorAll("a")];
  const current = links.findIndex((link) => link.getAttribute("aria-selected") === "true");
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step) highlight(links.at((current + step) % links.length));
  else if (event.key === "Enter" && !event.isComposing) links[current]?.click();
  else if (event.key === "Escape") clearSearch();
  else return;
  event.preventDefault();
});

function clearSearch() {
  search.value = "";
  filter();
  stage.focus();
}

tagFilter.addEventListener("change", () => {
  const rects = filter().filter((page) => page.rect).map((page) => page.rect);
  showResults(false);
  fit(tagFilter.value && rects.length ? around(rects) : everything);
});

const tags = [...new Set(pages.map((page) => page.tag))].filter(Boolean).sort();
for (const tag of tags) tagFilter.append(new Option(tag, tag));
tagFilter.hidden = !tags.length;
