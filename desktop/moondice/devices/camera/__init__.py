"""A camera over the table: frames become throws. OpenCV loads only once one is opened."""
