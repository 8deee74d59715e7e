"""The rule sets, by name. The first is the default."""

from collections.abc import Mapping
from types import MappingProxyType

from engine.rules.classic import Classic
from engine.rules.interface import Rules
from engine.rules.yotta import Yotta

RULES_BY_NAME: Mapping[str, Rules] = MappingProxyType({"yotta": Yotta(), "classic": Classic()})
RULE_SETS = tuple(RULES_BY_NAME)
