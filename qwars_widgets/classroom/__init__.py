"""A class: who teaches it, who has joined, what is assigned, and how everyone is doing."""
