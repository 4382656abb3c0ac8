"""Errors that a person can act on. The command line prints them without a traceback."""


class BoostlabError(Exception):
    """The message names the cause and, where there is one, the way forward."""


class Ungradable(BoostlabError):
    """One submission cannot be given a score. The rest of the class is not affected."""
