"""What runs the screens. Each host gives them a page, a canvas, a worker and a place for data."""
