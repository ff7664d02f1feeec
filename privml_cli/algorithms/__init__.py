"""The core library: scikit-learn estimators over solvers, one sub-package a family.

Whatever `__init__.pyi` lists can be imported from here. A module is loaded at the first use of one
of its names, so an SVR+ user never waits for torch.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
