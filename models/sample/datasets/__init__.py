"""One module a file of the sample: `build(city, progress)`, and a line in the catalogue."""
