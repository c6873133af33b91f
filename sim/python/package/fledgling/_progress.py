"""A progress bar for the work that Rust does."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tqdm import tqdm

Progress = Callable[[int, int | None], None]
"""Is told how much is done, and how much there is. Calling it also lets Python notice Ctrl-C."""


@contextmanager
def progress_bar(task: str, unit: str, shown: bool = True) -> Iterator[Progress]:
    """Show a bar on standard error, if the work takes more than a second."""
    with tqdm(
        desc=task, unit=f" {unit}", unit_scale=True, delay=1, leave=False, disable=not shown
    ) as bar:

        def advance(done: int, total: int | None) -> None:
            bar.total = total
            bar.update(done - bar.n)

        yield advance
