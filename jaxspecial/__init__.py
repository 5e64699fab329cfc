from jaxspecial._gamma.functions import *
from jaxspecial._bessel.fixed_order import *
from jaxspecial._complex import *
from jaxspecial._window import *
from jaxspecial._sampling.functions import *
from jaxspecial._triangular import *
from jaxspecial._bessel.real_order import *
