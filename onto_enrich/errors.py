"""The one error that callers need to catch."""


class OntoEnrichError(Exception):
    """A failure that the user can mend. Its one-line message names the file, the place, the cause and the way out."""


class UsageError(OntoEnrichError):
    """Options that are wrong or contradict each other."""
