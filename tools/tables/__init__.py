"""What to fit: one module for each file of `jaxspecial/_coefficients`."""
