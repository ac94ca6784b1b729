"""Line charts on screen. Only this package imports pyqtgraph."""
