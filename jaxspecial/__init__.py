"""Special functions for JAX: right in float32, differentiable in every argument, and fast."""

# ruff: noqa: F403
from jaxspecial import stats as stats
from jaxspecial._bessel.fixed_order import *
from jaxspecial._bessel.real_order import *
from jaxspecial._complex import *
from jaxspecial._gamma import *
from jaxspecial._incomplete.beta import *
from jaxspecial._incomplete.gamma import *
from jaxspecial._sampling import *
from jaxspecial._triangular import *
from jaxspecial._window import *
