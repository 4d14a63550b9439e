"""`rushlight`, with a round of upkeep five times a second."""

import sys

from bot import cli, upkeep

if __name__ == "__main__":
    upkeep.ROUND_SECONDS = 0.2
    sys.exit(cli.main())
