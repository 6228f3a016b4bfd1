"""The methods: arrays in, arrays out. Nothing here imports QGIS."""
