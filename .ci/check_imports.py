"""Fails if the files of any crate import each other in a circle.

A name counts as coming from the file that defines it, whatever re-exports it passes through.
"""

import re
import subprocess
import sys
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

Name = tuple[str, ...]
USE = re.compile(r"^\s*(pub(?:\(\w+\))? )?use ([^;]+);", re.MULTILINE)


def flatten(tree: str) -> Iterator[Name]:
    """The paths in a `use` tree such as `a::{b, c::{d, e}}`."""
    prefixes: list[Name] = [()]
    path: Name = ()
    for token in re.findall(r"\w+|[{},]", re.sub(r"\bas \w+", "", tree) + ","):
        if token == "{":
            prefixes.append(prefixes[-1] + path)
        elif token not in "},":
            path += (token,)
            continue
        elif path:
            yield prefixes[-1] + path
        if token == "}":
            prefixes.pop()
        path = ()


class Crate:
    """The modules under one `src` folder, without their comments and tests."""

    def __init__(self, source: Path) -> None:
        self.code: dict[Name, str] = {}
        for file in source.rglob("*.rs"):
            parts = file.relative_to(source).with_suffix("").parts
            module = parts[:-1] if parts[-1] in ("mod", "lib", "main") else parts
            text = file.read_text(encoding="utf-8").split("#[cfg(test)]\nmod tests")[0]
            self.code[module] = self.code.get(module, "") + re.sub(r"//.*", "", text)

    def home(self, module: Name, path: Name) -> Name | None:
        """The module that defines what `path` means in `module`, if that is in this crate."""
        for index, name in enumerate(path):
            if name == "crate":
                module = ()
            elif name == "super":
                module = module[:-1]
            elif (*module, name) in self.code:
                module = (*module, name)
            elif name != "self":
                if index == 0:
                    return None
                for _, tree in USE.findall(self.code[module]):
                    for used in flatten(tree):
                        if used[-1] == name:
                            return self.home(module, used)
                break
        return module

    def imports(self, module: Name) -> set[Name]:
        """The other modules whose items `module` uses."""
        code = self.code[module]
        rest = USE.sub("", code)
        paths = [tuple(path.split("::")) for path in re.findall(r"\w+(?:::\w+)+", rest)]
        for is_reexport, tree in USE.findall(code):
            paths += [
                path
                for path in flatten(tree)
                if not is_reexport or re.search(rf"(?<!mod )\b{path[-1]}\b", rest)
            ]
        homes = (self.home(module, path) for path in paths)
        return {home for home in homes if home is not None and home != module}


def main() -> int:
    manifests = subprocess.check_output(["git", "ls-files", "*Cargo.toml"], text=True).split()
    circles = 0
    for source in (Path(manifest).parent / "src" for manifest in manifests):
        crate = Crate(source)
        try:
            TopologicalSorter({module: crate.imports(module) for module in crate.code}).prepare()
        except CycleError as error:
            names = ("::".join(("crate", *module)) for module in reversed(error.args[1]))
            print(f"{source}: {' -> '.join(names)}", file=sys.stderr)
            circles += 1
    print(f"{circles} of {len(manifests)} manifests have a circle of imports.")
    return 1 if circles else 0


if __name__ == "__main__":
    sys.exit(main())
