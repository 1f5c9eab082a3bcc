"""Bad usage or input ends a command with one line and exit status 2."""

import sys

import typer

BAD_INPUT = 2
INTERRUPTED = 130


class CommandError(Exception):
    """A cause that the user can fix, in words that they can act on."""


def run(app: typer.Typer) -> int:
    """Run the command line and give its exit status."""
    try:
        status = app(prog_name="pusoydos", standalone_mode=False)
    except CommandError as error:
        return _complain(str(error))
    except typer.TyperException as error:
        return _complain(error.format_message())
    except ModuleNotFoundError as error:
        if error.name != "numba":
            raise
        from pusoydos.machine_code import WITHOUT_NUMBA

        return _complain(WITHOUT_NUMBA)
    except typer.Abort:
        return INTERRUPTED
    return status if isinstance(status, int) else 0


def _complain(message: str) -> int:
    # The message may quote the user's input, which must not reach the terminal as escapes.
    line = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in " ".join(message.split()))
    print(f"pusoydos: {line}", file=sys.stderr)
    return BAD_INPUT
