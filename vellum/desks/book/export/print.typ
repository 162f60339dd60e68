// The print interior. The book arrives as data, so none of its text is ever read as markup.
#let book = json("book.json")
#let size = book.size * 1pt
#let leading = 0.66em
#let drop = book.height * 1in / 7

#set document(title: book.title, author: book.author)
#set page(
  width: book.width * 1in,
  height: book.height * 1in,
  margin: (inside: book.inside * 1in, outside: book.outside * 1in, top: 0.85in, bottom: 0.8in),
  header-ascent: 35%,
  footer-descent: 35%,
)
#set text(
  font: book.fonts,
  fallback: false,
  size: size,
  lang: book.language,
  region: book.region,
  costs: (hyphenation: 150%),
)
#set par(justify: true, leading: leading, spacing: leading, first-line-indent: 1.3em)
#set footnote.entry(indent: 0em)

#let styles = (
  em: emph,
  strong: strong,
  s: strike,
  u: underline,
  sc: smallcaps,
  sup: super,
  sub: sub,
  code: text.with(font: ("DejaVu Sans Mono", ..book.fonts), size: 0.8em),
)

// The reading stands in the space between the lines. If it is the wider, the text makes room.
#let ruby(base, reading) = context {
  let above = text(size: 0.5em, reading)
  box(width: calc.max(measure(base).width, measure(above).width), {
    place(top + center, dy: -0.55em, box(width: measure(above).width, above))
    h(1fr) + base + h(1fr)
  })
}

#let inline(runs) = for run in runs {
  if type(run) == str {
    run
  } else if "note" in run {
    footnote(numbering: _ => run.number, run.note.map(inline).join(parbreak()))
  } else if "number" in run {
    super(run.number)
  } else if "image" in run {
    box(image(run.image, width: run.width * 1in, alt: run.alt))
  } else {
    let styled = run.styles.fold(run.text, (inner, name) => styles.at(name)(inner))
    if "ruby" in run { ruby(styled, run.ruby) } else { styled }
  }
}

#let display(body, ..options) = block(width: 100%, ..options, {
  set par(justify: false, first-line-indent: 0em)
  set text(hyphenate: false)
  align(center, body)
})

#let set-off(body) = block(inset: (x: 1.6em), above: 1.2em, below: 1.2em, {
  set text(size: 0.95em)
  body
})

#let kinds = (
  paragraph: runs => par(inline(runs)),
  quote: runs => set-off(par(inline(runs))),
  verse: lines => set-off(for each in lines {
    par(justify: false, first-line-indent: 0em, hanging-indent: 1.3em, inline(each))
  }),
  picture: runs => display(above: 1.2em, below: 1.2em, inline(runs)),
  heading: runs => display(above: 2em, below: 1.2em, sticky: true, smallcaps(inline(runs))),
  ornament: _ => display(above: 1.6em, below: 1.1em, sticky: true, (([\*],) * 3).join(h(1.2em))),
)

// Few fonts have the two-em and three-em dashes, or the thin spaces that e-books put around a dash.
#show "⸺": "——"
#show "⸻": "———"
#show "\u{200a}": h(0.08em)

// A long dash stands for letters left out, as in ——shire, so no line ends inside that word.
#show regex("—{2,3}[’a-z]{1,12}"): box

// Headings are drawn by `opening`. This one only makes the PDF's bookmarks.
#show heading: none

#let opening(section) = display(below: 2.8em, sticky: true, {
  let lone = section.label == "" or section.title == ""
  if not lone {
    block(below: 1.4em, text(size: 0.9em, tracking: 0.12em, upper(section.label)))
  }
  text(size: 1.55em, if section.title == "" { section.label } else { section.title })
  if section.subtitle != "" { block(above: 1.3em, emph(section.subtitle)) }
})

#let folio = context text(size: 0.85em, counter(page).display())

#let running-head = context {
  let name(words) = text(size: 0.85em, tracking: 0.06em, smallcaps(words))
  let cells = if calc.even(here().page()) {
    (folio, name(book.verso), none)
  } else {
    (none, name(book.recto), folio)
  }
  grid(columns: (3em, 1fr, 3em), align: (start, center, end), ..cells)
}

#let recto() = pagebreak(weak: true, to: "odd")

#v(drop * 1.5)
#display({
  text(size: 2.2em, book.title)
  block(above: 3em, text(size: 1.2em, tracking: 0.08em, smallcaps(book.author)))
  block(above: 3em, text(tracking: 0.12em, book.notice))
})
#v(1fr)
#display(book.year)

#let contents() = {
  recto()
  v(drop)
  opening((label: "", title: book.contents, subtitle: ""))
  set par(justify: false, first-line-indent: 0em)
  for section in book.sections.filter(each => each.numbered and each.entry != "") {
    if section.part != "" {
      block(above: 1.5em, below: 0.9em, sticky: true, smallcaps(section.part))
    }
    block(below: 0.8em, grid(
      columns: (1fr, 3em),
      align: (start, end + bottom),
      par(hanging-indent: 1.3em, section.entry),
      context str(counter(page).at(label(section.id)).first()),
    ))
  }
}

#for section in book.sections {
  if section.first and book.contents != none { contents() }
  if section.recto { recto() } else { pagebreak(weak: true) }
  if section.first { counter(page).update(1) }
  if section.part != "" {
    heading(level: 1, section.part)
    v(drop * 1.8)
    display(text(size: 1.6em, tracking: 0.06em, section.part))
    recto()
  }
  {
    // Set within the section, so that a blank page between two stays blank.
    let opens() = here().page() == locate(label(section.id)).page()
    set page(
      header: context if section.numbered and not opens() { running-head },
      footer: context if section.numbered and opens() { align(center, folio) },
    )
    [#metadata(none)#label(section.id)]
    if section.entry != "" { heading(level: section.level, section.entry) }
    v(drop)
    opening(section)
    let body = for (kind, content) in section.blocks { kinds.at(kind)(content) }
    if section.centred { display(body) } else { body }
    if section.last [#metadata(none)<last-page>]
  }
}

// A printed leaf has two sides.
#context if calc.odd(locate(<last-page>).page()) { page[] }
