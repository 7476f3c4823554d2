"""The leak oracle: however a transfer damages a file, under version 2 no secret in it reaches the output, a
message or a report. test_leaks.py runs it.

To cover a new kind of file, add a function to cases.py. An example in examples/ is picked up by itself. A new
kind of damage is a function in damage.py.
"""
