"""Ships and squadrons as the templates in `sheets/` show them."""
