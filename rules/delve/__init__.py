"""What wears on a party below ground: its lights, its weariness, and its plans for the next turn."""
