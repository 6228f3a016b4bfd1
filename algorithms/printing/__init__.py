"""Maps to hand on."""
