"""A scene as plain shapes, and those as SVG and PDF. Nothing here needs a screen."""
