"""What every algorithm is built on. It knows no workflow."""
