"""Starting Voila and JupyterLab; the command line."""
