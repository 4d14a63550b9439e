"""Set Rushlight up in .venv beside this file, then run it.

python3 launch.py demo    try it in a browser
python3 launch.py test    run the tests; further arguments go to pytest
python3 launch.py lint    ruff, mypy and the import contract
python3 launch.py bench   measure speed and memory, on Linux
python3 launch.py docs    remake the manual's command reference and, with chromium, its pictures
python3 launch.py run     start the real bot; any other `rushlight` command works too
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(PROGRAMS / "python")
EXTRAS = {"demo": "demo", "test": "test", "lint": "test,lint", "docs": "test,screenshots"}
MODULES = {"bench": "tests.benchmark", "docs": "tests.manual"}


def install(extra: str) -> None:
    """Skipped when the same dependencies are there already."""
    wanted = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    receipt = ENVIRONMENT / f"installed-{extra}-{hashlib.sha256(wanted + bytes(ROOT)).hexdigest()[:12]}"
    if receipt.exists():
        return
    print("Installing into .venv, which takes a minute the first time.", file=sys.stderr)
    if not any(PROGRAMS.glob("pip*")):
        venv.create(ENVIRONMENT, with_pip=True)
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-c", "constraints.txt"]
    subprocess.run([*pip, "-e", f".[{extra}]" if extra else "."], cwd=ROOT, check=True)
    receipt.touch()


def main(arguments: list[str]) -> None:
    command, *rest = arguments or ["--help"]
    install(EXTRAS.get(command, ""))
    if command in ("test", "bench"):
        # They start the bot many times, and where Python is told not to cache bytecode, each would compile it anew.
        subprocess.run([PYTHON, "-m", "compileall", "-q", "bot", "cogs", "rules"], cwd=ROOT, check=True)
    if command == "test":
        subprocess.run([PYTHON, "-m", "pytest", "-q", "-n", "auto", "--dist", "worksteal", *rest], cwd=ROOT, check=True)
    elif command in MODULES:
        subprocess.run([PYTHON, "-m", MODULES[command], *rest], cwd=ROOT, check=True)
    elif command == "lint":
        for program, *options in (
            ["ruff", "check"],
            ["ruff", "format", "--check"],
            ["mypy"],
            ["lint-imports"],
        ):
            subprocess.run([PROGRAMS / program, *options], cwd=ROOT, check=True)
    elif os.name == "nt":
        subprocess.run([PYTHON, "-m", "bot", command, *rest], check=True)
    else:
        # In place of this process, so that a signal to stop reaches the bot itself.
        os.execv(PYTHON, [PYTHON, "-m", "bot", command, *rest])


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Rushlight needs Python 3.11 or later.")
    try:
        main(sys.argv[1:])
    except subprocess.CalledProcessError as failed:
        sys.exit(failed.returncode)
    except KeyboardInterrupt:
        pass
