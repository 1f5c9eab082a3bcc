"""As a program, `pusoydos` as if from a later release, whose scripts say that they have run."""

import runpy

from pusoydos.server.pages import assets

if __name__ == "__main__":
    stripped = assets._stripped
    mark = b"\nglobalThis.nextRelease = true;\n"
    assets._stripped = lambda path, source: stripped(path, source) + mark * path.endswith(".js")
    runpy.run_module("tests.support.steady", run_name="__main__")
