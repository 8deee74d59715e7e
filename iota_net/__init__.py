"""The table: hosting, joining, surviving the loss of anyone, and saving.

The protocol and the save format are stable. These Python names are not: they serve `cli`.
"""
