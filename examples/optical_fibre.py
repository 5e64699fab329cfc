"""Finds the modes and the dispersion of a step-index fibre, and designs one, with no SciPy.

The modes are the LP modes of a weakly guiding fibre (Gloge 1971), and the cladding is fused silica
(Malitson 1965). Each mode is a root between two zeros of Bessel functions. Dispersion is a second
derivative of that root in the wavelength, and the design differentiates it twice more. Writes
`optical_fibre.png`.
"""

import jax
import jax.numpy as jnp
import matplotlib.pyplot as plt
import numpy as np
from jax import Array

import jaxspecial as js

# Sellmeier's formula for silica: the strength of each resonance, and its wavelength in µm.
RESONANCES = (0.6961663, 0.0684043), (0.4079426, 0.1162414), (0.8974794, 9.896161)
# The core's radius in µm, and by how many per cent its index exceeds the cladding's.
STANDARD = 4.1, 0.36
# The wavelength of zero dispersion, and the cut-off of the second mode, in µm.
WANTED = 1.55, 1.05
# Turns −λ·d²n/dλ², with λ in µm, into ps/(nm·km).
PER_LIGHT_SPEED = 1e12 / 299_792_458


def cladding_index(wavelength: Array) -> Array:
    return jnp.sqrt(1 + sum(b / (1 - (c / wavelength) ** 2) for b, c in RESONANCES))


def aperture(design: Array, wavelength: Array) -> Array:
    step = design[1] / 100
    return cladding_index(wavelength) * jnp.sqrt(step * (2 + step))


def frequency(design: Array, wavelength: Array) -> Array:
    """The number V, which says how many modes there are."""
    return 2 * jnp.pi * design[0] / wavelength * aperture(design, wavelength)


def core_parameter(order: int, count: int, v: Array) -> Array:
    """u for the first modes of one azimuthal order, or NaN for those that are cut off."""
    highest = js.jn_zeros(order, count)
    lowest = js.jn_zeros(order - 1, count) if order else jnp.r_[0, js.jn_zeros(1, count - 1)]

    def mismatch(u: Array) -> Array:
        """Of the field's logarithmic derivative, across the edge of the core."""
        w = jnp.sqrt(v * v - u * u)
        return u * js.jv_ratio(order + 1, u) - w * js.kve(order + 1, w) / js.kve(order, w)

    def bisect(function: jax.tree_util.Partial, low: Array) -> Array:
        def halve(_: int, ends: tuple[Array, Array]) -> tuple[Array, Array]:
            middle = 0.5 * (ends[0] + ends[1])
            is_low = function(middle) < 0
            return jnp.where(is_low, middle, ends[0]), jnp.where(is_low, ends[1], middle)

        return jax.lax.fori_loop(0, 26, halve, (low, jnp.minimum(highest, v)))[0]

    u = jax.lax.custom_root(mismatch, lowest, bisect, lambda line, y: y / line(jnp.ones_like(y)))
    return jnp.where(v > lowest, u, jnp.nan)


def effective_index(design: Array, wavelength: Array) -> Array:
    """Of the fundamental mode."""
    v = frequency(design, wavelength)
    share = 1 - (core_parameter(0, 1, v)[0] / v) ** 2
    return jnp.sqrt(cladding_index(wavelength) ** 2 + share * aperture(design, wavelength) ** 2)


def dispersion(design: Array, wavelength: Array) -> Array:
    bend = jax.jacfwd(jax.jacfwd(effective_index, 1), 1)(design, wavelength)
    return -PER_LIGHT_SPEED * wavelength * bend


def power_in_core(v: Array) -> tuple[Array, Array]:
    """The fundamental mode's share: by Gauss's rules over its field, and in closed form."""
    u = core_parameter(0, 1, v)[0]
    w = jnp.sqrt(v * v - u * u)
    (r, weights), (t, more) = js.roots_sh_legendre(12), js.roots_laguerre(24)
    inside = weights @ (r * js.j0(u * r) ** 2) / js.j0(u) ** 2
    far = 1 + t / (2 * w)
    outside = more @ (far * js.k0e(w * far) ** 2) / (2 * w * js.k0e(w) ** 2)
    return inside / (inside + outside), 1 - (u / v) ** 2 * (1 - (js.k0(w) / js.k1(w)) ** 2)


@jax.jit
def shortfall_and_slopes(design: Array, wavelengths: Array) -> tuple[Array, Array, Array]:
    """The dispersion at each wavelength, and how far the first is from the aim, with slopes."""

    def shortfall(design: Array) -> tuple[Array, tuple[Array, Array]]:
        curve = jax.vmap(dispersion, (None, 0))(design, wavelengths)
        gaps = jnp.stack([curve[0], frequency(design, WANTED[1]) - js.jn_zeros(0, 1)[0]])
        return gaps, (curve, gaps)

    slopes, (curve, gaps) = jax.jacfwd(shortfall, has_aux=True)(design)
    return curve, gaps, slopes


def main() -> None:
    figure, (left, right) = plt.subplots(1, 2, figsize=(10, 4), layout="constrained")
    v = jnp.linspace(0.6, 8, 150)
    for order in range(3):
        u = jax.jit(jax.vmap(lambda v, order=order: core_parameter(order, 2, v)))(v)
        left.plot(v, 1 - (u / v[:, None]) ** 2, label=[f"LP{order}{k}" for k in (1, 2)])
    left.set(xlabel="V", ylabel="normalised propagation constant")

    design, wavelengths = jnp.array(STANDARD), np.r_[WANTED[0], np.linspace(1.2, 1.7, 51)]
    summed, exact = jax.jit(power_in_core)(frequency(design, 1.55))
    print(f"power in the core at 1.55 µm: {summed:.5f} by quadrature, {exact:.5f} exactly")
    assert abs(summed - exact) < 1e-5
    curve, gaps, slopes = shortfall_and_slopes(design, wavelengths)
    zero = np.interp(0, curve[1:], wavelengths[1:])
    print(f"standard fibre: {curve[0]:.1f} ps/(nm·km) at 1.55 µm, and none at {zero:.3f} µm")
    assert 15 < curve[0] < 19
    right.plot(wavelengths[1:], curve[1:], label="standard fibre")

    for _ in range(12):
        # Newton's method, with no step of more than a fifth.
        step = jnp.linalg.solve(slopes, gaps)
        design -= step / jnp.maximum(1, 5 * jnp.abs(step / design).max())
        curve, gaps, slopes = shortfall_and_slopes(design, wavelengths)
    print(f"shifted to 1.55 µm: a radius of {design[0]:.3f} µm, and a step of {design[1]:.3f}%")
    print(f"its dispersion moves by {slopes[0, 0] / 1000:.4f} ps/(nm·km) for each nm of radius")
    assert jnp.abs(gaps).max() < 1e-2
    right.plot(wavelengths[1:], curve[1:], label="designed fibre")
    right.set(xlabel="wavelength in µm", ylabel="dispersion in ps/(nm·km)")
    right.grid()
    left.legend()
    right.legend()
    figure.savefig("optical_fibre.png", dpi=100)


if __name__ == "__main__":
    main()
