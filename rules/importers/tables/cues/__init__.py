"""What a number, a header or a line says. Every later stage asks."""
