"""Files, links and other libraries' circuits."""
