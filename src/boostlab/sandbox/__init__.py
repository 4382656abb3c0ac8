"""Running notebooks in confined forks of a warm process.

In the grader: `session`, `client` and `fork`. In the warm process: `server`.
In each fork: `confine`, `worker`, `runner`, `statements` and `outputs`.
Requests go down as pickles. Only JSON comes back.
"""
