from my_course.quantities.run import Run

from paribus.generator.vocabulary import misconception


@misconception("rise-times-slope", Run, feedback="The slope is rise over run, so divide by it.")
def rise_times_slope(asked):
    return asked.rise * asked.slope
