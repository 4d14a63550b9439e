"""The skeleton: a character who falls apart, and gets up again."""
