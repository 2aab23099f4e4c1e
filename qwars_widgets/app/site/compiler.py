"""Turning an archive's source into bytecode. It runs in the site's Python, which is not ours."""

import marshal
from importlib.util import MAGIC_NUMBER
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo


def compile_archive(source: str, target: str) -> None:
    with ZipFile(source) as plain, ZipFile(target, "w") as compiled:
        for name in plain.namelist():
            content = plain.read(name)
            if name.endswith(".py"):
                code = compile(content, name, "exec", dont_inherit=True, optimize=2)
                # The header's flags say that there is no source to check it against.
                name, content = f"{name}c", MAGIC_NUMBER + b"\1" + bytes(11) + marshal.dumps(code)
            compiled.writestr(ZipInfo(name), content, ZIP_DEFLATED)
