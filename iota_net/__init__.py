"""The table: hosting, joining, surviving the loss of anyone, and saving.

Saves of every release stay readable. The messages and these Python names are internal.
"""
