"""A rate limit."""


class RateLimit:
    """Lets `burst` things through at once, and `rate` a second in the long run."""

    def __init__(self, rate: float, burst: int) -> None:
        self._rate, self._burst = rate, burst
        self._left, self._at = float(burst), 0.0

    def take(self, now: float, cost: int = 1) -> bool:
        """Anything passes while the balance is positive. A large cost leaves a debt."""
        self._left = min(self._burst, self._left + (now - self._at) * self._rate)
        self._at = now
        if self._left < 1:
            return False
        self._left -= cost
        return True
