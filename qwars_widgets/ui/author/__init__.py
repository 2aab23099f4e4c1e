"""The editor in which an instructor writes an exercise."""
