# Twenty questions, each answered with one number or one letter.
title: Twenty questions
questions:
  - {id: q1, exercise: dummies.variable-type}
  - {id: q2, exercise: dummies.group-mean}
  - {id: q3, exercise: dummies.which-number}
  - {id: q4, exercise: factors.level-mean}
  - {id: q5, exercise: factors.pairwise}
  - {id: q6, exercise: factors.reference-from-output}
  - {id: q7, exercise: contrasts.trend-shape}
  - {id: q8, exercise: scaling.standardise}
  - {id: q9, exercise: polynomials.which-derivative}
  - {id: q10, exercise: polynomials.effect-at}
  - {id: q11, exercise: polynomials.turning-point}
  - {id: q12, exercise: polynomials.one-unit-step}
  - {id: q13, exercise: logs.level-log}
  - {id: q14, exercise: logs.elasticity}
  - {id: q15, exercise: logs.when-shortcut-fails}
  - {id: q16, exercise: interactions.effect-at}
  - {id: q17, exercise: interactions.group-slope}
  - {id: q18, exercise: interactions.crossing}
  - {id: q19, exercise: glm.probability}
  - {id: q20, exercise: glm.odds-ratio}
