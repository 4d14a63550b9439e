"""`rushlight`, as if hours had gone by: later.py HOURS [ARGUMENTS]."""

import sys
from datetime import timedelta
from functools import partial

from bot import cli, running
from bot.service import system_now

if __name__ == "__main__":
    ahead = timedelta(hours=float(sys.argv.pop(1)))
    running.create_bot = partial(running.create_bot, now=lambda: system_now() + ahead)
    sys.exit(cli.main())
