"""Run a module with discord.py pointed at a fake Discord: on_loopback.py URL MODULE [ARGUMENTS]."""

import runpy
import sys

import discord
import yarl

if __name__ == "__main__":
    url, module = sys.argv.pop(1), sys.argv.pop(1)
    assert yarl.URL(url).host == "127.0.0.1"
    discord.http.Route.BASE = f"{url}/api"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(url.replace("http", "ws")) / ""
    runpy.run_module(module, run_name="__main__")
