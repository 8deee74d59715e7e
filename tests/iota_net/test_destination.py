"""Choosing among the tables that answer a code."""

from iota_net import limits
from iota_net.protocol.messages import VERSION, Address, Beacon
from iota_net.table.finding.destination import Attempt, Destination

OLD, NEW = Address("10.0.0.2", 24474), Address("10.0.0.3", 24464)


def beacon(host):
    return Beacon(VERSION, host, host, 24464, needs_code=True, players=1, started=False)


def two_hosts_and_one_beacon():
    attempt = Attempt(Destination(tables=frozenset({"Vera"}), elsewhere=frozenset({OLD})), 0)
    attempt.found(NEW, beacon("Anna"))
    for address in (OLD, NEW):
        attempt.answered(address, 0.1, is_hosting=True)
    assert not attempt.choose(0.1)
    assert attempt.deadline > 0.2
    return attempt


def test_tables_are_listed_as_soon_as_each_has_said_whose_it_is():
    attempt = two_hosts_and_one_beacon()
    attempt.found(OLD, beacon("Vera"))
    assert not attempt.choose(0.2)
    assert attempt.deadline == 0.2
    assert attempt.failure.tables == {OLD: beacon("Vera"), NEW: beacon("Anna")}


def test_a_table_whose_beacon_never_comes_is_listed_by_its_address():
    attempt = two_hosts_and_one_beacon()
    assert not attempt.choose(limits.WAIT_FOR_OTHER_TABLES)
    assert attempt.deadline == limits.WAIT_FOR_OTHER_TABLES
    assert attempt.failure.tables == {OLD: None, NEW: beacon("Anna")}
