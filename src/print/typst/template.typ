// The look of the PDF. A template of your own defines the same function: see docs/manuscript.md.

#let sans = "Source Sans 3"
// The first three always come with recount. Chinese letters are taken from the first of the others that is installed.
#let serif = ("Libertinus Serif", "New Computer Modern Math", sans, "Noto Serif CJK SC", "Source Han Serif SC", "Songti SC", "SimSun")
#let accent = rgb("#1f4e8c")
#let muted = luma(90)

#let is-part(it) = it.supplement == [part]
#let number-of(it) = if it.numbering != none { numbering(it.numbering, 0) }
#let without-notes(body) = {
  // A repeated note would be counted again.
  show footnote: counter(footnote).update(count => count - 1)
  body
}

// Narrows a title of two or three lines, so that no word is left alone on the last.
#let balanced(body, line) = layout(room => {
  let width = measure(line).width
  let lines = calc.ceil(width / room.width)
  block(width: if lines > 1 { calc.min(room.width, 1.2 * width / lines) } else { room.width }, body)
})

#let title-block(paper, size) = align(center, {
  set par(justify: false, first-line-indent: 0pt, leading: 0.45em)
  set text(hyphenate: false)
  show title: set text(size: size, weight: "bold")
  balanced(title(paper.title), text(size: size, weight: "bold", paper.title))
  if paper.subtitle != none {
    let subtitle = text(size: 0.64 * size, paper.subtitle)
    block(above: 0.8 * size, balanced(subtitle, subtitle))
  }
  if paper.authors != () { block(above: 1.8em, text(size: 1.1em, paper.authors.map(box).join([, ]))) }
  if paper.affiliations != () { block(above: 1em, text(size: 0.9em, paper.affiliations.join(linebreak()))) }
  if paper.date != none { block(above: 1.2em, paper.date) }
})

#let summary(paper) = pad(x: 7%, {
  set text(size: 0.93em)
  set par(first-line-indent: 0pt, spacing: 0.95em)
  if paper.abstract != none {
    v(1.2em)
    block(below: 0.9em, width: 100%, sticky: true, align(center, strong(paper.words.abstract)))
    paper.abstract
  }
  if paper.keywords != none { block(above: 1.2em, paper.keywords) }
})

// They carry their own marks, and take no number from the text's notes.
#let title-notes(paper) = if paper.notes != () {
  place(footnote(numbering: (..) => [], paper.notes.join(linebreak())) + counter(footnote).update(count => count - 1))
}

#let contents(paper) = {
  heading(level: 1, outlined: false, supplement: none, paper.words.contents)
  show link: set text(fill: black)
  show outline.entry: it => {
    let entry = it.element
    let words = without-notes(entry.body)
    if is-part(entry) {
      return block(above: 1.7em, sticky: true, link(entry.location(), text(font: sans, weight: 600, fill: accent, words)))
    }
    let is-chapter = it.level == 1
    set text(weight: if is-chapter { "bold" } else { "regular" })
    let fill = if is-chapter { h(1fr) } else { box(width: 1fr, repeat(gap: 0.3em, text(fill: muted)[.])) }
    let mark = if entry.numbering != none { box(width: if is-chapter { 1.6em } else { 2.5em }, number-of(entry)) }
    let line = [#mark#words #fill#box(width: 2em, align(right, it.page()))]
    let spacing = if is-chapter { (above: 1.05em, sticky: true) } else { (above: 0.5em, inset: (left: 1.6em)) }
    block(below: 0.5em, ..spacing, link(entry.location(), line))
  }
  outline(title: none, depth: 2)
}

// A page that opens with a title or a chapter has no running head.
#let running-head(paper) = context {
  let page = here().page()
  let chapters = if paper.is-article { () } else { query(heading.where(level: 1)) }
  if page == 1 or chapters.any(it => it.location().page() == page) { return }
  let chapter = chapters.filter(it => it.location().page() < page and it.outlined).at(-1, default: none)
  set text(font: sans, size: 8.5pt, fill: muted, hyphenate: false)
  set par(justify: false)
  let current = if chapter != none { (number-of(chapter), chapter.body).filter(it => it != none).join(h(0.6em)) }
  without-notes(grid(columns: (1fr, auto), column-gutter: 2em, align: (left + bottom, right + bottom), paper.short-title, current))
}

#let chapter(it) = {
  // As a float, so that no figure can rise above it.
  place(top + left, float: true, clearance: if is-part(it) { 0pt } else { 1.8em }, block(width: 100%, {
    set text(size: 10.5pt)
    set par(leading: 0.45em)
    if is-part(it) {
      block(width: 100%, stroke: (bottom: 0.8pt + accent), inset: (bottom: 0.7em), text(font: sans, size: 14pt, weight: 600, fill: accent, it.body))
    } else {
      v(2.5em)
      if it.supplement not in (none, []) { block(below: 1em, text(font: sans, size: 11pt, weight: 600, fill: accent, it.supplement)) }
      text(size: 20pt, it.body)
    }
  }))
}

#let template(paper, body) = {
  set page(
    paper: paper.size,
    margin: (x: 12.5%, top: 9.5%, bottom: 10%),
    header: running-head(paper),
    numbering: "1",
  )
  set text(font: serif, size: if paper.size in ("a5", "iso-b5") { 9.5pt } else { 11pt })
  set par(justify: true, leading: 0.62em, spacing: 0.62em, first-line-indent: 1.3em)
  set block(spacing: 1.1em)
  set list(indent: 0.6em, spacing: 0.8em)
  set enum(indent: 0.6em, spacing: 0.8em)
  set terms(hanging-indent: 1.3em, spacing: 0.8em)
  set footnote.entry(indent: 0pt, gap: 0.6em)
  set figure(gap: 0.8em)
  set place(clearance: 1.8em)
  show link: set text(fill: accent)
  show math.equation: set text(size: 0.96em)
  show quote.where(block: true): set pad(x: 2em)

  show heading: set par(justify: false, first-line-indent: 0pt)
  show heading: set text(hyphenate: false)
  show heading: it => {
    if it.level == 1 and not paper.is-article { return chapter(it) }
    let depth = it.level - if paper.is-article { 1 } else { 2 }
    set text(size: (13.5pt, 11.5pt).at(depth, default: 11pt), style: if depth > 1 { "italic" } else { "normal" })
    let mark = if it.supplement not in (none, [], [Section]) [#it.supplement:#h(0.4em)] else if it.numbering != none { number-of(it) + h(0.8em) }
    block(above: if depth == 0 { 1.6em } else { 1.45em }, below: 0.9em, sticky: true, mark + it.body)
  }

  show figure: set block(spacing: 1.5em)
  show figure.caption: it => {
    set text(size: 0.9em)
    set par(first-line-indent: 0pt, justify: true)
    // A short caption is centred, and a long one justified.
    block(inset: (x: 3%), align(left, it.body))
  }

  show raw.where(block: true): it => {
    set text(size: 8pt)
    set par(justify: false)
    block(width: 100%, fill: luma(247), inset: 0.9em, radius: 2pt, spacing: 1.4em, align(left, it))
  }

  if paper.is-article {
    let opening = title-block(paper, 19pt) + align(left, summary(paper))
    // As a float, so that no figure can rise above it; but a float has no line numbers, and cannot run on to the next page.
    context if not paper.line-numbers and measure(opening, width: 0.75 * page.width).height < 0.55 * page.height {
      place(top + center, float: true, clearance: 2em, block(width: 100%, title-notes(paper) + opening))
    } else { title-notes(paper) + opening + v(2em) }
  } else {
    page(numbering: none, header: none, {
      v(1fr)
      title-block(paper, 25pt)
      v(2em)
      summary(paper)
      v(2fr)
      title-notes(paper)
    })
    contents(paper)
  }
  body
}
