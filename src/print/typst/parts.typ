// The parts of a manuscript that Typst has no element for. They are made of Typst's own headings, figures, tables
// and equations, so that a template's set and show rules apply to them. Numbers are given, and are those of the site.
#import "fit.typ": data-table, equations, is-too-tall, labelled, long-formula, mark, whole

#let tones = (good: rgb("#17663a"), fair: rgb("#855400"), bad: rgb("#a3261c"), cool: rgb("#1f4e8c"), muted: luma(90))

#let anchor(id) = labelled(id, metadata(none))

// Spaces and numbers the lines of running text. A line of single spacing is 1.2 em, of which 0.65 em are its letters.
#let lines(stretch, are-numbered, body) = {
  let gap = if stretch != none { calc.max(0.2, 1.2 * stretch - 0.65) * 1em }
  set par(leading: gap, spacing: gap) if gap != none
  set block(spacing: gap + 0.6em) if gap != none
  set list(spacing: gap) if gap != none
  set enum(spacing: gap) if gap != none
  show selector.or(figure, raw.where(block: true)): set par(leading: 0.6em, spacing: 0.6em) if gap != none
  set par.line(numbering: number => text(size: 7pt, weight: "regular", style: "normal", fill: luma(110), str(number))) if are-numbered
  show selector.or(figure, table): set par.line(numbering: none)
  body
}

#let horizontalrule = align(center, line(length: 30%, stroke: 0.5pt))

// Boxes within a formula. Each is centred on its axis, where the bar of a fraction is.
#let on-axis(formula, ..frame) = box(baseline: 50% - 0.25em, ..frame, math.equation(block: true, numbering: none, formula.body))
#let boxed = on-axis.with(stroke: 0.4pt, inset: 0.3em)
#let circled = boxed.with(inset: 0.2em, radius: 1em)
#let strut(formula) = hide(on-axis(formula, width: 0pt))

#let part(title) = [#heading(level: 1, numbering: none, supplement: [part], title)]

// `name` is such as "Chapter 2", for a heading that shows one.
#let section(level, id, number, name, title) = labelled(id, heading(
  level: level,
  numbering: if number != none { (..) => number },
  supplement: name,
  title,
))

#let picture(file, share, alt) = box(image(file, width: share * 100%, alt: alt))

// Each row has its panels' `shares` of the width, their `cells`, and how they `align`.
#let panels(..rows) = for row in rows.pos() {
  let gutter = calc.min(1, 4 / row.cells.len()) * 1em
  let made = grid(columns: row.shares.map(share => share * 1fr), column-gutter: gutter, align: row.align, ..row.cells)
  block(width: 100%, spacing: 1em, whole(breaks => block(breakable: breaks, made)))
}

// `index` tells it to the check on floats: see floats.ts.
#let float(kind, id, number, name, index: none, may-break: false, placement: "fixed", side: bottom, flush: center, caption: none, body) = {
  let lead = if placement == "part" { if number != none [(#number) ] } else if name != none [#strong[#name.]#h(0.5em)]
  let made(at) = figure(
    mark("float", index) + if flush == center { body } else { block(width: 100%, align(flush, body)) },
    kind: (figure: image, table: table, listing: raw).at(kind),
    numbering: none,
    outlined: placement != "part",
    placement: at,
    caption: if lead != none or caption != none { figure.caption(position: side, lead + caption) },
  )
  if placement in ("floating", "bottom") {
    let probe = place(layout(room => if is-too-tall(made(none), room) { mark("too-tall", index) }))
    return probe + labelled(id, made(if placement == "bottom" { bottom } else { auto }))
  }
  let kept(breaks) = {
    show figure: set block(breakable: breaks)
    show figure.caption: set block(sticky: side == top)
    block(breakable: breaks, labelled(id, made(none)))
  }
  block(width: 100%, spacing: if kind == "figure" { 1.5em } else { 1.7em }, align(center, if may-break { kept(true) } else { whole(kept) }))
}

#let theorem(style, id, name, title, body) = labelled(id, block(width: 100%, spacing: 1.2em, {
  if style == "proof" { emph(name) } else { strong(name) }
  if title != none [ (#title)]
  [.#h(0.5em)]
  if style == "assertion" { text(style: "italic", body) } else { body }
  if style == "proof" [#h(1fr)#sym.wj#sym.space.nobreak$square$]
}))

#let callout(kind, id, title, body) = {
  let tone = (note: tones.cool, tip: tones.good, warning: tones.fair, caution: tones.fair, important: tones.bad).at(kind)
  let frame = (stroke: (left: 1.5pt + tone), fill: tone.lighten(95%), inset: (x: 0.9em, y: 0.7em))
  labelled(id, block(width: 100%, spacing: 1.2em, ..frame, {
    if title != none { block(sticky: true, below: 0.7em, text(fill: tone, strong(title))) }
    body
  }))
}

// Each verdict is told by its words, so the colour may be lost in a copy.
#let verdict(kind, words) = {
  let tone = (reproduced: tones.good, not-reproduced: tones.bad, not-checkable: tones.muted).at(kind, default: tones.fair)
  let label = text(font: "Source Sans 3", size: 0.85em, weight: 600, style: "normal", fill: tone, hyphenate: false, words)
  box(fill: tone.lighten(91%), radius: 2pt, inset: (x: 0.3em), outset: (y: 0.25em), label)
}

#let margin-note(body) = block(width: 100%, inset: (left: 25%), spacing: 1em, text(size: 0.85em, body))

#let aside(body) = text(fill: tones.muted, body)

// A line that stays with what follows it.
#let lead(body) = block(sticky: true, below: 0.8em, par(justify: false, first-line-indent: 0pt, body))

#let claim(id, body) = labelled(id, block(width: 100%, above: 1.5em, {
  set text(size: 0.9em)
  set par(first-line-indent: 0pt, spacing: 0.75em, leading: 0.55em)
  body
}))

#let references(..works) = {
  let works = works.pos()
  set text(size: 0.95em)
  set par(first-line-indent: 0pt, justify: false)
  if works.any(work => work.mark != none) {
    let cells = works.map(work => (anchor(work.id) + work.mark, work.entry)).flatten()
    block(grid(columns: (auto, 1fr), column-gutter: 0.6em, row-gutter: 0.9em, align: (right, left), ..cells))
  } else {
    for work in works { labelled(work.id, context block(spacing: calc.max(0.9em.to-absolute(), par.leading.to-absolute()), par(hanging-indent: 1.5em, work.entry))) }
  }
}
