def collect() -> None:
    raise NotImplementedError


def export() -> None:
    raise NotImplementedError
