"""Readers of other people's files. They stand above the game, which never imports one."""
