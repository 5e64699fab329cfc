"""What a law is made of, and what makes it public.

A law is a function from its parameters to a `Distribution`. A combinator makes one `Distribution`
of another, and a change of parameters is a call.
"""

from jaxspecial._incomplete.tail import LOWER, UPPER
from jaxspecial._laws.discrete import NearEnd, discrete
from jaxspecial._laws.distribution import Distribution, PowerLaw, as_float, continuous
from jaxspecial._laws.inversion import inverted
from jaxspecial._laws.law import continuous_law, discrete_law
from jaxspecial._laws.scaling import located, scaled
from jaxspecial._laws.tails import continued, hazard_at, tail_of_hazard
from jaxspecial._laws.transforms import exponentiated, reflected, shifted, times_exp

__all__ = [
    "LOWER",
    "UPPER",
    "Distribution",
    "NearEnd",
    "PowerLaw",
    "as_float",
    "continued",
    "continuous",
    "continuous_law",
    "discrete",
    "discrete_law",
    "exponentiated",
    "hazard_at",
    "inverted",
    "located",
    "reflected",
    "scaled",
    "shifted",
    "tail_of_hazard",
    "times_exp",
]
