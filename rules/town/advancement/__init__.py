"""What characters carry from one delve to the next: experience and spells."""
