"""Controls on ipywidgets 7 or 8, for the choices that Python has to answer."""
