"""The app: one Panel component around one Bokeh figure."""
