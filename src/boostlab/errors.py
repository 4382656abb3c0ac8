"""Errors that a person can act on. The command line prints them without a traceback."""


class BoostlabError(Exception):
    """The message names the cause and, where there is one, the way forward."""


class CannotConfine(BoostlabError):
    """This system lacks what it takes to confine students' code."""


class Ungradable(BoostlabError):
    """One submission cannot be given a score. The rest of the class is not affected."""
