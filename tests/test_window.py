import jax
import jax.numpy as jnp
import mpmath as mp
import numpy as np
import pytest

import jaxspecial as js


def exact(k, span, beta):
    return mp.besseli(0, beta * mp.sqrt(1 - (mp.mpf(2 * k) / span - 1) ** 2)) / mp.besseli(0, beta)


@pytest.mark.parametrize(("periodic", "span"), [(True, 21), (False, 20)])
def test_values_and_slopes_in_beta(periodic, span, dtype):
    def window(beta):
        return js.kaiser_window(21, periodic, beta)

    betas, eps = np.array([0, -0.5, 12, 1000], dtype), np.finfo(dtype).eps
    with mp.workprec(100):
        values = [[exact(k, span, b) for k in range(21)] for b in betas.tolist()]
        slopes = [
            [mp.diff(lambda b, k=k: exact(k, span, b), b) for k in range(21)]
            for b in betas.tolist()
        ]
    np.testing.assert_allclose(jax.vmap(window)(betas), np.array(values, dtype), 200 * eps, 1e-30)
    got = jax.vmap(jax.jacrev(window))(betas)
    np.testing.assert_allclose(got, np.array(slopes, dtype), 200 * eps, eps)


def test_short_windows_and_dtypes():
    assert js.kaiser_window(0).shape == (0,)
    assert js.kaiser_window(1).tolist() == [1]
    assert js.kaiser_window(4, dtype=jnp.bfloat16).dtype == jnp.bfloat16
    assert js.kaiser_window(4, beta=3).dtype == jnp.float32


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        ({"window_length": -1}, ValueError),
        ({"window_length": 2.5}, ValueError),
        ({"beta": np.ones(3)}, ValueError),
        ({"beta": 1j}, TypeError),
        ({"dtype": np.int32}, TypeError),
    ],
)
def test_bad_arguments_are_named(arguments, error):
    with pytest.raises(error, match=f"kaiser_window: `{next(iter(arguments))}`"):
        js.kaiser_window(**{"window_length": 3} | arguments)
