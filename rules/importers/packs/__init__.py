"""Packs: a referee's content as one TOML document. Each section is a module here."""
