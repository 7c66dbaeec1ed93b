"""The error that the command line reports in one line, with status 2."""


class FourfoldError(Exception):
    """Something that the user can put right. The message names the cause."""
