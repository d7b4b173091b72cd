title: Everything
questions:
  - {id: q, exercise: everything, story: wages}
