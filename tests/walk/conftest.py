def pytest_collection_modifyitems(items):
    """The walk is the longest test. Started first, it runs beside all the others instead of after them."""
    items.sort(key=lambda item: item.path.parent.name != "walk")
