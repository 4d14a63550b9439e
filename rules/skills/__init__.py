"""Using the skills and senses that a class gives."""
