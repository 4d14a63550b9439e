"""The mechanics of Torchbearer, first edition, apart from its conflicts."""
