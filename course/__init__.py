"""A class and its exam: rosters and answers in, marks and reports out.

Each command has the module of its name, such as `build`, `grade` or `appeal`. All work on the `record`:

    answers/, lms/, scan/  -->  record/  -->  marking/  -->  results/, report/
"""
