"""From answers to marks: the grader's verdicts, under the instructor's rulings and overrides."""
