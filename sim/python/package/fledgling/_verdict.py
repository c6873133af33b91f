"""What a search concludes."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Verdict:
    """Whether any course can kill a bird. It is true only if the bird is immortal.

    immortal: True or False, or None if the search met its limit first.
    course: The gaps of a course that kills the bird, if one does. None with fewer pipes does.
    states: How many states the search reached.
    """

    immortal: bool | None
    course: list[int] | None
    states: int

    def __bool__(self) -> bool:
        return self.immortal is True

    def __str__(self) -> str:
        if self.immortal:
            return f"immortal: no course can kill this bird ({self.states} states searched)"
        if self.course is None:
            return f"undecided: the search met its limit after {self.states} states"
        return f"mortal: this course kills the bird: {' '.join(map(str, self.course))}"
