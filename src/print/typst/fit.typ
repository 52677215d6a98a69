// Fits equations and tables to the page. What cannot be fitted is refused with its place, and never clipped.

#let labelled(id, body) = if id == none { body } else [#body#label(id)]

#let refuse(place, what) = panic("too-wide|" + what + "|" + place + "|")

#let width-of(body) = measure(body).width

// Says where something has come to stand.
#let mark(kind, index) = if index != none { place(context [#metadata((kind: kind, index: index, page: here().page(), y: here().position().y.pt()))<recount-mark>]) }

// Some room is left for a heading that must stay with it.
#let is-too-tall(body, room) = measure(body, width: room.width).height > 0.94 * room.height

// Keeps a block on one page, if a page can hold it. `make` is told whether it may break.
#let whole(make) = layout(room => make(is-too-tall(make(true), room)))

// Below this, an equation's subscripts could not be read.
#let least-scale = 0.62
// An equation that needs more than this is broken instead, where it can be.
#let mild-scale = 0.88
#let break-before = ("+", "−", "=", "≤", "≥", "<", ">", "≈", "×", "⋅", "±", "∝", "⇒")

#let display(pieces) = math.equation(block: true, numbering: none, pieces.join())
#let pieces-of(formula) = if formula.body.has("children") { formula.body.children } else { (formula.body,) }
#let is-alignment(piece) = piece.func() == $&$.body.func()
#let is-break(piece) = piece.func() == linebreak
// Gives an operator at the start of a line or cell its usual space.
#let nothing = math.class("normal", box())

#let wrapped(pieces, room) = {
  let terms = ((),)
  for piece in pieces {
    let sign = (if piece.func() == math.class { piece.body } else { piece }).at("text", default: none)
    if sign in break-before { terms.push(()) }
    terms.last().push(piece)
    if piece.func() == h and piece.amount.to-absolute() >= text.size { terms.push(()) }
  }
  let lines = (terms.first(),)
  for term in terms.slice(1) {
    if lines.last() == () or width-of(display(lines.last() + term)) <= room { lines.last() += term } else {
      lines.push((h(2em), nothing) + term)
    }
  }
  lines.map(line => ($&$.body,) + line).intersperse((linebreak(),)).flatten()
}

// Pads each row's cells to their columns' widths, so that rows that are numbered one by one still align.
#let aligned(rows) = {
  let split = rows.map(pieces => pieces.fold(((nothing,),), (cells, piece) => {
    if is-alignment(piece) { cells.push((nothing,)) } else { cells.last().push(piece) }
    cells
  }).map(cell => cell.filter(piece => piece != [ ])))
  let count = calc.max(..split.map(array.len))
  let width(cells, column) = width-of(display(cells.at(column, default: (nothing,))))
  let widths = range(count).map(column => calc.max(..split.map(cells => width(cells, column))))
  split.map(cells => range(count)
    .map(column => {
      let cell = cells.at(column, default: (nothing,)).join()
      let padding = h(widths.at(column) - width(cells, column))
      if calc.odd(column) { (cell, padding, nothing) } else { (if column > 0 { h(1em) }, padding, cell) }
    })
    .flatten())
}

#let equations(place, index, are-aligned, ..given) = mark("sentence", index) + block(width: 100%, spacing: 1em, layout(page => {
  let given = given.pos()
  let numbers = given.map(row => if row.number != none { text(style: "normal")[(#row.number)] })
  let margin = calc.max(..numbers.map(number => if number == none { 0pt } else { width-of(number + h(1em)) }))
  let room = page.width - margin
  let rows = given.map(row => pieces-of(row.formula))
  if are-aligned and not rows.flatten().any(is-break) { rows = aligned(rows) } else {
    rows = rows.map(pieces => {
      let is-laid-out = pieces.any(piece => is-break(piece) or is-alignment(piece))
      if is-laid-out or width-of(display(pieces)) * mild-scale <= room { pieces } else { wrapped(pieces, room) }
    })
  }
  let widest = calc.max(1pt, ..rows.map(pieces => width-of(display(pieces))))
  let factor = calc.min(1, room / widest)
  if factor < least-scale { refuse(place, "equation") }
  // Centred on the page if there is room, and otherwise in what the number leaves.
  let columns = (calc.clamp((room - widest) / 1pt, 0, margin / 1pt) * 1pt, 1fr, margin)
  for (at, (row, pieces, number)) in given.zip(rows, numbers).enumerate() {
    let natural = box(width: width-of(display(pieces)), display(pieces))
    let formula = if factor < 1 { scale(factor * 100%, reflow: true, natural) } else { natural }
    let line = grid(columns: columns, align: (left, center + horizon, right + horizon), none, formula, number)
    labelled(row.id, block(width: 100%, spacing: 0.75em, breakable: false, mark("equation", if at == 0 { index }) + line))
  }
}))

// A formula within a line breaks between its terms, so it is too wide only if one of those is.
#let long-formula(place, formula) = context {
  let room = 0.75 * page.width
  if measure({ set par(justify: false); formula }, width: room).width >= room - 0.001pt { refuse(place, "formula") }
  formula
}

#let least-table-size = 7pt
#let cell-inset = 0.5em

// Each tier gives every column a width, and is wider than the one before. This finds the widths between two that fill the room.
#let fitted(tiers, room) = {
  let above = tiers.position(widths => widths.sum() > room)
  if above == none { return tiers.last() }
  if above == 0 { return tiers.first() }
  let (narrow, wide) = (tiers.at(above - 1), tiers.at(above))
  let spare = (room - narrow.sum()) / (wide.sum() - narrow.sum())
  narrow.zip(wide).map(((least, most)) => least + spare * (most - least))
}

#let broken(cell) = {
  // One match for all of its words, as Typst gives up after some hundreds.
  let ends = "[ \u{200b}\p{Han}]"
  show regex(".*" + ends): it => it.text.replace(regex(ends), end => end.text + "\n")
  cell
}

// A cell that spans others is a dictionary, which stands in each of its columns. In the rows below it, they have none.
#let is-span(cell) = type(cell) == dictionary
#let own-content(cells) = cells.map(cell => if not is-span(cell) { cell } else if cell.columns == 1 { cell.body }).filter(cell => cell != none)

// The widths with every cell wrapped, with only the header wrapped, and with nothing wrapped.
#let tiers-of(columns, head, body, room) = {
  let widest(cells) = calc.max(0pt, ..cells.map(width-of)) + 2 * cell-inset.to-absolute() + 0.1pt
  let spans = (head + body).map(row => row.filter(cell => is-span(cell) and cell.columns > 1).dedup(key: cell => cell.first)).sum(default: ())
  // A cell that spans columns widens them only by what they still lack.
  let widened(widths, wrap) = spans.fold(widths, (widths, cell) => {
    let own = range(cell.first, cell.first + cell.columns)
    let lacking = calc.max(0pt, widest((wrap(cell.body),)) - own.map(at => widths.at(at)).sum())
    for at in own { widths.at(at) += lacking / cell.columns }
    widths
  })
  let heads = range(columns.len()).map(at => own-content(head.map(row => row.at(at))))
  let bodies = columns.enumerate().map(((at, column)) => own-content(column.widest.map(row => body.at(row).at(at))))
  let natural = heads.zip(bodies).map(pair => widest(pair.sum()))
  let unwrapped = widened(natural, cell => cell)
  if unwrapped.sum() <= room { return (unwrapped,) }
  let wrapped = heads.map(cells => cells.map(broken))
  let tiers = (bodies.map(cells => cells.map(broken)), bodies)
  let narrower = tiers.map(cells => wrapped.zip(cells, natural).map(((top, rest, most)) => calc.min(most, widest(top + rest))))
  (narrower + (natural,)).map(widths => widened(widths, broken)) + (unwrapped,)
}

// The cells of a row that stand in a band.
#let cells-of(row, ..options) = row.enumerate().map(((at, cell)) => {
  if not is-span(cell) { return if cell != none { table.cell(..options, cell) } }
  let is-same(other) = is-span(other) and other.first == cell.first
  if row.position(is-same) != at { return }
  let rule = if cell.underlined { place(bottom + left, dy: 0.4em, line(length: 100%, stroke: 0.3pt)) }
  let align = if cell.align != auto { (align: cell.align + options.at("align", default: top)) }
  table.cell(..options, ..align, colspan: row.filter(is-same).len(), rowspan: cell.rows, rule + cell.body)
}).filter(cell => cell != none)

// Each band has the key columns, and as nearly as may be the same number of others.
#let bands-of(least, keys, room) = {
  let split(most) = range(keys, least.len()).fold((range(keys),), (bands, column) => {
    let others = bands.last().len() - keys
    let width = (bands.last() + (column,)).map(at => least.at(at)).sum()
    if others >= most or (others > 0 and width > room) { bands.push(range(keys)) }
    bands.last().push(column)
    bands
  })
  let greedy = split(least.len())
  let even = split(calc.ceil((least.len() - keys) / greedy.len()))
  if even.len() == greedy.len() { even } else { greedy }
}

// A table that is too wide is set smaller, and then in bands that each repeat the key columns.
#let data-table(place, may-break, are-rows-whole, keys, columns, head, body, ruled, notes) = block(width: 100%, spacing: 1.4em, breakable: may-break, {
  set par(justify: false, first-line-indent: 0pt, leading: 0.5em, spacing: 0.6em)
  set par.line(numbering: none)
  set text(size: 0.9em, hyphenate: false, number-type: "lining", number-width: "tabular")
  let head = head.map(cell => if is-span(cell) { (..cell, body: strong(cell.body)) } else if cell != none { strong(cell) }).chunks(columns.len())
  let body = body.chunks(columns.len())
  let has-shares = columns.all(column => column.share != none)
  layout(page => {
    let tiers = tiers-of(columns, head, body, if has-shares { 0pt } else { page.width })
    let least = tiers.first()
    let factor = calc.clamp(page.width / least.sum(), calc.min(1, least-table-size / text.size), 1)
    let room = page.width / factor + 0.01pt
    let asked = if has-shares { columns.map(column => column.share * room) }
    let is-as-asked = has-shares and asked.zip(least).all(((given, needed)) => given >= needed)
    let bands = bands-of(least, keys, room)
    // Bands may leave room for larger letters again.
    factor = calc.clamp(page.width / calc.max(..bands.map(band => band.map(at => least.at(at)).sum())), factor, 1)
    room = page.width / factor + 0.01pt
    set text(size: factor * 1em)
    // A range stays on one line.
    show: cells => if tiers.len() == 1 { cells } else {
      show regex("[\d.]+[–-][\d.]+"): box
      cells
    }
    for band in bands {
      let pick(row) = band.map(at => row.at(at))
      if pick(least).sum() > room { refuse(place, "table") }
      let widths = if is-as-asked { asked } else { fitted(tiers.map(pick), room) }
      let heading = if head.len() > 0 {
        (table.header(..head.map(row => cells-of(pick(row), align: bottom)).flatten(), table.hline(stroke: 0.4pt)),)
      }
      align(center, table(
        columns: widths.map(width => width * factor),
        align: pick(columns).map(column => column.align),
        inset: (x: cell-inset, y: 0.4em),
        stroke: (_, y) => if y == 0 { (top: 0.8pt) },
        ..heading,
        ..ruled.map(row => table.hline(y: head.len() + row, stroke: 0.4pt)),
        ..body.map(row => cells-of(pick(row), breakable: not are-rows-whole)).flatten(),
        table.hline(stroke: 0.8pt),
      ))
      if notes != none and band == bands.last() {
        set text(size: 0.9em)
        let width = calc.max(widths.sum() * factor, calc.min(width-of(notes) + 1.1em.to-absolute(), page.width * 0.6))
        align(center, block(width: width, above: 0.6em, inset: (x: cell-inset), align(left, notes)))
      }
    }
  })
})
