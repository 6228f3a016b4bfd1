"""The parameters of inputs that several algorithms take. Their readers are in read/."""
