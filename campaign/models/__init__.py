"""What is stored. Import each model from its own module; all are loaded here so that Django finds them."""

from importlib import import_module
from pkgutil import iter_modules

for _module in iter_modules(__path__):
    import_module(f"{__name__}.{_module.name}")
