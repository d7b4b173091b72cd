"""Times a build to each learning platform, small and large, as whole processes."""

from paper import ON_PAPER, time_builds

from paribus.publisher.format import format_names


def measure() -> dict[str, float]:
    return time_builds(name for name in format_names() if name not in ON_PAPER)
