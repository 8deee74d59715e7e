import asyncio
import select
import socket

import ifaddr
import pytest

from iota_net import limits
from iota_net.protocol import wire
from iota_net.protocol.messages import Beacon, Query
from iota_net.transport import discovery
from iota_net.transport.interfaces import own_ips


@pytest.mark.parametrize(
    "virtual", ["docker0", "bridge100", "utun3", "VirtualBox Host-Only Ethernet Adapter"]
)
def test_the_join_line_shows_the_real_network_before_a_virtual_one(monkeypatch, virtual):
    named = {"lo": "127.0.0.1", virtual: "192.168.56.1", "Wi-Fi": "10.0.0.7"}
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in named.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr("iota_net.transport.interfaces._is_ours", lambda ip: True)
    monkeypatch.delenv("IOTA_BIND")  # nothing here opens a socket
    assert own_ips() == ("10.0.0.7", "192.168.56.1")


def test_a_flood_of_queries_gets_only_so_many_answers(monkeypatch):
    asked = 3 * limits.BEACON_BURST
    answers = []

    async def flood(asker):
        responder = discovery.Responder(Beacon(1, "a" * 32, "Anna", 1, True, 1, False), print)
        for _ in range(asked):
            asker.sendto(wire.encode(Query(1)), ("127.0.0.1", discovery.discovery_port()))
            wanted = min(len(answers) + 1, limits.BEACON_BURST)
            for _ in range(1000 if len(answers) < wanted else 2):
                await asyncio.sleep(0)  # lets it read
                if select.select([asker], [], [], 0.01 * (len(answers) < wanted))[0]:
                    answers.append(asker.recv(limits.MAX_DATAGRAM))
                    break
        responder.close()

    monkeypatch.setattr(limits, "BEACON_RATE", 0.0)
    with (
        socket.socket(type=socket.SOCK_DGRAM) as asker,
        asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner,
    ):
        runner.run(flood(asker))
    assert len(answers) == limits.BEACON_BURST
