"""Opens a copy of a workflow, as the toolbox offers “Edit Model” only for the user's models."""
