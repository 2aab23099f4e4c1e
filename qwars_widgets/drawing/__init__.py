"""Pictures: a state becomes shapes, which a canvas or SVG paints."""
