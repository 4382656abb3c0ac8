"""Release and grade notebook assignments on nbgrader."""
