from wordscope.figures.export import render_figure


def export_figure(path, *figure):
    path.write_bytes(render_figure(path, *figure))
