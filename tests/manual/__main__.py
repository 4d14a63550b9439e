import asyncio
import shutil
import sys

from tests.manual import map_pictures, pages, screenshots

pages.remake()
map_pictures.redraw()
if not shutil.which("chromium"):
    sys.exit("The reference and the maps are made. The screenshots need chromium on the PATH.")
asyncio.run(screenshots.retake())
