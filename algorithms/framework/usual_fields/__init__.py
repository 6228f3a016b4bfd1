"""Fields that go by their usual names: preselected in dialogs, and found when left empty."""
