"""The save designer: legal matrices for new classes, by the two methods of quibish.blogspot.com."""
