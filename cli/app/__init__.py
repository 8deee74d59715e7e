"""The application: every flow, written once and free of any front end.

A flow is a coroutine that takes a `FrontEnd`, and shows one `Activity` after another on it: a form,
a table, a puzzle. An activity says what there is to see, as data and sentences, and what is on
offer. The screen, plain mode and the page only draw that, and call what the player chooses.
`front_end.py` has the whole contract.
"""
