# The phrases that Paribus adds to questions. A wording.yaml in the instructor's folder replaces any of them.
answer-is: "The answer: {answer}"
as-percent: Answer in percent.
as-probability: Answer as a proportion, such as 0.25.
both-ends: Give the lower and the upper end.
count-variance: Count the error variance as a parameter.
expression-numbers: Write a formula with the printed coefficients.
expression-symbols: Write a formula, with b0, b1 and so on for the coefficients.
expression-variables: You may use {variables} in it.
fill-blanks: Fill in the blanks.
fill-in: Fill in the empty cells.
keep-precision: Keep full precision until the last step.
no-arithmetic: Give one number, not a sum.
output-with: "Output with {figure} equal to {value}"
paste-output: Paste the output as text, with its whole table of coefficients.
round: Round to {decimals} decimal places.
round-to-one: Round to 1 decimal place.
round-to-whole: Round to a whole number.
rubric: "A full answer does the following:"
script: >-
  Hand in a script, in R or Python, that reads the file and sets {variables}. It will also be run on other data
  with the same columns, so compute every result from the data, and do not round.
script-results: "On these data, {results}."
sentence: Write one sentence, with the direction, the size and the units.
sentence-approximate: Use the usual approximation for the percent.
sentence-derivative: Use the derivative.
sentence-exact: Use the exact percent.
sentence-holding-constant: Say what is held constant.
sentence-intercept: Write one sentence, with the size, the units and the case that it describes.
sentence-non-causal: Do not claim a cause.
sentence-step: Use the exact change over one unit.
source-none: The numbers are invented.
source-resample: "A random resample of real data. {credit}"
source-simulated: The data are simulated.
source-whole: "Real data. {credit}"
starter: Replace each {nothing} with your own code. Keep the names.
starter-model: the fitted model
starter-number: one number
tick-all: Choose all that apply.
wald: Use a Wald interval.
whole-number: Give a whole number.
