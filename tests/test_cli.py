import pytest
from typer.testing import CliRunner

from spacy_paraphrase import __version__, cli


def failing_with(cause):
    def app(**_):
        raise SystemError("returned a result with an exception set") from cause

    return app


def test_ctrl_c_during_compiled_code_ends_quietly(monkeypatch):
    monkeypatch.setattr(cli, "app", failing_with(KeyboardInterrupt()))
    with pytest.raises(SystemExit, match="130"):
        cli.main()


def test_another_failure_of_compiled_code_is_not_hidden(monkeypatch):
    monkeypatch.setattr(cli, "app", failing_with(MemoryError()))
    with pytest.raises(SystemError):
        cli.main()


def test_version():
    assert CliRunner().invoke(cli.app, ["--version"]).stdout == f"{__version__}\n"
