"""The standard normal distribution's masses, with their digits in the far tails."""

import math
from typing import NamedTuple

import jax.numpy as jnp
from jax import Array

from jaxspecial._core import differentiable
from jaxspecial._erf.erf import error_function
from jaxspecial._erf.ndtr import mills
from jaxspecial._numerics import GAUSS_LEGENDRE, Scaled, exp, log_ratio, piecewise, quotient

_ROOT_HALF, _RAISE = math.sqrt(0.5), 2.0**24


class Mass(NamedTuple):
    """A width times the density at `peak`, which is the interval's point nearest to 0.

    The width is `raised`, as the far end's part in its slopes may be near underflow.
    """

    peak: Array
    raised: Array

    @staticmethod
    def between(a: Array, b: Array) -> "Mass":
        near, far = piecewise((b < 0, (-b, -a)), otherwise=(a, b))
        return Mass(piecewise((b < 0, b), (a > 0, a), otherwise=0.0), _raised_width(near, far))

    @property
    def log_width(self) -> Array:
        return log_ratio(self.raised, jnp.full_like(self.raised, _RAISE))

    def over(self, other: "Mass") -> Array:
        return (Scaled.exp(-self._fall(other)) * quotient(self.raised, other.raised)).value

    def log_over(self, other: "Mass") -> Array:
        return log_ratio(self.raised, other.raised) - self._fall(other)

    def _fall(self, other: "Mass") -> Array:
        return 0.5 * (self.peak - other.peak) * (self.peak + other.peak)


def log_density(z: Array, a: Array, b: Array) -> Array:
    """Given a ≤ z ≤ b."""
    whole = Mass.between(a, b)
    inside = -0.5 * (z - whole.peak) * (z + whole.peak) - whole.log_width
    return jnp.where(jnp.isinf(z), -math.inf, inside)


@differentiable()
def _raised_width(near: Array, far: Array) -> Array:
    span = far - near
    fall = 0.5 * span * (near + far)
    narrow = sum(w * exp(-t * span * (near + 0.5 * t * span)) for t, w in GAUSS_LEGENDRE(span))
    beyond = jnp.where(far == math.inf, 0, Scaled.exp(-fall, _RAISE * mills(far)).value)
    across = error_function(_ROOT_HALF * far) - error_function(_ROOT_HALF * near)
    return piecewise(
        (near <= 0, _RAISE * math.sqrt(math.pi / 2) * across),
        (fall < 1, _RAISE * span * narrow),
        otherwise=_RAISE * mills(near) - beyond,
    )
