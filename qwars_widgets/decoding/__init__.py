"""Error models, matching, circuit distance and sampling."""
