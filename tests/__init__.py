import sys

# Whatever the environment says, or each worker would compile all the tests and Hypothesis again.
sys.dont_write_bytecode = False
