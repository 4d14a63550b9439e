"""What the party finds, where it lies, and how it is sold and shared."""
