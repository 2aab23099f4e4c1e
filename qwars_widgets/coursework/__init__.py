"""Class lists, handouts, what students hand in, and grades."""
