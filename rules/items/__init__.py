"""Things: their kinds, who holds each, and what is worn or in hand."""
