"""What characters do with their things: finding, using, giving and bequeathing them."""
