// How a PDF looks. To change it, copy this file into your templates folder, and keep each function's name
// and arguments. Sizes are in em, so that they follow large print.

#let accent = rgb("#0b4a75")
#let muted = luma(85)
#let hairline = 0.5pt + luma(150)
#let small(body) = text(size: 0.82em, fill: muted, body)
#let mono = "DejaVu Sans Mono"
#let text-width() = page.width - 42mm
#let code(words) = text(font: mono, size: 0.8em, words)

// The scanner needs it at least this large, with white around it.
#let qr-code(svg) = image(bytes(svg), format: "svg", width: 14mm)

// The paper and the type, shared by exams, solutions and the marking key.
#let setup(exam, body) = {
  set document(title: exam.title)
  set page(paper: exam.paper, margin: (x: 21mm, top: 29mm, bottom: 21mm), header-ascent: 5mm)
  set text(font: "Libertinus Serif", size: if exam.large-print { 18pt } else { 11pt })
  set par(spacing: 0.9em, linebreaks: "simple")
  show raw: set text(font: mono)
  body
}

#let page-count = context [Page #here().page() of #counter(page).final().first()]

// The header looks its student up. Were it given the student, every version would have page settings of
// its own, and Typst could not reuse the layout of the passages that versions share.
#let page-header = context for found in query(<student>) {
  let (exam, student, solutions, codes) = found.value
  let words = text(size: if exam.large-print { 12pt } else { 9pt }, fill: muted, {
    if solutions [*Solutions* · ]
    exam.title
    linebreak()
    if student.name != "" [#box(student.name) · ]
    [ID #student.id · Version #student.code]
  })
  let qr = if here().page() <= codes.len() { qr-code(codes.at(here().page() - 1)) }
  grid(columns: (1fr, auto), column-gutter: 5mm, align: bottom, words, qr)
}

// `codes` holds a QR code for each page, or none at all.
#let pages(exam, student, solutions, codes, body) = {
  show: setup.with(exam)
  set page(header: page-header, footer: align(center, small(page-count)))
  [#metadata((exam, student, solutions, codes)) <student>]
  body
}

// For the marker, so in one size of type. A long exam has more questions in each row, to stay on the cover.
#let score-table(points, total) = {
  set text(size: 10pt)
  let scores = points.enumerate(start: 1).map(((number, worth)) => (str(number), worth)) + (([*Total*], total),)
  let across = calc.clamp(calc.ceil(scores.len() / 4), 10, 16)
  for row in scores.chunks(across) {
    block(breakable: false, spacing: 0.7em, table(
      columns: (4.4em, ..row.len() * ((text-width() - 4.4em) / across,)), rows: (auto, auto, 2.2em),
      align: center + horizon, stroke: hairline, inset: (x: 1pt, y: 4pt),
      small[Question], ..row.map(score => score.first()),
      small[Points], ..row.map(score => small(score.last())),
      small[Score],
    ))
  }
}

#let cover(exam, student, points, total, instructions) = {
  v(if exam.large-print { 0em } else { 3em })
  text(size: 1.2em, fill: accent, tracking: 0.04em, exam.course)
  block(above: 1em, text(size: 2.2em, weight: "bold", par(leading: 0.4em, exam.title)))
  line(length: 100%, stroke: 2pt + accent)
  v(1em)
  let to-fill = box(width: 100%, height: 1.6em, stroke: (bottom: 0.6pt))
  grid(
    columns: (auto, 1fr), column-gutter: 1.5em, row-gutter: 1.1em, align: bottom,
    small[Name], if student.name == "" { to-fill } else { text(size: 1.4em, student.name) },
    ..if student.name == "" { (small[Student ID], to-fill) },
    small[Exam ID], [#student.id #h(1.5em) #small[Version] #h(0.5em) #student.code],
  )
  v(2em)
  instructions
  v(2em)
  context score-table(points, total)
  colbreak() // a page break would keep Typst from reusing what it laid out for the solutions
}

// A student's question moves to a fresh page unless it fits whole, so that its table is in view with its parts.
#let question(number, points, code, source, solutions, pieces) = {
  block(sticky: true, above: 2em, below: 0.9em, width: 100%, inset: (bottom: 0.45em), stroke: (bottom: 0.8pt + accent))[
    #text(size: 1.2em, weight: "bold", fill: accent)[Question #number] #h(1fr) #points
  ]
  let origin = small((source + " Variant " + code + ".").trim())
  // A solution may end at the very foot of a page, and would leave this line alone on the next.
  if solutions { block(sticky: true, origin) }
  for (place, piece) in pieces.enumerate(start: 1) {
    // Typst knows a block by its line and its turn. With a line of their own, the worked steps leave the other
    // blocks the same in both copies, and those are laid out only once.
    if piece.worked { block(width: 100%, spacing: 0.9em, piece.body); continue }
    let last = place == pieces.len()
    block(
      width: 100%, above: piece.above, below: 0.9em, breakable: piece.breakable,
      sticky: not last and (piece.sticky or not solutions),
      { piece.body; if last and not solutions { block(above: 1em, origin) } },
    )
  }
}

#let lead(body) = (body: body, worked: false, above: 0.9em, breakable: true, sticky: false)

// `tall` says that the part may not fit on one page. The points and the id end the last line, or take the next.
#let part(label, id, points, prompt, instruction, form, tall: false) = (
  worked: false, above: 1.3em, breakable: tall, sticky: true,
  body: block(width: 100%, inset: (left: if label == "" { 0em } else { 2.1em }), {
    if label != "" { box(width: 0pt, move(dx: -2.1em, box(width: 2.1em, strong(label)))) }
    prompt
    if instruction != none { parbreak(); text(style: "italic", fill: muted, instruction) }
    [ #box()#h(1fr)#sym.wj~#box(small[#points · #code(id)])]
    block(width: 100%, above: 0.9em, form)
  }),
)

#let solution(body) = (
  worked: true,
  body: block(width: 100%, inset: (left: 1em, y: 0.3em), stroke: (left: 2pt + rgb("#16693f")), body),
)

// What questions are made of.

#let shrunk(body, room) = {
  let needed = measure(body).width
  if needed <= room { body } else { scale(room / needed * 100%, reflow: true, box(width: needed, body)) }
}

// A piece of a formula that can't break.
#let fit(body) = context box(shrunk(body, text-width() - 10em.to-absolute()))

#let long-side(letters, body) = context {
  if (letters * 0.55em + 7em).to-absolute() < text-width() { box(body) } else { body }
}

// A displayed formula breaks between its sides, and inside a side only if that is wider than the page.
#let formula(..sides) = block(width: 100%, spacing: 0.9em, inset: (y: 0.15em), align(center, {
  set text(top-edge: "bounds", bottom-edge: "bounds")
  par(leading: 0.6em, sides.pos().join([ ]))
}))

// `letters` is a generous guess at the width. Measuring is slow, so it is kept for tables that may not fit.
#let data-table(sides, header, rows, letters: 999, footer: (), caption: none, note: none) = {
  let head = if header == () { () } else { (table.header(..header.map(strong)), table.hline(stroke: 0.5pt)) }
  let foot = if footer == () { () } else { (table.hline(stroke: 0.5pt), ..footer.flatten()) }
  let body = table(
    columns: sides.len(), align: sides.map(side => side + bottom), stroke: none, inset: (x: 0.7em, y: 0.33em),
    table.hline(stroke: 0.9pt), ..head, ..rows.flatten(), ..foot, table.hline(stroke: 0.9pt),
  )
  block(width: 100%, inset: (y: 0.25em), spacing: 1.1em, breakable: rows.len() > 18, align(center, {
    if caption != none { block(sticky: true, below: 0.6em, strong(caption)) }
    context {
      let may-overflow = sides.len() > 3 and letters * 0.55em.to-absolute() > text-width()
      if may-overflow and rows.len() <= 18 { layout(room => shrunk(body, room.width)) } else { body }
    }
    if note != none { block(above: 0.6em, small(note)) }
  }))
}

// The type shrinks until the longest line fits, since wrapping would break the columns.
#let printout(source) = layout(room => {
  let lines = source.split("\n")
  let longest = calc.max(1, ..lines.map(line => line.codepoints().len()))
  let size = calc.max(6pt, calc.min(0.78em.to-absolute(), (room.width - 13pt) / (0.605 * longest)))
  block(width: 100%, inset: 6pt, stroke: hairline, radius: 2pt, breakable: lines.len() > 36, {
    set par(leading: 0.55em)
    show raw: set text(size: size)
    raw(source, block: true)
  })
})

#let plot(svg, pixels, alt) = layout(room => align(center, image(
  bytes(svg), format: "svg", alt: alt, width: calc.min(room.width, pixels * 0.066em.to-absolute()),
)))

#let download(name) = block(small[File supplied with this exam: #code(name)])

// Where answers go.

#let answer-box(width) = box(width: width, height: 2.1em, baseline: 0.75em, stroke: 0.7pt, radius: 2pt)
#let after-working(body) = block(width: 100%, inset: (top: 3.6em), body)

#let number-answer(unit) = after-working[Answer #h(0.4em) #answer-box(9em) #h(0.4em) #unit]
#let interval-answer() = after-working[From #h(0.4em) #answer-box(7em) #h(0.4em) to #h(0.4em) #answer-box(7em)]
#let formula-answer(label) = after-working[#label #h(0.4em) #answer-box(1fr)]
#let ruled-lines(count) = grid(columns: 1fr, rows: count * (2em,), stroke: (bottom: hairline), ..count * ([],))

#let blank = box(width: 5.5em, height: 1.4em, baseline: 0.15em, stroke: (bottom: 0.6pt))
#let blanks(body) = { set par(leading: 1em); body }

// Circles for one answer, squares for several. Only solutions have a `right` option.
#let options(choices, multiple, short) = {
  let entries = choices.map(((letter, body, right)) => {
    let mark = box(
      width: 1.35em, height: 1.35em, stroke: 0.6pt, radius: if multiple { 8% } else { 50% },
      fill: if right { black },
      align(center + horizon, text(size: 0.8em, fill: if right { white } else { black }, letter)),
    )
    [#mark#h(0.6em)#body]
  })
  if short { par(leading: 0.8em, entries.map(box).join([#h(1.8em, weak: false) ])) } else {
    for entry in entries { block(spacing: 0.6em, par(hanging-indent: 1.95em, entry)) }
  }
}

// Each version is (name, id, code, rows), and each row is (question, part's id, answer, points).
#let marking-key(exam, versions) = {
  show: setup.with(exam + (large-print: false))
  set page(columns: 2, margin: (x: 14mm, top: 20mm, bottom: 14mm), header: [*Marking key* · #exam.title])
  set text(size: 8.5pt)
  for (name, id, code, rows) in versions {
    block(breakable: rows.len() > 30, below: 1.6em, table(
      columns: (auto, auto, 1fr, auto), align: (left, left, left, right), stroke: none, inset: (x: 3pt, y: 2.2pt),
      table.header(table.cell(colspan: 4, fill: luma(232))[*#id* #h(0.5em) #box(name) #h(1fr) #code]),
      ..rows.flatten(),
    ))
  }
}
