"""Quadrature rules in mpmath's working precision."""

import mpmath as mp


def gauss_legendre(count: int) -> list[tuple[mp.mpf, mp.mpf]]:
    """Nodes and weights on [0, 1], rising."""
    nodes, weights = mp.gauss_quadrature(count, "legendre01")
    return sorted(zip(nodes, weights, strict=True))
