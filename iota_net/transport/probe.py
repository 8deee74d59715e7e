"""Why a handshake was dropped. A wrong code and a firewall look the same to ZeroMQ."""

import asyncio

from iota_net.protocol.messages import Address

_GREETING = b"\xff" + bytes(8) + b"\x7f\x03\x00" + b"CURVE".ljust(52, b"\0")
_PATIENCE = 2.0
_STAYS_FOR = 0.1


async def waits_for_a_key(address: Address, source: str | None) -> bool | None:
    """Whether ZeroMQ's opening is answered there, and the line then stays up for our key.

    None if it cannot be told.
    """
    has_greeted, local = None, (source, 0) if source else None
    try:
        async with asyncio.timeout(_PATIENCE) as timeout:
            reader, writer = await asyncio.open_connection(
                address.ip, address.port, local_addr=local
            )
            try:
                writer.write(_GREETING)
                has_greeted = b"CURVE" in await reader.readexactly(len(_GREETING))
                timeout.reschedule(asyncio.get_running_loop().time() + _STAYS_FOR)
                await reader.read(1)
            finally:
                writer.close()
    except TimeoutError:
        return has_greeted
    except (ConnectionResetError, ConnectionAbortedError, BrokenPipeError, EOFError):
        pass
    except OSError:
        return None
    return False
