"""Takes the examples out of the README and the docs, and runs them as a reader would."""

import contextlib
import io
import re
import shlex
import shutil
from pathlib import Path

import spacy.cli
from typer.testing import CliRunner

from spacy_paraphrase import cli

ROOT = Path(__file__).parents[1]
PROGRAMS = {"spacy-paraphrase ": cli.app, "python -m spacy ": spacy.cli.app}
#: Commands that install or download, or never end. tests/test_project.py runs the project's workflows.
NOT_RUN = re.compile(r"pip install |python -m spacy (download|project) |dask |spacy-paraphrase judge serve ")


def read(path):
    return Path(path).read_text("utf-8-sig")


def write(path, text):
    Path(path).write_text(text, "utf-8")


def fences(page):
    return re.findall(r"^```(\w*)\n(.*?)^```", read(ROOT / page), re.M | re.S)


def blocks(page, language):
    return [text for name, text in fences(page) if name == language]


def examples(page):
    """Each command or piece of Python, with the output that the page shows for it, or None."""
    found = fences(page)
    for (language, text), (following, shown) in zip(found, [*found[1:], ("", "")], strict=True):
        if language == "python":
            yield language, text, shown if following == "text" else None
        elif language == "sh":
            yield from ((language, line, None) for line in text.replace("\\\n", "").splitlines() if line)
        elif language == "console":
            yield from ((language, *step.split("\n", 1)) for step in re.split(r"^\$ ", text, flags=re.M)[1:])


def copy_clone(folder):
    """The files of a clone that examples name."""
    for name in ("assets", "configs", "docs/examples"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("downloads"))


def shell(line):
    """The standard output of a command, or of commands joined by pipes, run in this process."""
    output = None
    for command in line.split(" | "):
        (program,) = [program for program in PROGRAMS if command.startswith(program)]
        arguments = shlex.split(command.removeprefix(program), comments=True)
        result = CliRunner().invoke(PROGRAMS[program], arguments, input=output, catch_exceptions=False)
        assert result.exit_code == 0, f"{command}\n{result.output}"
        output = result.stdout
    return output


class Reader:
    """Goes through a page's examples in order, in the current folder, and checks the output that it shows."""

    def __init__(self, page):
        self.page = page
        self.left = [example for example in examples(page) if not NOT_RUN.match(example[1])]
        self.names = {}

    def run(self, words, options=""):
        """Run the next example, which must have these words, and return what it prints."""
        language, code, shown = self._next(words)
        printed = self._python(code) if language == "python" else shell(f"{code} {options}")
        if shown is not None:
            assert printed == shown
        return printed

    def skip(self, *words):
        for each in words:
            self._next(each)

    def _next(self, words):
        assert self.left and words in self.left[0][1], f"{self.page} goes on with {self.left[:1]}"
        return self.left.pop(0)

    def _python(self, code):
        with contextlib.redirect_stdout(io.StringIO()) as output:
            exec(code, self.names)
        return output.getvalue()
