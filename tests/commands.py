"""Running `qwars` in this process, which is much quicker than starting one."""

from contextlib import chdir, redirect_stderr, redirect_stdout
from io import StringIO
from subprocess import CompletedProcess
from unittest.mock import patch

import pytest

from qwars_widgets.app.cli import main


def run_qwars(*arguments, cwd="."):
    command, out, err = ["qwars", *map(str, arguments)], StringIO(), StringIO()
    with (
        chdir(cwd),
        patch("sys.argv", command),
        redirect_stdout(out),
        redirect_stderr(err),
        pytest.raises(SystemExit) as ending,
    ):
        main()
    return CompletedProcess(command, ending.value.code, out.getvalue(), err.getvalue())
