"""The two ways in which a command ends badly. Each carries a sentence for the player."""


class Failure(Exception):
    status = 1


class WrongUsage(Failure):
    status = 2
