"""Every built-in exercise reaches each target, and is marked there as our grader marks it."""

import pytest
from support.built_in import EXERCISES, variant_of
from support.lms.agreement import check_agreement
from support.lms.sitting import READERS


@pytest.mark.parametrize("exercise", EXERCISES)
def test_an_exercise_is_marked_as_we_mark_it(exercise, tmp_path):
    for name in READERS:
        check_agreement(name, tmp_path, variant_of(exercise))
