"""A camera over the table: frames become throws. OpenCV loads only once a camera is used."""
