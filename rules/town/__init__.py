"""Shopping, hiring, sharing out treasure and advancing."""
