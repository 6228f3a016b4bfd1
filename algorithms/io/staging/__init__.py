"""How files are kept safe: written aside, checked, and put in place together."""
