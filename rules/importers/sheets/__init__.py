"""Characters from elsewhere: reading a sheet as it was written, and bringing it into the campaign."""
