"""Complex numbers as pairs of real arrays, so that they mix with real ones and vectorise."""

from __future__ import annotations

import math
from dataclasses import dataclass

import jax
import jax.numpy as jnp
import numpy as np
from jax import Array, lax
from jax.typing import ArrayLike

from jaxspecial._numerics import tables
from jaxspecial._numerics.floats import binary_exponent, power_of_two
from jaxspecial._numerics.logarithm import log1p
from jaxspecial._numerics.polynomial import polynomial
from jaxspecial._numerics.regions import piecewise
from jaxspecial._xla.arithmetic import exp, log, rounded, sqrt


@jax.tree_util.register_dataclass
@dataclass(frozen=True)
class Complex:
    """Operators take a Complex, a real array or a Python float."""

    real: Array
    imag: Array

    @staticmethod
    def of(z: ArrayLike) -> Complex:
        return Complex(jnp.real(z), jnp.imag(z))

    @property
    def array(self) -> Array:
        return lax.complex(self.real, self.imag)

    @property
    def norm(self) -> Array:
        """|z|²."""
        return self.real * self.real + self.imag * self.imag

    @property
    def size(self) -> Array:
        """Of the larger part."""
        return jnp.maximum(jnp.abs(self.real), jnp.abs(self.imag))

    @property
    def times_i(self) -> Complex:
        return Complex(-self.imag, self.real)

    @property
    def square(self) -> Complex:
        x, y = self.real, self.imag
        return Complex((x - y) * (x + y), 2 * x * y)

    @property
    def moderate_reciprocal(self) -> Complex:
        """For a `norm` that is in range."""
        return Complex(self.real, -self.imag) * (1 / self.norm)

    @property
    def reciprocal(self) -> Complex:
        z, exponent = self.near_one()
        finite = z.moderate_reciprocal * power_of_two(-exponent)
        return jax.tree.map(lambda part: jnp.where(self.size == math.inf, 0, part), finite)

    @property
    def modulus(self) -> Array:
        z, exponent = self.near_one()
        return z.moderate_modulus * power_of_two(exponent)

    @property
    def moderate_modulus(self) -> Array:
        """For a `norm` that is in range."""
        return sqrt(self.norm)

    @property
    def root(self) -> Complex:
        """The principal square root. The sign of a zero chooses the side of the cut."""
        large = sqrt(0.5 * self.modulus + 0.5 * jnp.where(self.real < 0, -self.real, self.real))
        small = jnp.where(large == 0, 0, 0.5 * self.imag / large)
        left = Complex(small, large).negated_where(jnp.signbit(self.imag))
        return piecewise((self.real < 0, left), otherwise=Complex(large, small))

    @property
    def log(self) -> Complex:
        """The principal value, whose real part has an absolute error."""
        z, exponent = self.near_one()
        twos = exponent.astype(np.int32).astype(z.real.dtype)
        return Complex(math.log(2) * twos + 0.5 * log(z.norm), z.angle)

    @property
    def log1p(self) -> Complex:
        x, y, far = self.real, self.imag, (1 + self).log
        near = 0.5 * log1p(x * (2 + x) + y * y)
        return Complex(jnp.where(self.norm < 0.5, near, far.real), far.imag)

    @property
    def angle(self) -> Array:
        """atan2, from an arctangent within π/8 of 0."""
        x, y = jnp.abs(self.real), jnp.abs(self.imag)
        low, high = jnp.minimum(x, y), jnp.maximum(x, y)
        top, bottom, start = piecewise(
            (low > (math.sqrt(2) - 1) * high, (low - high, low + high, math.pi / 4)),
            otherwise=(low, high, jnp.zeros_like(low)),
        )
        t = jnp.where(low == 0, 0, top / bottom)
        angle = start + (t + t * (t * t) * polynomial(tables.ARCTAN(t), t * t))
        angle = jnp.where(y > x, math.pi / 2 - angle, angle)
        return jnp.copysign(jnp.where(self.real < 0, math.pi - angle, angle), self.imag)

    def near_one(self) -> tuple[Complex, Array]:
        """The number over a power of two, and that power's exponent."""
        largest = jnp.finfo(self.real.dtype).maxexp - 2
        exponent = jnp.clip(binary_exponent(self.size), -largest, largest)
        return jax.tree.map(rounded, self * power_of_two(-exponent)), exponent

    def times_exp(self, exponent: Complex) -> Complex:
        """It overflows only with its result, and a 0 in either factor outweighs the other."""
        turned = self * Complex(lax.cos(exponent.imag), lax.sin(exponent.imag))
        root = exp(0.5 * exponent.real)

        def grown(part: Array) -> Array:
            is_zero = (root == 0) | (self.size == 0)
            return piecewise(
                (is_zero, 0.0), (part == 0, part), otherwise=rounded(part * root) * root
            )

        return jax.tree.map(grown, turned)

    def conjugate_where(self, condition: Array) -> Complex:
        return Complex(self.real, jnp.where(condition, -self.imag, self.imag))

    def negated_where(self, condition: Array) -> Complex:
        return piecewise((condition, -self), otherwise=self)

    def __neg__(self) -> Complex:
        return Complex(-self.real, -self.imag)

    def __add__(self, other: Operand) -> Complex:
        if isinstance(other, Complex):
            return Complex(self.real + other.real, self.imag + other.imag)
        return Complex(self.real + other, self.imag)

    def __sub__(self, other: Operand) -> Complex:
        return self + -other

    def __rsub__(self, other: Operand) -> Complex:
        return -self + other

    def __mul__(self, other: Operand) -> Complex:
        if not isinstance(other, Complex):
            return Complex(self.real * other, self.imag * other)
        a, b, c, d = self.real, self.imag, other.real, other.imag
        return Complex(a * c - b * d, a * d + b * c)

    def __pow__(self, n: int) -> Complex:
        """For n ≥ 1."""
        return self * self ** (n - 1) if n > 1 else self

    __radd__ = __add__
    __rmul__ = __mul__


Operand = Complex | Array | float
