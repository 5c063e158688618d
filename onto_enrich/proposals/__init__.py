"""The records that all parts share, their files, and people's decisions on them."""
