// The printed text of each article, and passages in it.
//
// A passage is `{article, start, end}`: an article's id, and offsets into its printed text.
const CONTEXT = 80;
const BLOCKS = "p, h1, h2, h3";
const NOT_PRINTED = ".marker, .label, del, rt, .remark, .furniture";
const SENTENCE_END = /[.!?…؟۔।]+(?:["'”’)\]]|\s?»)*\s+|[。！？]+[」』”’）]*|\n/g;
const ABBREVIATION = /(?:^|[^\p{L}’'])(?:Mr|Mrs|Ms|Dr|St|Prof|Mme|Mlle|Messrs|Capt|Col|Rev|Sr|Sra|Jr|(?!I)\p{Lu})$/u;

// An article's text, with the nodes that hold it and its stretches. A stretch is text that runs
// on in the book: a heading, the prose, a footnote, or what a change shows between two remarks.
function printed(id) {
  const pieces = [];
  const stretches = [];
  let text = "";
  let lastOwner;
  for (const block of all(BLOCKS, byId(id))) {
    if (block.closest(NOT_PRINTED)) {
      lastOwner = null;
      continue;
    }
    const owner = block.closest("header, .part, aside, .change, article");
    if (owner !== lastOwner) stretches.push({ start: text.length, owner });
    lastOwner = owner;
    const walker = document.createTreeWalker(block, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      const node = walker.currentNode;
      if (node.parentElement.closest(NOT_PRINTED)) continue;
      pieces.push({ node, start: text.length, end: text.length + node.length });
      text += node.data;
    }
    stretches.at(-1).end = text.length;
    if (!text.endsWith("\n")) text += "\n";
  }
  return { id, text, pieces, stretches };
}

// The offset of a point in the document. One that is not in the text gets that of what follows.
function offsetOf(page, node, offset) {
  const own = page.pieces.find((piece) => piece.node === node);
  if (own) return own.start + offset;
  const point = new Range();
  point.setStart(node, offset);
  return page.pieces.find((piece) => point.comparePoint(piece.node, 0) >= 0)?.start ?? page.text.length;
}

// The passage between two offsets, less any space at its ends. Null if nothing is left.
function trimmed(page, start, end) {
  const text = page.text.slice(start, Math.max(start, end));
  if (!text.trim()) return null;
  const leading = text.length - text.trimStart().length;
  return { article: page.id, start: start + leading, end: start + text.trimEnd().length };
}

// The most of what lies between two offsets that is in one stretch.
function passageBetween(page, start, end) {
  const parts = page.stretches.map((each) => trimmed(page, Math.max(start, each.start), Math.min(end, each.end)));
  const length = (part) => part.end - part.start;
  return parts.filter(Boolean).sort((a, b) => length(b) - length(a))[0] ?? null;
}

function sentencesOf(page) {
  const sentences = [];
  let start = 0;
  for (const { 0: ending, index } of page.text.matchAll(SENTENCE_END)) {
    const end = index + ending.length;
    const isAbbreviation = /^\.\s$/.test(ending) && ABBREVIATION.test(page.text.slice(start, index));
    const runsOn = isAbbreviation || /\p{Ll}/u.test(page.text.charAt(end));
    if (runsOn && !ending.includes("\n")) continue;
    sentences.push(trimmed(page, start, end));
    start = end;
  }
  return sentences.filter((each) => each && /[^…\s]/.test(page.text.slice(each.start, each.end)));
}

// The sentences that a change has touched, as they now read. For a cut, the one beside it.
function passageOfChange(change) {
  const page = printed(change.closest("article").id);
  const own = page.stretches.filter((stretch) => stretch.owner === change);
  const sentences = sentencesOf(page).filter((each) => own.some((s) => s.start <= each.start && each.end <= s.end));
  const edits = all("ins, del", change);
  const start = offsetOf(page, edits[0] ?? change, 0);
  const last = edits.at(-1) ?? change;
  const end = offsetOf(page, last, last.childNodes.length);
  const touched = sentences.filter((each) => each.end > start && each.start < end);
  if (touched.length) return passageBetween(page, touched[0].start, touched.at(-1).end);
  const beside = sentences.findLast((each) => each.start <= start) ?? sentences[0];
  return beside ?? { article: page.id, start, end: start };
}

// A passage's words, with those on either side, by which vellum finds it in the book.
function wordsOf({ article, start, end }) {
  const { text, stretches } = printed(article);
  const stretch = stretches.find((each) => each.start <= start && end <= each.end);
  if (!stretch || start === end) return { quote: "", before: "", after: "" };
  let [from, to] = [stretch.start, stretch.end];
  if (stretch.owner.matches(".change")) {
    // These dots are vellum's, and stand for the rest of the paragraph.
    from += /^(?:… ?)?/.exec(text.slice(from, to))[0].length;
    to -= /(?: ?…)?$/.exec(text.slice(from, to))[0].length;
  }
  // Struck-out words leave two spaces side by side.
  const between = (a, b) => text.slice(Math.max(a, from), Math.min(b, to)).replace(/ {2,}/g, " ");
  return {
    quote: between(start, end),
    before: [...between(start - 3 * CONTEXT, start)].slice(-CONTEXT).join(""),
    after: [...between(end, end + 3 * CONTEXT)].slice(0, CONTEXT).join(""),
  };
}

// A range for each text node that holds some of a passage.
function rangesOf({ article, start, end }, page = printed(article)) {
  const touched = page.pieces.filter((piece) => Math.max(piece.start, start) < Math.min(piece.end, end));
  return touched.map((piece) => {
    const range = new Range();
    range.setStart(piece.node, Math.max(start, piece.start) - piece.start);
    range.setEnd(piece.node, Math.min(end, piece.end) - piece.start);
    return range;
  });
}
