"""SciPy's special functions that are tails of a law, or their inverses."""

from jaxspecial._named_tails.bdtr import bdtr, bdtrc, bdtri, bdtrik, bdtrin
from jaxspecial._named_tails.btdtri import btdtria, btdtrib
from jaxspecial._named_tails.chdtr import chdtr, chdtrc, chdtri, chdtriv
from jaxspecial._named_tails.fdtr import fdtr, fdtrc, fdtri
from jaxspecial._named_tails.gdtr import gdtr, gdtrc, gdtria, gdtrib, gdtrix
from jaxspecial._named_tails.nbdtr import nbdtr, nbdtrc, nbdtri, nbdtrik, nbdtrin
from jaxspecial._named_tails.noncentral import chndtr, chndtrix, nctdtr, nctdtrit
from jaxspecial._named_tails.nrdtri import nrdtrimn, nrdtrisd
from jaxspecial._named_tails.pdtr import pdtr, pdtrc, pdtri, pdtrik
from jaxspecial._named_tails.stdtridf import stdtridf

__all__ = [
    "bdtr",
    "bdtrc",
    "bdtri",
    "bdtrik",
    "bdtrin",
    "btdtria",
    "btdtrib",
    "chdtr",
    "chdtrc",
    "chdtri",
    "chdtriv",
    "chndtr",
    "chndtrix",
    "fdtr",
    "fdtrc",
    "fdtri",
    "gdtr",
    "gdtrc",
    "gdtria",
    "gdtrib",
    "gdtrix",
    "nbdtr",
    "nbdtrc",
    "nbdtri",
    "nbdtrik",
    "nbdtrin",
    "nctdtr",
    "nctdtrit",
    "nrdtrimn",
    "nrdtrisd",
    "pdtr",
    "pdtrc",
    "pdtri",
    "pdtrik",
    "stdtridf",
]
