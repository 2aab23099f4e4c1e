"""Writing the whole course as plain files for any static host."""
