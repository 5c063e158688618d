"""The one ranker that places classes and types individuals."""
